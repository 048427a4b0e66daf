"""A text as tokens, with the way back to its characters."""

from slotsmith.aligner.tables import by_column
from slotsmith.rules.lexicon import Lexicon
from slotsmith.rules.tokens import mark_blocks


class Passage:
    """Tokens run from an EDGE to an EDGE and a stop. Offsets are worked out only when asked for."""

    __slots__ = ("_lexicon", "_marked", "_offsets", "_order", "text", "tokens")

    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.text, self._lexicon = text, lexicon
        self._offsets: list[tuple[int, int]] = []
        self._order: list[int] | None = None
        if "\n" in text:
            self._order = by_column(text)
            text = mark_blocks("".join([text[place] for place in self._order]) if self._order else text)
        self._marked = text
        self.tokens = lexicon.tokenise(text)

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The characters under the tokens from `start` up to `end`."""
        if not self._offsets:
            self._offsets = self._measure()
        first, last = self._offsets[start][0], self._offsets[end - 1][1]
        if self._order and (places := self._order[first:last]):
            return min(places), max(places) + 1
        return first, last

    def excerpt(self, start: int, end: int) -> tuple[int, int, str]:
        first, last = self.span(start, end)
        return first, last, self.text[first:last]

    def _measure(self) -> list[tuple[int, int]]:
        marked, tokens_of = self._marked, self._lexicon.tokens_of
        plain, position = [(0, 0)], 0
        for chunk in marked.split():
            position = marked.find(chunk, position)
            after = position + len(chunk)
            for token in tokens_of(chunk):
                start = marked.find(token.text, position)
                position = start + len(token.text)
                plain.append((start, position))
            position = after
        plain += [(len(marked), len(marked))] * 2
        offsets, index = [], 0
        for token in self.tokens:
            offsets.append(plain[index] if token.width == 1 else (plain[index][0], plain[index + token.width - 1][1]))
            index += token.width
        return offsets
