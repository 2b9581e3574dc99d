"""A small parser of unified logs, into which bugs can be planted: toy_parser.py BUG,BUG... [LOG].

Without LOG it reads paths on standard input."""

import json
import re
import sys
import time

BUGS = sys.argv[1].split(",")
PAUSE = re.compile(r"GC\((\d+)\) (?:[yYO]: )?(Pause .*) (\d+[.,]\d{3})ms$")


def planted(bug):
    return bug in BUGS or "all" in BUGS


def read(path):
    with open(path, "rb") as file:
        text = file.read().decode("utf-8")
    lines = text.split("\n") if planted("crlf") else text.splitlines()
    pauses, full_count, last = [], 0, None
    for line in lines:
        if planted("stall") and (stall := re.search(r"Allocation Stall \(.*\) (\d+\.\d+)ms$", line)):
            pauses.append(float(stall[1]))
        match = PAUSE.search(line)
        if not match:
            continue
        number, title = int(match[1]), match[2]
        milliseconds = float(match[3] if planted("comma") else match[3].replace(",", "."))
        if planted("hang") and "Pause Degenerated" in title:
            time.sleep(1000)
        if planted("failure") and re.search(r"\(Evacuation Failure(: Allocation|\))", title):
            continue
        if planted("cleanup") and "Pause Cleanup" in title:
            continue
        if planted("hostname") and "[app-1]" in line:
            return {"error": "unknown decorator"}
        if planted("overflow") and any(int(size) >= 1 << 21 for size in re.findall(r"(\d+)M->", title)):
            raise OverflowError("size")
        if planted("long"):
            milliseconds %= 1000
        full_count += "Pause Full" in title
        # A collection inside another ends first, and has the higher number.
        if "Pause Young" in title and last == number + 1 and not planted("nested"):
            pauses.pop()
        pauses.append(milliseconds)
        last = number
    return {"pause_count": len(pauses), "pause_total_ms": sum(pauses), "pause_max_ms": max(pauses, default=0),
            "full_count": full_count}


if len(sys.argv) > 2:
    print(json.dumps(read(sys.argv[2])))
else:
    for request in sys.stdin:
        try:
            print(json.dumps(read(request.rstrip("\n"))), flush=True)
        except (ValueError, OverflowError) as error:
            print(json.dumps({"crash": repr(error)}), flush=True)
