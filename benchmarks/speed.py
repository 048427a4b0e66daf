"""Time whole processes side by side: slotsmith, a bare tokeniser, and any peer whose command is given.

python benchmarks/speed.py DATA [--peer "python slot_error.py {}"] [--metrics-peer "python measure_scores.py"]
"""

import argparse
import csv
import os
import shlex
import subprocess
import sys
import tempfile
import time
from itertools import chain, cycle, islice
from pathlib import Path
from statistics import median

SLOTSMITH = [str(Path(sys.executable).with_name("slotsmith"))]
BASELINE = r"""
import csv, re, sys
csv.field_size_limit(10**9)
tokens = re.compile(r"\w+|[^\w\s]").findall
for row in csv.reader(open(sys.argv[1], encoding="utf-8", newline="")):
    tokens(row[1].lower())
"""


def run(command):
    """Seconds, and the peak MiB of the largest process."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {shlex.join(map(str, command))}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def compare(title, commands, runs):
    """Runs take turns, so that a busy moment slows all alike. The first round only warms the caches."""
    rounds = [{name: run(command) for name, command in commands.items()} for _ in range(runs + 1)][1:]
    print(f"\n{title}")
    for name in commands:
        seconds, memory = zip(*(timings[name] for timings in rounds), strict=True)
        print(f"  {name:<24}{median(seconds):8.2f} s{max(memory):6.0f} MiB", flush=True)


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        yield from islice(csv.reader(file), 1, None)


def write(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(chain([("mr", "ref")], rows))
    return path


def measure_training_data(e2e, runs):
    train = e2e / "trainset.csv"
    with tempfile.TemporaryDirectory() as scratch:
        commands = {
            name: [*SLOTSMITH, name, train, "-o", Path(scratch, name)] for name in ("score", "correct", "forms")
        }
        commands["prepare"] = [
            *SLOTSMITH,
            "prepare",
            train,
            e2e / "devset.csv",
            e2e / "testset.csv",
            "-o",
            Path(scratch, "data"),
        ]
        compare("Training data from the E2E training set", commands, runs)
        # An empty cache, or nothing would be parsed.
        seconds, memory = run(["env", f"SLOTSMITH_CACHE={scratch}", *SLOTSMITH, "augment", train])
        print(f"  {'augment':<24}{seconds:8.2f} s{memory:6.0f} MiB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that holds e2e/ and viggo/")
    parser.add_argument("--peer", help="a command that scores the E2E file {}")
    parser.add_argument("--metrics-peer", help="a command that takes references and one system's outputs")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    train = options.data / "e2e/trainset.csv"

    def contenders(file, peer=True):
        commands = {
            "score": [*SLOTSMITH, "score", file],
            "score --jobs 1": [*SLOTSMITH, "score", "--jobs", "1", file],
            "align --format jsonl": [*SLOTSMITH, "align", "--format", "jsonl", file],
            "baseline": [sys.executable, "-c", BASELINE, file],
        }
        if peer and options.peer:
            commands["peer"] = [part.replace("{}", str(file)) for part in shlex.split(options.peer)]
        return commands

    def long_text(words):
        stream = (word for _, text in cycle(islice(rows_of(train), 0, None, 50)) for word in text.split())
        return [(next(rows_of(train))[0], " ".join(islice(stream, words)))]

    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "rows.csv")
        compare("E2E training set", contenders(write(file, rows_of(train))), options.runs)
        compare("630 rows", contenders(write(file, islice(rows_of(train), 0, 630 * 66, 66))), options.runs)
        compare("ViGGO training set", contenders(options.data / "viggo/viggo-train.csv", peer=False), options.runs)
        compare("One text of 20,000 words", contenders(write(file, long_text(20_000))), 1)
        compare("One text of 200,000 words", contenders(write(file, long_text(200_000)), peer=False), 1)
        tenfold = (row for _ in range(10) for row in rows_of(train))
        compare("Ten times the E2E training set", contenders(write(file, tenfold), peer=False), 1)

    refs, systems = options.data / "e2e/testset_w_refs.csv", sorted((options.data / "e2e/outputs").iterdir())
    one = options.data / "e2e/outputs/tgen.tsv"
    commands = {
        "score --refs": [*SLOTSMITH, "score", one, "--refs", refs],
        "score --refs --meteor": [*SLOTSMITH, "score", one, "--refs", refs, "--meteor"],
        f"compare, {len(systems)} systems": [*SLOTSMITH, "compare", *systems, "--refs", refs],
    }
    if options.metrics_peer:
        commands["peer, one system"] = [*shlex.split(options.metrics_peer), refs, one]
    compare("N-gram metrics on the E2E test set", commands, min(options.runs, 2))
    measure_training_data(options.data / "e2e", options.runs)
    compare("Report on the E2E training set", {"report": [*SLOTSMITH, "report", train, "-o", os.devnull]}, 1)


if __name__ == "__main__":
    main()
