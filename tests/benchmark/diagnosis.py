"""Scores the diagnosis on random scenarios whose stories are known. The status is 1 if a target is missed."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from troubled_scenarios import Case, make_case

TARGET = 0.95
ONSET_TOLERANCE = 0.1


def diagnose(options: argparse.Namespace, index: int,
             case: Case) -> tuple[dict[str, Any], dict[float, float], float]:
    """The diagnosis, the uptime at which each onset came, and the uptime at the end."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for onset in set(case.planted.values()) - {None}:
            case.step(onset or 0, f'name = "{onset}"\nallocate = "8B"')
        (folder / "case.toml").write_text(case.toml())
        if options.keep:
            (options.keep / f"{index}.toml").write_text(case.toml())

        def gcsmith(*words: str) -> str:
            return subprocess.run([options.gcsmith.resolve(), *words], cwd=folder, check=True, text=True,
                                  stdout=subprocess.PIPE, stderr=subprocess.DEVNULL).stdout

        gcsmith("run", "case.toml", "--seed", str(index), "-o", "gc.log", "--truth", "truth")
        with (folder / "truth").open() as truth:
            events = [json.loads(line) for line in truth
                      if line.startswith(('{"event":"scenario_cue"', '{"event":"jvm_exit"'))]
        uptimes = {event.get("name"): event["at"]["uptime_ns"] / 1e9 for event in events}
        onsets = {onset: uptimes.get(str(onset), 0.0) for onset in case.planted.values() if onset is not None}
        subject = ["case.toml", "--seed", str(index)] if options.scenarios else ["gc.log"]
        return json.loads(gcsmith("explain", "--json", *subject)), onsets, events[-1]["at"]["uptime_ns"] / 1e9


def score(options: argparse.Namespace, index: int) -> list[tuple[str, str]]:
    """How each point fared in one case."""
    story, case = make_case(options.seed, index)
    diagnosis, onsets, length = diagnose(options, index, case)
    # A GC log does not tell of the error.
    if not options.scenarios and case.planted.pop("out_of_memory", False) is not False:
        case.possible = case.possible | {"out_of_memory"}
    found = {point["name"]: point for point in diagnosis["points"]}
    marks = [(name, "missed") for name in case.planted if name not in found]
    for name, point in found.items():
        unplanted = "open" if name in case.possible else "false"
        marks.append((name, "found" if name in case.planted else unplanted))
        if (onset := case.planted.get(name)) is not None:
            is_timely = abs(point["from_uptime_s"] - onsets[onset]) <= ONSET_TOLERANCE * length
            marks.append((name, "timely" if is_timely else "untimely"))
        if "simulated" in point and name in case.planted:
            marks.append((name, point["simulated"]["outcome"]))
    faults = [f"{name} {mark}" for name, mark in marks if mark in ("missed", "false", "untimely", "remains")]
    if faults and options.verbose:
        print(f"{index}: {story} on {case.collector} {case.jdk}: {', '.join(faults)}", flush=True)
    return marks


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gcsmith", type=Path)
    parser.add_argument("--count", type=int, default=920)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--story", help="only the cases of this story")
    parser.add_argument("--scenarios", action="store_true", help="diagnose the scenarios, not their logs")
    parser.add_argument("--keep", type=Path, help="a folder for the scenarios")
    parser.add_argument("-v", "--verbose", action="store_true", help="list the cases that go wrong")
    options = parser.parse_args()

    indices = [index for index in range(options.count)
               if options.story in (None, make_case(options.seed, index)[0])]
    tallies: defaultdict[str, Counter[str]] = defaultdict(Counter)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for marks in pool.map(lambda index: score(options, index), indices):
            for name, mark in marks:
                tallies[name][mark] += 1

    print("| Point | Planted | Precision | Recall | Onset in time | Advice cures | Side effects |")
    print("|---|---|---|---|---|---|---|")
    misses = 0
    for name, tally in sorted(tallies.items()):
        pairs = [("found", "false"), ("found", "missed"), ("timely", "untimely"), ("gone", "remains")]
        shares = [tally[good] / (tally[good] + tally[bad]) if tally[good] + tally[bad] else None
                  for good, bad in pairs]
        misses += sum(share is not None and share < TARGET for share in shares[:3])
        cells = ["" if share is None else f"{share:.0%}" for share in shares]
        print(f"| `{name}` | {tally['found'] + tally['missed']} | {' | '.join(cells)} | {tally['open']} |")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
