"""Finding the nearby words that make an ambiguous phrase sure: the gapped part of a pattern."""

from collections.abc import Iterator, Mapping
from typing import Literal

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from slotsmith.authoring.induction.effects import Effects
from slotsmith.authoring.induction.evidence import P, REPEAT, Bar, gain_of
from slotsmith.authoring.induction.ledger import Flags, Ints, Ledger
from slotsmith.authoring.induction.patterns import Context
from slotsmith.rules.tokens import SENTENCE_ENDS

NEAR, FAR = 3, 10
_CUES = 6
_SURE = P("SURE", 0.75)
_PER_STEP = 0.98  # of two reaches that do as well, the shorter is safer


class Guarded(Struct):
    gain: float
    context: Context
    effects: Effects


class Contexts:
    """`stops` holds the words at which each kind of gap ends; the usual kind is named ''."""

    def __init__(self, ledger: Ledger, stops: Mapping[str, frozenset[str]]) -> None:
        self._ledger = ledger
        self._passes = {
            name: np.array([word not in own and word not in SENTENCE_ENDS for word in ledger.words])
            for name, own in stops.items()
        }
        self._can_cue = np.array([piece[:1] not in ("", "¶") and any(map(str.isalnum, piece)) or piece in ("£","€",'"$"',"+","%") for piece in ledger.pieces])

    def best(self, effects: Effects, length: int, bar: Bar, until: str = "") -> Guarded | None:
        bar = replace(bar, precision=max(bar.precision, _SURE))
        found = []
        for side in "after", "before":
            near = list(self._neighbours(effects.starts, length, side, until))
            for reach in [NEAR, FAR // 2, FAR] if until else range(NEAR + 1):
                places, words = map(np.concatenate, zip(*near[: reach + 1], strict=True))
                if guarded := self._cued(effects, places, words, bar, Context(side, reach, until)):
                    found.append(guarded)
        return max(found, key=lambda guarded: guarded.gain, default=None)

    def _neighbours(
        self, starts: Ints, length: int, side: Literal["after", "before"], until: str
    ) -> Iterator[tuple[Ints, Ints]]:
        """At each distance, the places that a gap gets so far from, and the words there."""
        places = np.arange(len(starts))
        for distance in range(FAR + 1 if until else NEAR + 1):
            words = self._ledger.word[starts[places] + (length + distance if side == "before" else -1 - distance)]
            yield places[self._can_cue[words]], words[self._can_cue[words]]
            places = places[self._passes[until][words]]

    def _cued(self, effects: Effects, places: Ints, words: Ints, bar: Bar, context: Context) -> Guarded | None:
        """Takes cues one by one, while each gains enough where the others do not reach."""
        ledger, stems = self._ledger, self._ledger.stem[words]
        worth = effects.helps - effects.harms * bar.precision / (1 - bar.precision) - REPEAT * effects.repeats
        covered: Flags = np.zeros(len(worth), bool)
        cues: list[str] = []
        total = 0.0
        for _ in range(_CUES):
            scores = np.bincount(stems, (worth * ~covered)[places], 1)
            own = stems == scores.argmax()
            new = np.zeros(len(worth), bool)
            new[places[own]] = True
            # The cue must also add to what the phrase says alone.
            gain = scores.max() > 0 and gain_of(ledger, effects.where(new & ~covered), bar)
            if not gain or gain < 0.1 * total:
                break
            cues += forms_of(ledger, words[own & effects.right[places]])
            covered |= new
            total += gain
        if not cues:
            return None
        return Guarded(total * _PER_STEP**context.reach, replace(context, cues=tuple(cues)), effects.where(covered))


def forms_of(ledger: Ledger, words: Ints) -> tuple[str, ...]:
    """The pieces of template for these words, leaving out the rarest slips."""
    numbers, counts = np.unique(words, return_counts=True)
    return tuple(sorted(ledger.pieces[number] for number in numbers[counts * 500 > len(words)]))
