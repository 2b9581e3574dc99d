"""Makes up java command lines: flags that people use, any flag of the catalogue, mistakes, and the ways in
which options reach a JVM."""

import csv
import functools
import shlex
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

CATALOGUE = Path(__file__).parents[2] / "sim/flags/hotspot_flags.tsv"
UNLOCK = ["-XX:+UnlockExperimentalVMOptions", "-XX:+UnlockDiagnosticVMOptions"]
SIZES = "16m 33m 64m 100m 128M 200m 256m 0x10000000 300000k 512m 777m 1g 1G".split()

# In these lists, {size} is any of SIZES, and {a|b} either of the two.
HEAP = """-Xmx{size} -Xmx{size} -Xmx{size} -Xms{size} -Xms{size} -mx{size} -ms{size} -Xmn{8m|50m|size}
    -XX:{Max|Initial|Min|SoftMax}HeapSize={size} -XX:{NewSize|MaxNewSize|OldSize}={8m|50m|size}
    -XX:{Max|Min|Initial}RAMPercentage={1.0|2.5|3} -XX:MaxRAMPercentage={50.0|75.0|75|101.0}
    -XX:{Max|Min|DefaultMax}RAMFraction={1|2|8} -XX:MaxRAM={200m|1g|4g|64g} -XX:ErgoHeapSizeLimit={size}
    -XX:NewRatio={1|2|3|8} -XX:SurvivorRatio={1|4|8|32} -XX:{+|-}UseCompressedOops -XX:+AggressiveHeap
    -XX:G1HeapRegionSize={1m|3m|4m|16m|32m|64m} -XX:ActiveProcessorCount={1|2|4}
    -XX:+{Never|Always}ActAsServerClassMachine""".split()
TUNING = """-XX:{Min|Max}HeapFreeRatio={0|10|20|50|80|100} -Xm{in|ax}f{0.1|0.5|0.9}
    -XX:MaxGCPauseMillis={0|50|200}
    -XX:{Parallel|Conc}GCThreads={0|1|2|4} -XX:{Max|Initial}TenuringThreshold={0|1|6|15|16}
    -XX:{Max|}MetaspaceSize={32m|256m} -XX:{Max|}PermSize=128m -XX:InitiatingHeapOccupancyPercent={0|35|101}
    -XX:GCPauseIntervalMillis={100|500} -XX:GCTimeRatio={1|19} -XX:G1{New|MaxNew}SizePercent={2|30|70}
    -XX:CMSInitiatingOccupancyFraction=70 -XX:+UseStringDeduplication -XX:{+|-}ZGenerational
    -XX:+ParallelRefProcEnabled -XX:{Min|Max}MetaspaceFreeRatio={20|80} -XX:CompressedClassSpaceSize=64m
    -XX:{+|-}UseAdaptiveSizePolicy -XX:+{Always|Never}Tenure -XX:G1ReservePercent={25|60}""".split()
OTHER = """-server -Dname=value -Dfile.encoding=UTF-8 -ea -Xss{256k|1m|1m|100k} -ss1m
    -Xshare:{off|auto} -Xint -Xrs
    -XX:+HeapDumpOnOutOfMemoryError -XX:-OmitStackTraceInFastThrow -XX:MaxDirectMemorySize=64m -noverify
    -XX:+IgnoreUnrecognizedVMOptions -XX:+IgnoreUnrecognizedVMOptions -{X|}noclassgc
    --add-opens=java.base/java.lang=ALL-UNNAMED""".split()
MISTAKES = """-Xmx{1gb|1.5g|1k|} -XX:+UseG1 -XX:UseG1GC -XX:+NewRatio -XX:NewRatio={two|-1|} -Xfoo -d64
    -Xincgc -Xconcgc -XX:+AggressiveOpts -XX:+UseG1GC=true -Djava.ext.dirs=x -Xverify:some
    -XX:-Use{G1|Parallel|Serial}GC -XX:{+|-}UseParNewGC -XX:{+|-}UseParallelOldGC""".split()
LOG_NAME = "out{.log|.log|2.log|-%p.log|-%t.log|-%p-%t|-%hn.log|-%p%p|+1.log}"
OLD_LOGGING = f"-verbose:gc -verbosegc -XX:+PrintGC -XX:{{+|+|-}}PrintGCDetails -Xloggc:{LOG_NAME}".split()
LEGACY_LOGGING = """-XX:+PrintGC{Date|Time}Stamps -XX:+UseGCLogFileRotation -XX:NumberOfGCLogFiles={0|1|3}
    -XX:GCLogFileSize={1k|1m} -XX:-PrintGC{|TimeStamps}""".split()
SELECTION = "{gc|gc|gc*|gc*|gc*=info|gc=debug|gc*,safepoint|safepoint|gc+heap+exit|gc*,gc=off|GC|gc=warning}"
DECORATORS = "{|time|uptime,tags|t,u,l,tg|none|utctime,pid,level|hostname,uptimemillis}"
FILE_OPTIONS = "{filecount=3|filecount=3,filesize=1m|filecount=0|filesize=10M|foldmultilines=true|size=1}"
UNIFIED_LOGGING = [f"-Xlog:{SELECTION}", f"-Xlog:{SELECTION}:{{|stdout|stderr}}:{DECORATORS}",
                   f"-Xlog:{SELECTION}:{{file=|}}{LOG_NAME}",
                   f"-Xlog:{SELECTION}:file={LOG_NAME}:{DECORATORS}",
                   f"-Xlog:{SELECTION}:{{stdout|file=out.log|out.log|out2.log}}:{DECORATORS}:{FILE_OPTIONS}",
                   "-Xlog:{disable|disable|disable|async|async|async:stall|gcc|gc::date}"]


@dataclass
class CommandLine:
    """A line or script for bash, and the files that it names."""

    text: str = ""
    logs: bool = False  # it has a logging flag; without one, gcsmith logs and a JVM does not
    is_one_word: bool = False  # it is pasted in quotes
    files: dict[str, str] = field(default_factory=dict)


def filled(random: Random, template: str) -> str:
    while "{" in template:
        start, end = template.index("{"), template.index("}")
        choice = random.choice(template[start + 1:end].split("|"))
        word = random.choice(SIZES) if choice == "size" else choice
        template = template[:start] + word + template[end + 1:]
    return template


@functools.cache
def catalogued_flags(jdk: int) -> list[dict[str, str]]:
    with CATALOGUE.open() as table:
        return [row for row in csv.DictReader(table, delimiter="\t")
                if str(jdk) in row["jdks"].split(",") and row["topic"] == "gc" and row["default"] != "-"
                and "ccstr" not in row["type"] and "PreTouch" not in row["name"]]


@functools.cache
def names_on(jdk: int) -> set[str]:
    with CATALOGUE.open() as table:
        rows = csv.DictReader(table, delimiter="\t")
        return {row["name"] for row in rows if str(jdk) in row["jdks"].split(",")}


def name_of(flag: str) -> str:
    return flag[4:].lstrip("+-").partition("=")[0]


def any_gc_flag(random: Random, jdk: int) -> str:
    """Switched, or set to half or twice its default."""
    row = random.choice(catalogued_flags(jdk))
    if row["type"] == "bool":
        return f"-XX:{'-' if row['default'] == 'true' else '+'}{row['name']}"
    value = min(float(row["default"]), 2 ** 30) * random.choice([0.5, 2])
    return f"-XX:{row['name']}={value if row['type'] == 'double' else int(value)}"


def random_options(random: Random, jdk: int, has_shenandoah: bool) -> list[str]:
    def some(templates: list[str], counts: list[int]) -> list[str]:
        return [filled(random, random.choice(templates)) for _ in range(random.choice(counts))]

    names = ["Serial", "Parallel", "G1", "G1"] + ["ConcMarkSweep"] * (jdk < 14)
    names += ["Z", "Epsilon"] * (jdk >= 11) + ["Shenandoah"] * has_shenandoah
    collectors = [f"-XX:+Use{name}GC" for name in names]
    logging = some(OLD_LOGGING, [0, 0, 1, 2])
    logging += some(UNIFIED_LOGGING if jdk > 8 else LEGACY_LOGGING, [0, 1, 1, 2, 3])
    options = (some(collectors, [0] * 5 + [1] * 15 + [2]) + some(HEAP, [0, 1, 1, 2, 2, 3]) + logging
               + some(TUNING, [0, 0, 1, 2]) + some(OTHER, [0, 1, 2]) + some(MISTAKES, [0] * 9 + [1]))
    if random.random() < 0.3:
        options.append(any_gc_flag(random, jdk))
    if random.random() < 0.9:  # or half of all lines would be refused for a flag of another JDK
        options = [each for each in options if each[:4] != "-XX:" or name_of(each) in names_on(jdk)]
    random.shuffle(options)
    return (UNLOCK if random.random() < 0.9 else []) + options


def random_command_line(random: Random, jdk: int, has_shenandoah: bool) -> CommandLine:
    options = random_options(random, jdk, has_shenandoah)
    line = CommandLine(is_one_word=random.random() < 0.5)
    cut = random.randint(0, len(options))
    moved, kept = options[:cut], options[cut:]
    before, program = "", random.choice(["-jar app.jar", "-cp app.jar Main", "-jar app.jar --port 80"])
    ways = ["plain", "plain", "jar", "variable", "script", "flags", "late", "plain"]
    ways += ["argfile", "options"] * (jdk > 8)
    way = random.choice(ways)
    words = shlex.join(options)
    if way == "jar":
        words, program = f"{shlex.join(moved)} -jar {shlex.join(kept)}", "app.jar"
    elif way == "variable":
        name = random.choice(["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "JAVA_OPTS"])
        before, words = f"{name}={shlex.quote(' '.join(moved))} ", shlex.join(kept)
    elif way == "script":
        before = f'#!/bin/sh\nOPTS="{" ".join(moved)}"\nexport OPTS="$OPTS \\\n  {" ".join(kept)}"\nexec '
        words, line.is_one_word = random.choice(["$OPTS", "${OPTS} \\\n"]), True
    elif way == "late":
        words, program = shlex.join(moved), f"{program} {shlex.join(kept)}"
    elif way == "flags":
        flags = [each[4:] for each in moved if each[:4] == "-XX:"]
        line.files["flags.rc"] = "\n".join(["# flags", *flags, ""])
        words = shlex.join([each for each in moved if each[:4] != "-XX:"] + kept + ["-XX:Flags=flags.rc"])
    elif way in ("options", "argfile"):
        comment = "# options\n" * (way == "argfile")
        line.files["jvm.txt"] = comment + random.choice(" \n").join(moved) + "\n"
        words = shlex.join(["@jvm.txt" if way == "argfile" else "-XX:VMOptionsFile=jvm.txt", *kept])
    reaching = words + " ".join(line.files.values()) + before * ("JAVA_OPTS" not in before)
    if jdk == 8 and "JDK_JAVA_OPTIONS" in before:
        reaching = words
    line.logs = any(mark in reaching for mark in ("-Xlog", "-verbose", "PrintGC", "GCLogFile"))
    line.text = f"{before}java -XX:+PrintFlagsFinal {words} {program}"
    return line
