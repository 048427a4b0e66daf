"""Whether a rule's effects are good enough, and by how much."""

from math import log

import numpy as np
from msgspec import Struct

from slotsmith.authoring.induction.effects import Effects
from slotsmith.authoring.induction.ledger import Ledger

import os
P = lambda k, d: float(os.environ.get(k, d))
PRECISION = P("PREC", 0.6)
HARM = P("HARM", 1.0)
REPEAT = P("REPEAT", 0.15)
TIDY = 0.1
SURPRISE = P("SURPRISE", 12)


class Bar(Struct, frozen=True):
    """`chance` is how often a rule for the fact would help if it fired anywhere. A rule needs `support` distinct MRs."""

    chance: float
    support: int
    precision: float = PRECISION
    surprise: float = SURPRISE


def gain_of(ledger: Ledger, effects: Effects, bar: Bar) -> float:
    """About the number of errors saved, or 0 if that may be luck."""
    helps, harms, tidies = int(effects.helps.sum()), int(effects.harms.sum()), int(effects.tidies.sum())
    worth = helps + TIDY * tidies
    gain = worth - HARM * harms * (1 - bar.precision) / bar.precision / (1 - bar.chance) - REPEAT * int(effects.repeats.sum())
    if gain <= 0:
        return 0
    support = len(np.unique(ledger.mr[ledger.row[effects.starts[effects.helps]]])) + TIDY * tidies
    surprise = support * log(worth / (worth + harms) / bar.chance)
    return gain if support >= bar.support and surprise >= bar.surprise else 0
