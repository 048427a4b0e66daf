"""Words that no rule accounts for. A fact outside the pack's slots shows only there."""

from itertools import groupby

from slotsmith.aligner.alignment import Excerpt
from slotsmith.aligner.overlaps import Winner
from slotsmith.aligner.passage import Passage
from slotsmith.rules.pack import Pack
from slotsmith.rules.tokens import fold


def free_words(passage: Passage, winners: list[Winner]) -> list[str]:
    """Each token folded; or empty, if it is punctuation or a rule has taken it."""
    free = [fold(token.text) if token.key else "" for token in passage.tokens]
    for start, end, _ in winners:
        free[start:end] = [""] * (end - start)
    return free


def unexplained_words(passage: Passage, pack: Pack) -> list[Excerpt]:
    """Runs of free words that are not among the pack's fillers."""
    free = free_words(passage, passage.winners)
    content = [word[:1].isalnum() and word not in pack.fillers for word in free]
    runs = (list(run) for kept, run in groupby(range(len(free)), content.__getitem__) if kept)
    return sorted((Excerpt(*passage.excerpt(run[0], run[-1] + 1)) for run in runs), key=lambda excerpt: excerpt.start)
