"""Random scenarios with a known story. The labels say what was planted, whatever a diagnosis finds."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

MB = 1 << 20
UNLOCK = "-XX:+UnlockExperimentalVMOptions "
# The flags of each collector, and its JDKs. OpenJ9 has none.
COLLECTORS: dict[str, tuple[str, list[int]]] = {
    "serial": ("-XX:+UseSerialGC", [8, 11, 17, 21, 25]),
    "parallel": ("-XX:+UseParallelGC", [8, 11, 17, 21, 25]),
    "parnew": ("-XX:+UseParNewGC", [8]),
    "cms": ("-XX:+UseConcMarkSweepGC", [8, 11]),
    "g1": ("-XX:+UseG1GC", [8, 11, 17, 21, 25]),
    "zgc": (UNLOCK + "-XX:+UseZGC", [11, 17, 21]),
    "zgc-generational": ("-XX:+UseZGC", [25]),
    "shenandoah": ("-XX:+UseShenandoahGC", [17, 21, 25]),
    "shenandoah-generational": ("-XX:+UseShenandoahGC -XX:ShenandoahGCMode=generational", [25]),
    "gencon": ("-Xgcpolicy:gencon", []),
    "optthruput": ("-Xgcpolicy:optthruput", []),
    "optavgpause": ("-Xgcpolicy:optavgpause", []),
    "epsilon": (UNLOCK + "-XX:+UseEpsilonGC", [11, 17, 21, 25]),
}
COLLECTING = [name for name in COLLECTORS if name != "epsilon"]
HOTSPOT = [name for name in COLLECTING if COLLECTORS[name][1]]
WITH_YOUNG_PAUSES = ["serial", "parallel", "parnew", "cms", "g1"]
# What may come of a heap that is short of room, depending on the collector.
PRESSURE = {"full_gc_storm", "high_overhead", "long_pause", "stalls"}


@dataclass
class Case:
    """A healthy service, to which a story adds. Sizes are shares of the heap, and times shares of the run."""

    draw: random.Random
    collector: str
    planted: dict[str, float | None] = field(default_factory=dict)  # each point, and its onset if it has one
    possible: set[str] = field(default_factory=set)  # side effects that the scenario leaves open

    def __post_init__(self) -> None:
        flags, jdks = COLLECTORS[self.collector]
        self.jdk = self.draw.choice(jdks) if jdks else 0
        self.heap = self.draw.choice([256, 512, 1024, 2048]) * MB
        self.flags = [flags]
        # With its default reserve, G1 can run out of regions to copy to even in a healthy service.
        if self.collector == "g1":
            self.flags.append("-XX:G1ReservePercent=25")
        self.cpus = self.draw.choice([4, 8, 16])
        self.rate = self.heap / self.between(6, 20)
        self.seconds = self.between(50, 120) * self.heap / self.rate
        self.application = f"threads = {self.draw.randint(1, 32)}\n"
        self.tables = ""
        self.kept = self.between(0.04, 0.15)
        self.stream(self.rate, f'{{ exponential = "{self.draw.randint(2, 20)}ms" }}',
                    more=f'noise = "{self.draw.randint(0, 30)}%"')
        self.keep(self.kept, 0, self.between(0.005, 0.06))

    def between(self, low: float, high: float) -> float:
        return self.draw.uniform(low, high)

    def onset(self) -> float:
        return self.between(0.15, 0.6)

    def around(self, share: float) -> str:
        middle = share * self.seconds * 1000
        return f'{{ uniform = ["{middle / 2:.0f}ms", "{middle * 1.5:.0f}ms"] }}'

    def add(self, table: str, start: float, end: float, keys: str) -> None:
        self.tables += f'[[{table}]]\nfrom = "{start:.2%}"\nuntil = "{end:.2%}"\n{keys}\n'

    def stream(self, rate: float, lifetime: str, start: float = 0, end: float = 1, size: str = '"400B"',
               more: str = "") -> None:
        keys = f'rate = "{rate:.0f}B/s"\nsize = {size}\nlifetime = {lifetime}\n{more}'
        self.add("allocation", start, end, keys)

    def keep(self, share: float, start: float, end: float, more: str = "") -> None:
        self.stream(share * self.heap / ((end - start) * self.seconds), '"forever"', start, end, more=more)

    def cache(self, share: float, lifetime: float, start: float = 0, end: float = 1) -> None:
        self.stream(share * self.heap / (lifetime * self.seconds), self.around(lifetime), start, end)

    def step(self, at: float, keys: str) -> None:
        self.tables += f'[[step]]\nat = "{at:.2%}"\n{keys}\n'

    def toml(self) -> str:
        jvm = f"jdk = {self.jdk}" if self.jdk else 'vm = "openj9"'
        flags = " ".join([f"-Xms{self.heap // MB}m -Xmx{self.heap // MB}m", *self.flags])
        return (f'duration = "{self.seconds:.0f}s"\n[jvm]\n{jvm}\ncpus = {self.cpus}\nmemory = "64GB"\n'
                f'flags = "{flags}"\n[application]\n{self.application}{self.tables}')


def steady(case: Case) -> None:
    case.cache(case.between(0.002, 0.02), 0.01)


def sessions(case: Case) -> None:
    case.cache(case.between(0.1, 0.2), case.between(0.06, 0.15))


def loaded_table(case: Case) -> None:
    start = case.between(0, 0.4)
    case.keep(case.between(0.15, 0.3), start, start + case.between(0.05, 0.3))
    case.cache(0.05, 0.04)


def warming_cache(case: Case) -> None:
    lifetime = case.between(0.08, 0.2) * case.seconds
    case.stream(case.between(0.15, 0.3) * case.heap / lifetime, f'{{ exponential = "{lifetime:.0f}s" }}')


def batches(case: Case) -> None:
    count = case.draw.randint(3, 8)
    for index in range(count):
        case.keep(case.between(0.15, 0.25), index / count, (index + 0.99) / count, f'name = "batch{index}"')
        case.step((index + 0.99) / count, f'free = "batch{index}"')


def fatal_leak(case: Case) -> None:
    start = case.onset()
    case.keep(case.between(1.1, 1.5), start, 1)
    if case.draw.random() < 0.5:
        case.cache(0.04, 0.04)
    case.planted = {"leak": start, "heap_exhausted": None, "out_of_memory": None}
    case.possible = PRESSURE


def slow_leak(case: Case) -> None:
    start = case.between(0.15, 0.5)
    case.keep(case.between(0.25, 0.35), start, 1)
    # Enough dies in old for it to be collected now and then.
    case.cache(0.1, 0.025)
    case.planted = {"leak": start}


def table_too_large(case: Case) -> None:
    start = case.onset()
    case.keep(1.1, start, start + 0.02)
    case.planted = {"heap_exhausted": start, "out_of_memory": None}
    case.possible = PRESSURE | {"premature_promotion"}


def storm(case: Case) -> None:
    start = case.onset()
    case.flags.append(f"-Xmn{case.heap // MB // 16}m -XX:ParallelGCThreads=1")
    case.keep(0.82 - case.kept, 0, 0.05)
    case.stream(case.heap / 3, '{ uniform = ["50ms", "250ms"] }', start, start + 0.05)
    case.planted = {"full_gc_storm": start}
    case.possible = PRESSURE | {"heap_exhausted", "premature_promotion"}


def premature_promotion(case: Case) -> None:
    start = case.onset()
    case.flags.append(f"-Xmn{case.heap // MB // 16}m")
    lifetime = case.between(0.15, 0.25) * case.heap / case.rate
    case.cache(case.between(0.05, 0.1), lifetime / case.seconds, start)
    case.planted = {"premature_promotion": start}


def fragmentation(case: Case) -> None:
    start = case.onset()
    case.flags.append(f"-Xmn{case.heap // MB // 4}m -XX:CMSInitiatingOccupancyFraction=75 "
                      "-XX:+UseCMSInitiatingOccupancyOnly")
    case.stream(case.rate / 8, f'{{ exponential = "{1.5 * case.heap / case.rate:.0f}s" }}',
                size='{ uniform = ["64B", "3KB"] }')
    case.stream(case.rate / 15, f'"{case.heap / case.rate:.0f}s"', start, size=f'"{case.heap // 11}B"')
    case.planted = {"fragmentation": start}
    case.possible = {"late_marking", "premature_promotion", "long_pause"}


def humongous(case: Case) -> None:
    start = case.onset()
    case.keep(0.3, 0, 0.05)
    case.flags.append("-XX:G1HeapRegionSize=1m")
    case.stream(case.rate * case.between(0.5, 1.5), '{ exponential = "100ms" }', start,
                size=f'{{ uniform = ["600KB", "{case.draw.randint(1, 4)}MB"] }}')
    case.planted = {"humongous_churn": start}
    case.possible = {"late_marking"}


def surge(case: Case, live: float, lifetime: float, length: float) -> float:
    """For `length` seconds, that share of the heap is alive and turns over in `lifetime` seconds."""
    start = case.onset()
    case.cache(live, lifetime / case.seconds, start, start + length / case.seconds)
    case.possible = PRESSURE | {"premature_promotion"}
    return start


def late_marking(case: Case) -> None:
    case.flags.append("-XX:ConcGCThreads=1")
    if case.collector == "shenandoah":
        case.flags.append(UNLOCK + "-XX:-ShenandoahPacing")
    case.keep(0.35 - case.kept, 0, 0.05)
    case.planted = {"late_marking": surge(case, 0.2, 0.04 * case.heap / (256 * MB), 5)}
    if case.collector == "cms":
        case.possible |= {"fragmentation"}


def stalls(case: Case) -> None:
    case.flags.append("-XX:ConcGCThreads=1")
    case.keep(0.45 - case.kept, 0, 0.05)
    case.planted = {"stalls": surge(case, 0.1, 0.01 * case.heap / (256 * MB), 3)}
    if "shenandoah" in case.collector:
        case.possible |= {"late_marking"}


def explicit_gc(case: Case) -> None:
    start = case.onset()
    case.step(start, "system_gc = true" + case.draw.choice(["", f'\nevery = "{case.seconds / 12:.0f}s"']))
    case.planted = {"explicit_gc": start}


def class_leak(case: Case) -> None:
    start = case.onset()
    # Between full collections, the logs of JDK 8 do not show how much Metaspace holds.
    if case.collector in ("cms", "g1"):
        case.jdk = max(case.jdk, 11)
    case.flags.append("-XX:MaxMetaspaceSize=128m")
    case.add("classes", start, 1, 'rate = { total = "150MB" }\nsize = "256KB"\nlifetime = "forever"')
    case.planted = {"metaspace": start, "out_of_memory": None}
    case.possible = {"stalls"}


def starved_host(case: Case) -> None:
    start = case.onset()
    case.cpus = min(case.cpus, 8)
    case.cache(0.03, 0.002)
    share = case.between(0.1, 0.4) / (1 if case.collector == "serial" else case.cpus)
    case.add("slowdown", start, start + 0.3, f'cpu_share = "{share:.2%}"')
    case.planted = {"starved_host": start}
    case.possible = PRESSURE | {"late_marking", "premature_promotion", "slow_safepoint"}


def slow_safepoint(case: Case) -> None:
    start = case.onset()
    case.add("slowdown", start, start + 0.25, f'time_to_safepoint = "{case.draw.randint(200, 900)}ms"')
    case.planted = {"slow_safepoint": start}
    case.possible = {"stalls", "late_marking"}


def long_pause(case: Case) -> None:
    start = case.onset()
    case.heap = 16384 * MB
    case.stream(case.heap * 0.3 / (0.05 * case.seconds), '"forever"', 0, 0.05, size='"48B"')
    case.flags.append("-Xmn256m")
    case.step(start, case.draw.choice(["heap_inspection = true", "heap_dump = true"]))
    case.planted = {"long_pause": start}
    case.possible = {"high_overhead"}


def high_overhead(case: Case) -> None:
    start = case.onset()
    case.seconds = case.between(200, 300)
    case.flags.append("-Xmn48m -XX:SurvivorRatio=1 -XX:TargetSurvivorRatio=90 -XX:ParallelGCThreads=1")
    case.stream(800 * MB, '{ exponential = "8ms" }', start, start + 0.3, size='"32B"')
    case.planted = {"high_overhead": start}
    case.possible = {"premature_promotion"}


def gc_locker(case: Case) -> None:
    case.jdk = min(case.jdk, 21)
    case.application += f'jni_critical_share = "{case.draw.randint(35, 70)}%"\njni_critical_length = "20ms"\n'
    case.planted = {"gc_locker": None}


def references(case: Case) -> None:
    start = case.onset()
    case.jdk = 8
    case.flags.append("-XX:+PrintGCDetails -XX:+PrintGCTimeStamps -XX:+PrintReferenceGC")
    case.stream(case.rate * case.between(0.5, 1), '"1ms"', start, size='"32B"', more='reference = "weak"')
    case.planted = {"reference_processing": start}
    case.possible = {"long_pause", "high_overhead"}


def never_collected(case: Case) -> None:
    case.planted = {"never_collected": None, "out_of_memory": None}


# Each story, and the collectors whose logs can show it.
STORIES: list[tuple[Callable[[Case], None], list[str]]] = [
    (steady, COLLECTING),
    (sessions, COLLECTING),
    (loaded_table, COLLECTING),
    (warming_cache, COLLECTING),
    (batches, COLLECTING),
    (fatal_leak, COLLECTING),
    (slow_leak, COLLECTING),
    (table_too_large, COLLECTING),
    (storm, ["serial", "parallel", "parnew"]),
    (premature_promotion, [*WITH_YOUNG_PAUSES, "gencon"]),
    (fragmentation, ["cms"]),
    (humongous, ["g1"]),
    (late_marking, ["g1", "cms", "shenandoah"]),
    (stalls, ["zgc", "zgc-generational", "shenandoah"]),
    (explicit_gc, COLLECTING),
    (class_leak, HOTSPOT),
    (starved_host, [*WITH_YOUNG_PAUSES, "gencon"]),
    (slow_safepoint, COLLECTING),
    (long_pause, ["serial", "parallel", "parnew", "cms"]),
    (high_overhead, WITH_YOUNG_PAUSES),
    (gc_locker, WITH_YOUNG_PAUSES),
    (references, ["parallel", "cms", "g1"]),
    (never_collected, ["epsilon"]),
]


def make_case(seed: int, index: int) -> tuple[str, Case]:
    story, collectors = STORIES[index % len(STORIES)]
    draw = random.Random(f"{seed} {index}")
    case = Case(draw, draw.choice(collectors))
    story(case)
    # One thread may need a second for a full collection of the largest heap.
    if case.heap == 2048 * MB and case.collector in ("serial", "parnew", "cms"):
        case.possible = case.possible | {"long_pause"}
    return story.__name__, case
