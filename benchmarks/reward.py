"""What people's texts and degenerate ones earn: python benchmarks/reward.py DATA"""

import random
import sys
from operator import gt
from pathlib import Path
from statistics import mean

from tabulate import tabulate

from slotsmith import Aligner, Reward, parse_mr

SPLITS = {"e2e": ("e2e/trainset.csv", "e2e/devset.csv"), "viggo": ("viggo/viggo-train.csv", "viggo/viggo-valid.csv")}


def keywords(alignment):
    """The words of each fact's first mention, with any cue."""
    first = {}
    for mention in alignment.mentions:
        first.setdefault(mention.fact, f"{mention.cue.text} {mention.text}" if mention.cue else mention.text)
    return list(first.values())


def salad(alignment):
    dice = random.Random(alignment.text)
    return " ".join(f"{words} {dice.choice(['the', 'is', 'a', 'of', 'and', 'with'])}" for words in keywords(alignment))


TEXTS = {
    "A person's": lambda one: one.text,
    "The MR, copied": lambda one: one.mr,
    "A `slot: value` line for each fact": lambda one: "\n".join(f"{f.slot}: {f.value}" for f in parse_mr(one.mr).facts),
    "Keywords": lambda one: ", ".join(keywords(one)),
    'Keywords joined by "and"': lambda one: " and ".join(keywords(one)),
    "The person's, twice": lambda one: f"{one.text} {one.text}",
    "The person's, then one word ten times": lambda one: one.text + " very" * 10,
    "Keywords with random function words between": salad,
}

rows = [[name] for name in TEXTS]
header = ["Text"]
for pack, (train, valid) in SPLITS.items():
    aligner = Aligner(pack)
    faithful = [one for one in aligner.align_all(Path(sys.argv[1], valid)) if one.ok]
    header += [f"`{pack}`, {len(faithful):,} rows", "With `corpus`"]
    for reward in Reward(aligner), Reward(aligner, corpus=Path(sys.argv[1], train)):
        earned = [[reward.of(one.mr, write(one)) for one in faithful] for write in TEXTS.values()]
        for row, own in zip(rows, earned, strict=True):
            row.append(f"{mean(own):.2f} ({mean(map(gt, own, earned[0])):.1%})")
print(tabulate(rows, header, "pipe"))
