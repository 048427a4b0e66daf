"""One source's hypotheses, and which of their continuations live on."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import inf

from msgspec import Struct

from slotsmith.models.guide import Guide, Progress

MARGIN = 12.0  # in nats; a stage of progress that trails the best hypothesis by more is given up

Choice = tuple[float, int, int]  # a log-probability, a hypothesis, and its next token


class Finished(Struct, frozen=True):
    score: float  # log-probability per token
    numbers: tuple[int, ...]


class Beam:
    def __init__(self, width: int, end: int, limit: int, guide: Guide | None) -> None:
        self._width, self._end, self._limit, self._guide = width, end, limit, guide
        self._texts: list[tuple[int, ...]] = [()]
        self._states = [guide.start] if guide else []
        self.finished: list[Finished] = []

    def advance(self, scores: list[float], parents: list[int], numbers: list[int]) -> list[Choice]:
        """Takes continuations, the best first. Gives those to go on with, or none once the search is over."""
        choices = zip(scores, parents, numbers, strict=True)
        kept = self._guided(choices, self._guide) if self._guide else list(islice(self._open(choices), self._width))
        self._texts = [(*self._texts[parent], number) for _, parent, number in kept]
        over = len(self.finished) >= self._width or (kept and len(self._texts[0]) >= self._limit)
        return [] if over else kept

    def _open(self, choices: Iterable[Choice]) -> Iterator[Choice]:
        """Sets aside the texts that end."""
        for choice in choices:
            score, parent, number = choice
            if score == -inf:
                return
            if number != self._end:
                yield choice
            elif (text := self._texts[parent]) and (not self._guide or self._guide.may_end(self._states[parent])):
                self.finished.append(Finished(score / (len(text) + 1), text))

    def _guided(self, choices: Iterable[Choice], guide: Guide) -> list[Choice]:
        """The best continuations that the guide allows, and the best of any stage that those would leave out."""
        states, width = self._states, self._width
        unserved = {state.stage for state in states if not state.doubt}
        kept: list[tuple[Choice, Progress]] = []
        spared: list[tuple[Choice, Progress]] = []
        doubts = 0
        for choice in self._open(choices):
            score, parent, number = choice
            before, full = states[parent], len(kept) == width
            if full and (not unserved or score < kept[0][0][0] - MARGIN):
                break
            if full and (before.doubt or before.stage not in unserved):
                continue
            after = guide.step(before, number)
            if after is None or (after.doubt and (full or 2 * doubts >= width)):
                continue
            doubts += after.doubt
            (spared if full else kept).append((choice, after))
            if not after.doubt:
                unserved -= {before.stage, after.stage}
        spared = sorted(spared, key=lambda pair: -pair[1].stage)[: width // 2]
        kept[width - len(spared) :] = spared
        self._states = [state for _, state in kept]
        return [choice for choice, _ in kept]
