"""A text as tokens, with the way back to its characters."""

from itertools import accumulate
from operator import attrgetter

from slotsmith.aligner.overlaps import Winner
from slotsmith.aligner.tables import by_column
from slotsmith.rules.lexicon import Lexicon
from slotsmith.rules.tokens import mark_blocks

_width = attrgetter("width")


class Passage:
    """Tokens run from an EDGE to an EDGE and a stop. Offsets are worked out only when asked for."""

    __slots__ = ("_firsts", "_lexicon", "_marked", "_order", "_plain", "_starts", "text", "tokens", "winners")
    winners: list[Winner]  # left by the reader

    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.text, self._lexicon = text, lexicon
        self._starts: list[int] | None = None
        self._order: list[int] | None = None
        if "\n" in text:
            self._order = by_column(text)
            text = mark_blocks("".join([text[place] for place in self._order]) if self._order else text)
        self._marked = text
        self.tokens = self._plain = lexicon.tokenise(text)  # claims replace `tokens` by a new list

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The characters under the tokens from `start` up to `end`."""
        if self._starts is None:
            self._starts = self._lexicon.starts(self._marked)
            self._firsts = [0, *accumulate(map(_width, self.tokens))]  # each token's first among the plain ones
        final = self._firsts[end] - 1
        first, last = self._starts[self._firsts[start]], self._starts[final]
        if 0 < final < len(self._plain) - 2:  # else it is an outer edge, which has no characters
            last += len(self._plain[final].text)
        if self._order and (places := self._order[first:last]):
            return min(places), max(places) + 1
        return first, last

    def excerpt(self, start: int, end: int) -> tuple[int, int, str]:
        first, last = self.span(start, end)
        return first, last, self.text[first:last]
