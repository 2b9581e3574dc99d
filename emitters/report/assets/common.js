/* exported data, colours, palette, say, element, legend, megabytes */
"use strict";

/** @type {PageData} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

// Okabe and Ito's colours, which readers with any colour vision can tell apart.
const palette = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999"];
const colours = { eden: "#56b4e9", survivor: "#e69f00", old: "#0072b2", humongous: "#cc79a7", free: "#ffffff", line: "#000000" };

/** @param {string} key */
const say = (key) => data.words[key] ?? data.words["page." + key];

/**
 * Strings become text nodes, so nothing from a log is ever markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {{name: string, colour: string}[]} items */
function legend(items) {
  return element("div", { className: "legend" }, ...items.map(({ name, colour }) => {
    const swatch = element("i", {});
    swatch.style.background = colour;
    return element("span", {}, swatch, name);
  }));
}

/** @param {number} size */
function megabytes(size) {
  if (size >= 1024) return (size / 1024).toFixed(1) + " GB";
  return size >= 1 || size === 0 ? size.toFixed(size >= 10 || size === 0 ? 0 : 1) + " MB" : Math.round(size * 1024) + " KB";
}
