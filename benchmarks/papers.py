"""Kedzie & McKeown's Tables 2 to 4 and Elder et al.'s Tables 1 and 2, at the small size.

    python benchmarks/papers.py DATA WORK [PATTERN ...]

WORK keeps prepared data, models and outputs. Each run's figures are added to papers.jsonl as it ends, and a run that is
there already is skipped. Patterns choose runs by name, as in 'e2e-transformer-*'. `--table` prints the docs' tables.
"""

import argparse
import json
import resource
from collections import defaultdict
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

import msgspec

import slotsmith
from slotsmith.models.stress import trial

FIGURES = Path(__file__).with_suffix(".jsonl")
FILES = {
    "e2e": ("trainset.csv", "devset.csv", "testset_w_refs.csv"),
    "viggo": ("viggo-train.csv", "viggo-valid.csv", "viggo-test.csv"),
}
ORDERS = {"rnd": "random", "fp": "fixed", "if": "frequency", "at": "alignment", "forms": "forms"}
PRESETS = {"transformer": "small", "bigru": "bigru-small", "lstm": "lstm-small", "bart": "bart"}
UPDATES = 2000  # for the papers' rows; the default rows take the preset's own number


class Run(NamedTuple):
    """`recipe` is a linearization, `+p` with phrases. `default` is `at` with spliced texts; `strict` also drops all overlap."""

    corpus: str
    model: str
    recipe: str
    seed: int = 1

    def __str__(self) -> str:
        return "-".join(map(str, self))


RUNS = [
    *(Run(corpus, "transformer", "default", seed) for seed in (1, 2, 3) for corpus in FILES),
    *(Run(corpus, "transformer", recipe) for recipe in ("at", "at+p", "if", "if+p", "rnd", "fp") for corpus in FILES),
    *(Run(corpus, "bigru", recipe) for recipe in ("if", "at+p") for corpus in FILES),
    *(Run("e2e", "lstm", recipe) for recipe in ("fp", "forms")),
    Run("viggo", "transformer", "strict"),
    Run("viggo", "bart", "at"),
]


def cpu_seconds():
    return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


def trained(run, data, work):
    folder = work / "models" / str(run)
    if not folder.exists():
        order, phrases = run.recipe.removesuffix("+p"), run.recipe.endswith("+p")
        prepared = work / "data" / f"{run.corpus}-{run.recipe.replace('default', 'at')}"
        if not prepared.exists():
            slotsmith.prepare(
                *(data / run.corpus / name for name in FILES[run.corpus]),
                output=prepared,
                linearization=ORDERS.get(order, "alignment"),
                overlap="all" if order == "strict" else "new",
                phrases=phrases,
            )
        settings = {"updates": UPDATES, "options": ["--splices", "0"]} if order in ORDERS else {}
        if run.model == "bart":
            settings = {"updates": 600, "options": ["--lr", "1e-4", "--max-tokens", "1000"]}
        start = cpu_seconds()
        slotsmith.train(prepared, folder, PRESETS[run.model], seed=run.seed, **settings)
        (work / "models" / f"{run}.seconds").write_text(str(round(cpu_seconds() - start)))
    return folder


def measured(run, folder, data, work):
    """A row of figures for each way of planning and decoding."""
    test = data / run.corpus / FILES[run.corpus][2]
    references = defaultdict(list)
    for example in slotsmith.read_examples(test):
        references[example.mr].append(example.text)
    generator, aligner = slotsmith.Generator(folder, rules=run.corpus), slotsmith.Aligner(run.corpus, "kedzie2020")
    planned = generator.model.manifest.linearization == "alignment"
    planners = (
        ["neural"] if planned and run.recipe == "strict" else ["neural", "bigram", "oracle"] if planned else [None]
    )

    def kept(name, outputs):
        (work / "outputs").mkdir(exist_ok=True)
        (work / "outputs" / f"{run}-{name}.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(outputs))
        return msgspec.structs.asdict(trial(name, outputs, aligner))

    for planner in planners[: 1 if run.seed > 1 or run.model == "bart" else None]:
        ways = ["rerank", "guided"] if planner in ("neural", None) else ["rerank"]
        for decoding in ["plain", "guided"] if run.model == "lstm" else ways:
            outputs = generator.generate(test, planner=planner, decoding=decoding)
            outputs = list({output.mr: output for output in outputs}.values())
            texts = [(output.mr, output.text) for output in outputs]
            score = slotsmith.score(
                texts, run.corpus, "dusek2019" if run.model == "lstm" else "default", refs=references
            )
            row = kept(f"{planner}-{decoding}", outputs) | {"plans": planner, "decoding": decoding}
            row |= {name: getattr(score, name) for name in ("bleu", "nist", "rouge_l", "cider")}
            row |= {"outcomes": msgspec.structs.astuple(score.outcomes)}
            yield row | ({"tau": slotsmith.plan(folder, test, planner=planner).tau} if planner else {})
    if planned and run.model != "bart" and run.recipe != "strict" and run.seed == 1:
        for decoding in ["rerank", "guided"] if run.recipe == "default" else ["rerank"]:
            for result, outputs in slotsmith.stress(generator, decoding=decoding):
                plans = f"stress, {result.plans}"
                yield kept(f"stress-{result.plans}-{decoding}", outputs) | {"plans": plans, "decoding": decoding}


def recorded():
    return [json.loads(line) for line in FIGURES.read_text().splitlines()] if FIGURES.exists() else []


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("patterns", nargs="*", default=["*"])
    parser.add_argument("--train-only", action="store_true", help="leave the test sets unread")
    options = parser.parse_args()
    for run in dict.fromkeys(run for pattern in options.patterns for run in RUNS if fnmatch(str(run), pattern)):
        if str(run) not in {line["run"] for line in recorded()}:
            print(run, flush=True)
            folder = trained(run, options.data, options.work)
            if not options.train_only:
                rows = list(measured(run, folder, options.data, options.work))
                seconds = int(folder.with_name(f"{run}.seconds").read_text())
                with FIGURES.open("a") as file:
                    print(json.dumps({"run": str(run), "cpu_seconds": seconds, "rows": rows}), file=file)


if __name__ == "__main__":
    main()
