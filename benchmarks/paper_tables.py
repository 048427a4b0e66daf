"""The tables of docs/papers.md, from the figures that papers.py recorded and the published ones."""

from collections import defaultdict
from statistics import fmean

from papers import recorded
from tabulate import tabulate

MODELS = {"transformer": "Transformer", "bigru": "biGRU", "bart": "BART"}
PLANNERS = {"neural": "+NUP", "bigram": "+BGUP", "oracle": " oracle", None: ""}
# Kedzie & McKeown's Tables 2 and 3: BLEU, ROUGE-L, SER and order accuracy, on E2E and on ViGGO.
PUBLISHED = {
    ("transformer", "rnd", None): ("67.4 / 68.2 / 1.06", "52.0 / 62.9 / 9.62"),
    ("transformer", "fp", None): ("67.4 / 68.7 / 3.10", "52.6 / 63.0 / 8.70"),
    ("transformer", "if", None): ("67.1 / 68.1 / 0.66", "52.3 / 62.6 / 7.50"),
    ("transformer", "if+p", None): ("66.8 / 68.3 / 0.28", "52.3 / 63.1 / 4.24"),
    ("transformer", "at", "bigram"): ("66.8 / 68.4 / 0.00 / 99.9", "48.7 / 59.2 / 4.68 / 79.1"),
    ("transformer", "at", "neural"): ("67.0 / 69.0 / 0.00 / 100", "51.6 / 62.4 / 2.70 / 88.3"),
    ("transformer", "at", "oracle"): ("69.3 / 77.0 / 0.76 / 95.0", "53.2 / 65.0 / 4.08 / 83.0"),
    ("transformer", "at+p", "bigram"): ("", ""),
    ("transformer", "at+p", "neural"): ("66.7 / 69.1 / 0.00 / 100", "51.1 / 62.0 / 2.28 / 89.8"),
    ("transformer", "at+p", "oracle"): ("", ""),
    ("bigru", "if", None): ("59.2 / 62.7 / 12.64", "50.2 / 61.3 / 19.20"),
    ("bigru", "at+p", "bigram"): ("", ""),
    ("bigru", "at+p", "neural"): ("66.5 / 69.1 / 0.00 / 100", "52.4 / 62.7 / 1.62 / 94.3"),
    ("bigru", "at+p", "oracle"): ("", ""),
    ("bart", "at", "neural"): ("66.6 / 69.2 / 0.20 / 98.6", "45.5 / 57.6 / 0.54 / 98.2"),
}
# Their Table 4: SER and order accuracy on E2E and on ViGGO, for random plans and then for reordered ones.
STRESSED = {
    ("transformer", "at"): (("0.78 / 95.2", "28.34 / 18.7"), ("0.08 / 99.6", "24.18 / 31.3")),
    ("transformer", "at+p"): (("0.40 / 98.1", "25.72 / 18.1"), ("0.02 / 99.9", "21.64 / 31.9")),
    ("bigru", "at+p"): (("0.54 / 97.3", "14.46 / 49.3"), ("0.02 / 99.9", "8.98 / 64.5")),
    ("transformer", "default"): (("", ""), ("", "")),
}
# Elder et al.'s Tables 1 and 2.
ELDER = {"fp": "426 / 13 / 191 / 0; 68.2, 8.75, 69.0, 2.24", "forms": "630 / 0 / 0 / 0; 62.8, 8.31, 66.8, 2.15"}
CORPORA = {"e2e": "E2E", "viggo": "ViGGO"}

ROWS, MINUTES = defaultdict(list), defaultdict(list)
for line in recorded():
    corpus, model, recipe, _ = line["run"].split("-")
    MINUTES[corpus, model, recipe].append(line["cpu_seconds"] / 60)
    for row in line["rows"]:
        ROWS[corpus, model, recipe, row["plans"], row["decoding"]].append(row)


def shown(key, *names):
    """Means over seeds, as percentages."""
    rows, digits = ROWS[key], {"ser": 2}
    means = ((name, fmean(row[name] for row in rows)) for name in names if rows and rows[0][name] is not None)
    return " / ".join(f"{100 * mean:.{digits.get(name, 1)}f}" for name, mean in means)


def label(model, recipe, planner=None):
    return f"{MODELS[model]} {recipe.upper().replace('DEFAULT', 'AT, spliced')}{PLANNERS[planner]}"


def show(headers, rows):
    print(tabulate(rows, headers, "github", disable_numparse=True), end="\n\n")


def headline():
    for corpus, recipe in [(c, r) for c in CORPORA for r in ("default", "ensemble", "strict")]:
        for decoding in "rerank", "guided":
            if rows := ROWS[key := (corpus, "transformer", recipe, "neural", decoding)]:
                bleus = ", ".join(f"{100 * row['bleu']:.1f}" for row in rows)
                figures = (shown(key, name) for name in ("bleu", "rouge_l", "ser", "order_accuracy", "by_model"))
                tau, minutes = fmean(row["tau"] for row in rows), fmean(MINUTES[key[:3]])
                yield CORPORA[corpus], recipe, decoding, *figures, bleus, f"{tau:.3f}", f"{minutes:.1f}"


def compared(place, corpus):
    for (model, recipe, planner), published in PUBLISHED.items():
        key = corpus, model, recipe, planner
        if ours := shown((*key, "rerank"), "bleu", "rouge_l", "ser", "order_accuracy"):
            guided = shown((*key, "guided"), "bleu", "ser", "by_model")
            yield label(model, recipe, planner), ours, published[place], guided, f"{fmean(MINUTES[key[:3]]):.1f}"


def stressed():
    for (model, recipe), published in STRESSED.items():
        for plans, theirs in zip(("random", "reordered"), published, strict=True):
            ours = [shown((c, model, recipe, f"stress-{plans}", "rerank"), "ser", "order_accuracy") for c in CORPORA]
            yield label(model, recipe), plans, ours[0], theirs[0], ours[1], theirs[1]


def guided_under_stress():
    for corpus, name in CORPORA.items():
        for plans in "random", "reordered":
            key = corpus, "transformer", "default", f"stress-{plans}", "guided"
            yield name, plans, *(shown(key, figure) for figure in ("ser", "order_accuracy", "by_model"))


def elders():
    for recipe, name in ("fp", "Baseline"), ("forms", "Surface forms"):
        for decoding in "plain", "guided":
            for row in ROWS["e2e", "lstm", recipe, None, decoding]:
                metrics = f"{100 * row['bleu']:.1f}, {row['nist']:.2f}, {100 * row['rouge_l']:.1f}, {row['cider']:.2f}"
                ours = f"{' / '.join(map(str, row['outcomes']))}; {metrics}"
                published = ELDER[recipe] * ((recipe == "forms") == (decoding == "guided"))
                yield name, decoding, ours, f"{100 * row['by_model']:.1f}", published


if __name__ == "__main__":
    figures = ["BLEU", "ROUGE-L", "SER", "Order", "By the model"]
    show(["Corpus", "Run", "Decoding", *figures, "BLEU by seed", "Tau", "Minutes"], headline())
    for place, (corpus, name) in enumerate(CORPORA.items()):
        show([name, "Ours, reranked", "Published", "Ours, guided", "Minutes"], compared(place, corpus))
    show(["Reranked", "Plans", "E2E", "Published", "ViGGO", "Published"], stressed())
    show(["Guided", "Plans", *figures[2:]], guided_under_stress())
    show(["LSTM", "Decoding", "Ours", "By the model", "Published"], elders())
