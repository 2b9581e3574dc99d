"""Random java command lines on real JVMs and in gcsmith: command_lines.py GCSMITH JAVA [JAVA...].

Both must refuse a line, or agree on the collector, the heap's bounds and each log output."""

import argparse
import json
import os
import random
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from random_command_line import CommandLine, random_command_line

PROGRAM = "public class Main { public static void main(String[] a) { System.gc(); } }"
SCENARIO = 'duration = "10ms"\n[[step]]\nat = "1ms"\nsystem_gc = true\n'
COLLECTORS = {"UseConcMarkSweepGC": "cms", "UseParNewGC": "parnew", "UseParallelGC": "parallel",
              "UseG1GC": "g1", "UseZGC": "zgc", "UseShenandoahGC": "shenandoah", "UseEpsilonGC": "epsilon"}
# A line of each sort is looked for in every output, and compared by what stands before it.
LANDMARKS = [r"Using (Serial|Parallel|G1|Conc|The Z|Shenandoah|Epsilon)", r"\[Full GC", r"Heap$",
             r"\S+ is deprecated\. Will use", r"Memory: 4k page"]


@dataclass
class Outcome:
    """What is compared. The message is only for the report."""

    refused: bool = False
    collector: str = ""
    heap: tuple[int, int] = (0, 0)
    logs: list[str] = field(default_factory=list)
    message: str = field(default="", compare=False)


def shape_of(text: str) -> str:
    shapes = []
    for index, landmark in enumerate(LANDMARKS):
        if found := re.search(rf"^((?:\[[^\]\n]*\])+ |(?:[-\d.T:+]+: )*){landmark}", text, re.MULTILINE):
            decorators = found[1].replace(os.uname().nodename, "HOST").replace("app-1", "HOST")
            shapes.append(f"{index}:" + re.sub(r"\d+", "0", decorators).replace(" ", ""))
    return " ".join(shapes)


def logs_in(folder: Path, consoles: list[str]) -> list[str]:
    outputs = [("console", text) for text in consoles]
    for path in folder.glob("out*"):
        name = path.name.replace(os.uname().nodename, "HOST").replace("app-1", "HOST")
        outputs.append((re.sub(r"\d+", "0", name), path.read_text(errors="replace")))
    # A warning about the flags does not make a console a GC log.
    return sorted(f"{name} {shape}" for name, text in outputs
                  if (shape := shape_of(text)) and not shape.startswith("3:"))


def run(command: list[str], folder: Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=120,
                          check=False)


def real_outcome(line: CommandLine, java: Path, folder: Path) -> Outcome:
    done = run(["env", f"PATH={java.parent}:{os.environ['PATH']}", "bash", "-c", line.text], folder)
    flags = dict(re.findall(r"^ *\w+ (\w+) +:?= (\S*)", done.stdout, re.MULTILINE))
    if done.returncode != 0 or not flags:
        said = [each for each in (done.stderr + done.stdout).splitlines() if each and " = " not in each]
        return Outcome(refused=True, message=" | ".join(said)[:400])
    collector = next((name for flag, name in COLLECTORS.items() if flags.get(flag) == "true"), "serial")
    heap = int(flags["InitialHeapSize"]), int(flags["MaxHeapSize"])
    return Outcome(False, collector, heap, logs_in(folder, [done.stdout, done.stderr]) if line.logs else [])


def simulated_outcome(line: CommandLine, gcsmith: list[str], folder: Path) -> Outcome:
    words = ["--", *([line.text] if line.is_one_word else shlex.split(line.text))]
    done = run([*gcsmith, "--out-dir", "logs", "--truth", "truth", *words], folder)
    if done.returncode != 0:
        return Outcome(refused=True, message=done.stderr[-400:].strip())
    start = json.loads((folder / "truth").read_text().splitlines()[1])
    consoles = [path.read_text() for path in (folder / "logs").glob("std*.log")]
    if (folder / "logs/gc.log").exists():  # it stands in for the console, but reads as a file does
        consoles.append(run([*gcsmith, *words], folder).stdout)
    return Outcome(False, start["collector"], (start["initial_heap"], start["max_heap"]),
                   logs_in(folder / "logs", consoles) if line.logs else [])


def build_program(java: Path, folder: Path) -> None:
    (folder / "Main.java").write_text(PROGRAM)
    (folder / "scenario.toml").write_text(SCENARIO)
    for tool, *arguments in (["javac", "Main.java"], ["jar", "cfe", "app.jar", "Main", "Main.class"]):
        subprocess.run([java.with_name(tool), *arguments], cwd=folder, check=True)


def compare(gcsmith: Path, java: Path, seed: int, count: int, scratch: Path) -> Counter[str]:
    jdk = int(re.findall(r'version "(?:1\.)?(\d+)', run([str(java), "-version"], scratch).stderr)[0])
    has_shenandoah = run([str(java), "-XX:+UseShenandoahGC", "-version"], scratch).returncode == 0
    build_program(java, scratch)
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    command = [str(gcsmith), "run", str(scratch / "scenario.toml"), "--jdk", str(jdk),
               "--cpus", str(len(os.sched_getaffinity(0))), "--memory", f"{memory}B"]
    tally: Counter[str] = Counter(jdk=jdk, lines=count)
    for index in range(count):
        line = random_command_line(random.Random(f"{seed} {jdk} {index}"), jdk, has_shenandoah)
        with tempfile.TemporaryDirectory(dir=scratch) as name:
            folder = Path(name)
            (folder / "app.jar").symlink_to(scratch / "app.jar")
            for file, text in line.files.items():
                (folder / file).write_text(text)
            real, simulated = real_outcome(line, java, folder), simulated_outcome(line, command, folder)
        tally["refused"] += real.refused
        tally["agree"] += real == simulated
        if real != simulated:
            print(f"JDK {jdk}: {line.text!r} {line.files or ''}\n  real    {real}\n  gcsmith {simulated}",
                  file=sys.stderr, flush=True)
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gcsmith", type=Path)
    parser.add_argument("java", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--lines", type=int, default=200, help="for each JVM")
    given = parser.parse_args()
    print("| JDK | Lines | Refused by the JVM | Agree |\n|---|---|---|---|")
    differences = 0
    for java in given.java:
        with tempfile.TemporaryDirectory() as scratch:
            tally = compare(given.gcsmith.resolve(), java.resolve(), given.seed, given.lines, Path(scratch))
        print("| {jdk} | {lines} | {refused} | {agree} |".format_map(tally), flush=True)
        differences += tally["lines"] - tally["agree"]
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
