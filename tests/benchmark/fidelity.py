"""Real against simulated, beside real against real: fidelity.py GCSMITH JAVA [JAVA...].

Each scenario is replayed twice on each JVM under each collector that it has, and simulated once."""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

COLLECTORS = ["Serial", "Parallel", "ConcMarkSweep", "G1", "Z", "Shenandoah"]
KEYS = ["collection_count", "mean_after_gc_bytes", "pause_total_ms"]
gcsmith, *javas = sys.argv[1:]


def summary(log, *command):
    subprocess.run([gcsmith, command[0], "-o", log, *command[1:]], check=True, capture_output=True)
    return json.loads(subprocess.check_output([gcsmith, "parse", "--summary", log]))


def errors(real, other):
    return [abs(other[key] / real[key] - 1) for key in KEYS]


def jdk_with(java, flag):
    started = subprocess.run([java, flag, "-version"], capture_output=True, text=True)
    return started.returncode == 0 and re.search(r'version "(?:1\.)?(\d+)', started.stderr)[1]


rows = defaultdict(list)
with tempfile.TemporaryDirectory() as scratch:
    log = os.path.join(scratch, "gc.log")
    for java in javas:
        for collector in COLLECTORS:
            flag = f"-XX:+Use{collector}GC"
            jdk = jdk_with(java, flag)
            for scenario in sorted(Path(__file__).with_name("scenarios").glob("*.toml")) if jdk else []:
                real, again = (summary(log, "replay", scenario, "--java", java, "--seed", seed, "--", flag)
                               for seed in "12")
                cpus = str(len(os.sched_getaffinity(0)))
                simulated = summary(log, "run", scenario, "--jdk", jdk, "--cpus", cpus, "--", flag)
                rows[collector].append(errors(real, simulated) + errors(real, again))

print("| Collector | Runs | Collections | Heap after GC | Total pause |\n|---|---|---|---|---|")
for collector, runs in rows.items():
    medians = [statistics.median(column) for column in zip(*runs)]
    cells = [f"{simulated:.1%} ({again:.1%})" for simulated, again in zip(medians, medians[len(KEYS):])]
    print(f"| {collector} | {len(runs)} | {' | '.join(cells)} |")
