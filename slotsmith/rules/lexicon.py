"""From text to the symbols that the automaton reads."""

from collections.abc import Callable
from typing import TypeVar

import regex
from msgspec import Struct
from rapidfuzz.distance import OSA

from slotsmith.rules.pack import Name, Pack
from slotsmith.rules.tokens import SENTENCE_ENDS, fold, key_of, scan

Key = TypeVar("Key")
Value = TypeVar("Value")

# The labels that a token bears. Tokens that the pack cannot tell apart share one symbol.
Symbol = frozenset[str]


class Memo(dict[Key, Value]):
    """Computes what it lacks, and starts afresh when full. A hit is a plain lookup, unlike lru_cache's."""

    def __init__(self, compute: Callable[[Key], Value], limit: int = 100_000) -> None:
        self._compute, self._limit = compute, limit

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._compute(key)
        return value


class Token(Struct, frozen=True, gc=False):
    text: str
    key: str
    symbol: Symbol
    meant: str = ""  # the key once a typo is put right
    start: int = 0  # within its chunk
    name: Name | None = None  # the open value that it stands for
    width: int = 1  # how many tokens that value replaced


class Lexicon:
    """Tokenises and labels each distinct white-space-separated chunk once."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._regexes = [(label, regex.compile(label[1:-1]).fullmatch) for label in pack.regexes]
        self._typos: dict[str, list[str]] = {}
        for word in pack.typos:
            self._typos.setdefault(word[0], []).append(word)
        self._symbols: Memo[frozenset[str], Symbol] = Memo(self._with_gaps)
        self._tokens: Memo[str, Token] = Memo(self._token)
        self.chunks: Memo[str, tuple[Token, ...]] = Memo(self._split)
        self.claimed: Memo[tuple[str, bool, Symbol], Symbol] = Memo(self._claimed)

    def _split(self, chunk: str) -> tuple[Token, ...]:
        tokens = [(self._tokens[found[0]], found.start()) for found in scan(chunk)]
        return tuple(Token(token.text, token.key, token.symbol, token.meant, start) for token, start in tokens)

    def _token(self, text: str) -> Token:
        word = meant = fold(text)
        labels = [label for label, matches in self._regexes if matches(text)]
        if word in self._pack.vocabulary or word in SENTENCE_ENDS:
            labels.append(word)
        elif intended := self._intended(word):
            labels.append(meant := intended)
        spellings = self._pack.spellings
        return Token(text, key_of(word, spellings), self._symbols[frozenset(labels)], key_of(meant, spellings))

    def _intended(self, word: str) -> str | None:
        """The listed word that this one misspells: same first letter, one edit away, or two if it is long."""
        if len(word) < 5 or word[0] not in self._typos:
            return None
        near = [(distance, listed) for listed in self._typos[word[0]] if (distance := typo_distance(word, listed))]
        return min(near)[1] if near else None

    def _with_gaps(self, labels: frozenset[str]) -> Symbol:
        if labels & SENTENCE_ENDS:
            return labels
        return labels.union(label for label, gap in self._pack.gaps.items() if not labels & gap.blockers)

    def _claimed(self, key: tuple[str, bool, Symbol]) -> Symbol:
        """The symbol of an open value, which keeps the `own` labels of a single word."""
        slot, from_mr, own = key
        labels = own.difference(self._pack.gaps, self._pack.regexes) | {f"${slot}", f"${slot}/{'from-mr' if from_mr else 'listed'}"}
        return self._symbols[labels].difference(
            label for label, gap in self._pack.gaps.items() if not gap.crosses_values
        )


def typo_distance(written: str, intended: str) -> int | None:
    """The number of edits between two words, if it is small enough for a slip."""
    allowed = 2 if len(intended) >= 9 else 1 if len(intended) >= 5 else 0
    distance = OSA.distance(written, intended, score_cutoff=allowed)
    return distance if distance <= allowed else None
