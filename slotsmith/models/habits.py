"""How long writers go without stating a fact. Held to that, a search cannot ramble its way to a pass."""

from collections import defaultdict
from itertools import pairwise
from random import Random
from statistics import fmean

from msgspec import Struct

from slotsmith.aligner.passage import Passage
from slotsmith.aligner.readings import Reading
from slotsmith.augment.prepared import Prepared
from slotsmith.rules.tokens import EDGE, SENTENCE_ENDS

SAMPLE, FEWEST = 6000, 30  # texts in all, and for an act's habits to be trusted
USUAL_GAP, COMMON_ASIDES = 0.98, 0.1  # as shares of texts


class Habits(Struct, frozen=True):
    """`gap` is the most tokens from one mention to the next. `asides` allows sentences that mention nothing."""

    gap: int = 40
    asides: bool = True

    def allow(self, passage: Passage, readings: list[Reading]) -> bool:
        return longest_gap(passage, readings) <= self.gap and (self.asides or not has_aside(passage, readings))


def learn_habits(prepared: Prepared) -> dict[str, Habits]:
    """For each act, what its training texts keep to."""
    records = [record for record in prepared.records("train") if not record.phrase]
    seen: defaultdict[str, list[tuple[int, bool]]] = defaultdict(list)
    for record in Random(0).sample(records, min(len(records), SAMPLE)):
        expected, passage, readings = prepared.aligner.read(record.mr, record.text)
        seen[expected.act].append((longest_gap(passage, readings), has_aside(passage, readings)))
    return {
        act: Habits(sorted(texts)[int(USUAL_GAP * len(texts))][0], fmean(aside for _, aside in texts) > COMMON_ASIDES)
        for act, texts in sorted(seen.items())
        if len(texts) >= FEWEST
    }


def longest_gap(passage: Passage, readings: list[Reading]) -> int:
    """A mention's own tokens count, since a text that is cut short inside one does not show it yet."""
    ends = [1, *(reading.end for reading in readings), len(passage.tokens) - 2]
    return max(later - earlier for earlier, later in pairwise(ends))


def has_aside(passage: Passage, readings: list[Reading]) -> bool:
    """Whether a finished sentence has no mention."""
    stops = [place for place, token in enumerate(passage.tokens) if token.text in SENTENCE_ENDS and token.text != EDGE]
    spans = (pair for pair in pairwise([0, *stops]) if pair[1] - pair[0] > 1)
    return any(not any(start < reading.end and reading.start < end for reading in readings) for start, end in spans)
