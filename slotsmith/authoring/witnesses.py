"""Tokens that a rule matches, drawn from its own automaton, with contexts that meet its guards."""

from collections.abc import Iterator

import msgspec

from slotsmith.rules.lexicon import STOP, Lexicon, Token
from slotsmith.rules.pack import Edges, Pack, Rule
from slotsmith.rules.patterns import ANY_WORD, Patterns
from slotsmith.rules.tokens import EDGE

SAMPLES = 60


class Witnesses:
    """A token is made from its label, so a regex or a claim needs no word that fits it."""

    def __init__(self, pack: Pack) -> None:
        self._pack, self._lexicon = pack, Lexicon(pack)
        self._states = [msgspec.msgpack.decode(state, type=Edges) for state in pack.states]

    def of(self, rule: Rule, beginning: Edges) -> Iterator[tuple[list[Token], int, int, str]]:
        """The tokens of a text, the span of the match, and the match in words."""
        matches = Patterns([*self._states, beginning], len(self._states)).sample(SAMPLES)
        sides = {
            guard.step: Patterns(self._states, guard.context).sample(SAMPLES) for guard in rule.guards if guard.wanted
        }
        for number, match in enumerate(matches):
            left, right = (own[number % len(own)].split() if (own := sides.get(step)) else [] for step in (-1, 1))
            labels = [EDGE, *reversed(left), *match.split(), *right, EDGE]
            start = len(left) + 1
            yield [*map(self._token, labels), STOP], start, start + len(match.split()), match

    def _token(self, label: str) -> Token:
        if label == ANY_WORD or (len(label) > 1 and label[0] in "/$"):
            return Token(label, label, frozenset([label, *self._pack.gaps]))
        return next(
            iter(self._lexicon.tokens_of(f"a{label}")[1:] if label[0] == "'" else self._lexicon.tokens_of(label)), STOP
        )
