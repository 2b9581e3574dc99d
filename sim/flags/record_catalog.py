#!/usr/bin/env python3
"""Ask real JVMs which flags and log tags they know, and rewrite the two tables beside this file.

    record_catalog.py PATH/TO/java...        one launcher for each JDK

A JVM lists no flag that it has dropped, so those are probed by name, from the present table.
"""

import re
import subprocess
import sys
from collections import defaultdict
from dataclasses import astuple, dataclass
from pathlib import Path

FLAGS = Path(__file__).with_name("hotspot_flags.tsv")
TAGS = Path(__file__).with_name("hotspot_log_tags.tsv")
UNLOCK = ["-XX:+UnlockDiagnosticVMOptions", "-XX:+UnlockExperimentalVMOptions"]

ABOUT_GC = re.compile(
    r"GC|Heap|Metaspace|Tenur|Survivor|NewSize|NewRatio|OldSize|Young|PLAB|TLAB|Adaptive|Scavenge"
    r"|^(G1|CMS|Z[A-Z]|Shenandoah|Epsilon|Parallel|ParNew|FLS)|MarkSweep|MarkStack|RAM|SoftRef"
    r"|RefDiscovery|Promot|NUMA|LargePages|HugePages|PreTouch|Compressed|CompactObject|StringDedup"
    r"|ObjectAlignment|ClassUnloading|PausePadding|ThresholdTolerance|ActiveProcessor|ServerClass"
    r"|(Exit|Crash)OnOutOfMemoryError|PrintFLS|PrintCMS|UseCMS|BiasedLockingStartup|^UseBiasedLocking$"
    r"|Pretenure|ReferencesPerThread|CollectGen0First|^PS[A-Z]|BaseFootPrint|CMSThread|WorkStealing"
    r"|LargePageSize|^Use(SHM|HugeTLBFS)$|^Prefetch(Copy|Scan|Fields)|QueuedAllocation|^Trace.*Gen\d?Time"
    r"|^Verify(BeforeExit|DuringStartup|ObjectStartArray|RememberedSets)$"
)
NOT_ABOUT_GC = re.compile(r"CodeHeap|HeapDump(On|Path|Gzip)|OmitStack|^Zero")
ABOUT_GC_LOG = re.compile(r"^Print|LogFile")


@dataclass
class Flag:
    """One row of the table, without its name and JDKs."""

    type: str
    access: str = "-"
    topic: str = "-"
    default: str = "-"
    minimum: str = "-"
    maximum: str = "-"
    since: str = "-"  # the release that deprecated or removed it


def ask(java: str, *arguments: str) -> str:
    done = subprocess.run([java, *arguments, "-version"], capture_output=True, text=True, check=False)
    return done.stdout + done.stderr


def listed(java: str, option: str) -> dict[str, tuple[str, str, str]]:
    """Each flag's type, value and attributes."""
    output = ask(java, *UNLOCK, "-XX:+UseSerialGC", option)
    rows = re.findall(r"^ *(\w+) +(\w+) +:?= *(\S*?) *(\{.*)$", output, re.MULTILINE)
    return {name: (kind, value, attributes) for kind, name, value, attributes in rows}


def topic(name: str) -> str:
    if not ABOUT_GC.search(name) or NOT_ABOUT_GC.search(name):
        return "-"
    return "log" if ABOUT_GC_LOG.search(name) else "gc"


def flags_of(java: str, other_names: set[str]) -> dict[str, Flag]:
    final = listed(java, "-XX:+PrintFlagsFinal")
    initial = listed(java, "-XX:+PrintFlagsInitial")
    flags = {}
    for name, (kind, value, attributes) in final.items():
        access = next((word for word in ("diagnostic", "experimental") if word in attributes), "-")
        flags[name] = Flag(kind, access, topic(name))
        if topic(name) != "-":
            flags[name].default = initial.get(name, final[name])[1] or "-"
    ranges = ask(java, *UNLOCK, "-XX:+PrintFlagsRanges")
    for name, low, high in re.findall(r"(\w+) +\[ *([-\d.]+) +\.\.\. +([-\d.]+) *\]", ranges):
        if len(high) <= 24:
            flags[name].minimum, flags[name].maximum = low, high

    restated = [
        f"-XX:{'+' if value == 'true' else '-'}{name}" if kind == "bool" else f"-XX:{name}={value}"
        for name, (kind, value, _) in final.items() if value
    ]
    answers = "".join(
        ask(java, *UNLOCK, "-XX:+IgnoreUnrecognizedVMOptions", *restated[first:first + 40])
        for first in range(0, len(restated), 40)
    )
    for name in sorted(other_names - final.keys()):
        answer = ask(java, f"-XX:+{name}") + ask(java, f"-XX:{name}=1")
        answers += answer
        if "Runtime Environment" in answer:
            flags[name] = Flag("alias", topic=topic(name))
    for name, release in re.findall(r"Option (\w+) was deprecated in version ([\d.]+)", answers):
        if name in flags:
            flags[name].since = release
    for name, release in re.findall(r"gnoring option \+?(\w+)\S*; support was removed in ([\d.]+)", answers):
        flags[name] = Flag("removed", since=release)
    return flags


def main(launchers: list[str]) -> None:
    names = {line.split("\t")[0] for line in FLAGS.read_text().splitlines()[1:]}
    for java in launchers:
        names |= listed(java, "-XX:+PrintFlagsFinal").keys()

    jdks: dict[tuple[str, tuple[str, ...]], list[str]] = defaultdict(list)
    tag_rows = ["jdk\ttags\ttag_sets"]
    for java in launchers:
        jdk = re.findall(r'version "(?:1\.)?(\d+)', ask(java))[0]
        for name, flag in flags_of(java, names).items():
            jdks[name, astuple(flag)].append(jdk)
        lists = re.findall(r"Available (?:log tags|tag sets):[, ]*(.*)", ask(java, "-Xlog:logging=debug"))
        if len(lists) == 2:  # JDK 9 and 10 do not list their tag sets
            tag_rows.append("\t".join([jdk, *(words.replace(" ", "") for words in lists)]))

    rows = ["\t".join([name, ",".join(where), *facts]) for (name, facts), where in sorted(jdks.items())]
    header = "name\tjdks\ttype\taccess\ttopic\tdefault\tminimum\tmaximum\tsince"
    FLAGS.write_text("\n".join([header, *rows]) + "\n")
    TAGS.write_text("\n".join(tag_rows) + "\n")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1:])
