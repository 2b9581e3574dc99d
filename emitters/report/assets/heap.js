/* global colours, say, element, legend, megabytes */
/* exported drawHeap */

/** @typedef {{size: number, colour: string, name: string, mark?: string}} Part */

const holePattern = `repeating-linear-gradient(90deg, ${colours.old} 0 2px, #fff 2px 7px)`;

/** @param {number} age */
const ageColour = (age) => `hsl(38 95% ${Math.max(72 - age * 7, 22)}%)`;

/**
 * @param {string} name
 * @param {number} capacity
 * @param {Part[]} parts
 */
function drawSpace(name, capacity, parts) {
  const used = parts.filter((part) => part.colour !== holePattern).reduce((sum, part) => sum + part.size, 0);
  const bar = element("div", { className: "bar" }, ...parts.map((part) => {
    const piece = element("div", { title: `${part.name}: ${megabytes(part.size)}` }, part.size > capacity / 6 ? part.mark ?? "" : "");
    Object.assign(piece.style, { width: `${(100 * part.size) / capacity}%`, background: part.colour });
    return piece;
  }));
  const space = element("div", { className: "space" }, element("b", {}, name), bar,
    element("div", {}, megabytes(used)), element("div", { className: "soft" }, "/ " + megabytes(capacity)));
  space.style.flex = `${capacity} 1 0`;
  return space;
}

/** @param {Picture} picture */
function survivorParts(picture) {
  const byAge = (picture.ages ?? []).map((size, index) => (
    { size, colour: ageColour(index + 1), name: `${say("age")} ${index + 1}`, mark: String(index + 1) }));
  const used = picture.survivor?.[0] ?? 0;
  return used > 0 && byAge.length > 0 ? byAge.filter((part) => part.size > 0) : [{ size: used, colour: colours.survivor, name: say("survivor") }];
}

/**
 * @param {Picture} picture
 * @param {boolean} isOpenJ9
 */
function drawSpaces(picture, isOpenJ9) {
  const { heap, young, eden, survivor, holes } = picture;
  /** @type {[string, number, Part[]][]} */
  const spaces = [];
  if (eden && survivor && eden[1] > 0 && survivor[1] > 0) {
    spaces.push([say(isOpenJ9 ? "allocate" : "eden"), eden[1], [{ size: eden[0], colour: colours.eden, name: say("eden") }]]);
    spaces.push([isOpenJ9 ? "Survivor" : "From", survivor[1], survivorParts(picture)]);
    if (!isOpenJ9) spaces.push(["To", picture.spare?.[0] ?? survivor[1], []]);
  } else if (young) {
    spaces.push([say("young"), young[1], [{ size: young[0], colour: colours.eden, name: say("young") }]]);
  }
  const rest = heap && young ? [heap[0] - young[0], heap[1] - young[1]] : undefined;
  const old = spaces.length > 0 || !heap ? picture.old ?? rest : undefined;
  if (old) {
    const parts = [{ size: old[0], colour: colours.old, name: say("old") }];
    if (holes && holes[0] > holes[1]) parts.push({ size: holes[0] - holes[1], colour: holePattern, name: say("holes") });
    spaces.push([say("old"), old[1], parts]);
  } else if (heap) {
    spaces.push([say("heap"), heap[1] || heap[0], [{ size: heap[0], colour: colours.old, name: say("used") }]]);
  }
  const parts = spaces.flatMap((space) => space[2]).filter((part) => part.size > 0);
  return [element("div", { className: "spaces" }, ...spaces.map((space) => drawSpace(...space))), legend(parts)];
}

/** @param {{colour: string, name: string, mark: string, fill: number}[]} cells */
function drawGrid(cells) {
  const grid = element("div", { className: "grid" }, ...cells.map(({ colour, name, mark, fill }) => {
    const cell = element("div", { title: name }, mark);
    cell.style.background = fill >= 1 ? colour : `linear-gradient(0deg, ${colour} ${fill * 100}%, ${colour}44 0)`;
    if (colour === colours.old && fill > 0.6) cell.style.color = "#fff";
    return cell;
  }));
  grid.style.gridTemplateColumns = `repeat(${cells.length > 256 ? 40 : cells.length > 64 ? 32 : 16}, 1fr)`;
  return [grid, legend([...new Map(cells.map((cell) => [cell.name, cell])).values()])];
}

/**
 * A cell is filled as far as its region is in use or, for old, alive.
 * @param {string} regions
 */
function drawRegions(regions) {
  /** @type {Record<string, "free" | "eden" | "survivor" | "old" | "humongous">} */
  const kinds = { F: "free", E: "eden", S: "survivor", O: "old", H: "humongous" };
  return drawGrid((regions.match(/../g) ?? []).map(([letter, ninths]) => (
    { colour: colours[kinds[letter]], name: say(kinds[letter]), mark: letter === "F" ? "" : letter, fill: Number(ninths) / 9 })));
}

/**
 * The model knows how many pages there are of each sort, and not where they lie.
 * @param {Picture} picture
 * @param {number} reserved
 */
function drawPages(picture, reserved) {
  const count = Math.min(256, Math.ceil(reserved / 2));
  const [used, capacity] = picture.heap ?? [0, 0];
  const [oldLarge, oldMedium, oldSmall, large, medium] = picture.pages ?? [0, 0, 0, 0, 0];
  const hasOld = oldLarge + oldMedium + oldSmall > 0;
  const alive = hasOld ? 0 : Math.max((picture.live ?? 0) - large - medium, 0);
  let end = 0;
  const bands = [
    { size: oldLarge, colour: colours.old, name: say("old"), mark: "L" },
    { size: oldMedium, colour: colours.old, name: say("old"), mark: "M" },
    { size: oldSmall, colour: colours.old, name: say("old"), mark: "" },
    { size: large, colour: colours.humongous, name: say("large_pages"), mark: "L" },
    { size: medium, colour: colours.survivor, name: say("medium_pages"), mark: "M" },
    { size: alive, colour: colours.old, name: say("alive"), mark: "" },
    { size: used, colour: colours.eden, name: say(hasOld ? "young" : "used"), mark: "" },
  ].map((band) => ({ ...band, end: (end = Math.min(end + band.size, used)) }));
  bands.push({ size: 0, end: capacity || reserved, colour: colours.free, name: say("free"), mark: "" });
  const uncommitted = { colour: "#d9dee5", name: say("uncommitted"), mark: "" };
  return drawGrid(Array.from({ length: count }, (_, index) => (
    { ...(bands.find((band) => ((index + 0.5) * reserved) / count < band.end) ?? uncommitted), fill: 1 })));
}

/**
 * @param {Picture} picture
 * @param {string} collector
 * @returns {HTMLElement[]}
 */
function drawHeap(picture, collector) {
  if (picture.regions) return drawRegions(picture.regions);
  if (picture.reserved && picture.heap && ["zgc", "shenandoah"].includes(collector)) return drawPages(picture, picture.reserved);
  return drawSpaces(picture, ["gencon", "optthruput", "optavgpause"].includes(collector));
}
