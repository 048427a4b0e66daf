"""Patterns for acts that ask, made from those that state, since a corpus has few questions about each slot."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from slotsmith.authoring.induction.ledger import Ledger
from slotsmith.authoring.induction.patterns import Pattern
from slotsmith.authoring.induction.stems import name_words
from slotsmith.corpus.mr import Fact
from slotsmith.rules.endings import alike


def asking_acts(ledger: Ledger) -> tuple[str, ...]:
    """The acts whose MRs mostly ask about a slot."""
    asks = np.zeros(len(ledger.mr), bool)
    asks[ledger.given_row[np.array([not fact.value for fact in ledger.facts], bool)[ledger.given_fact]]] = True
    return tuple(act for act in ledger.pack.acts if 2 * asks[rows := ledger.rows_of((act,))].sum() > rows.sum())


def questions(ledger: Ledger, patterns: list[Pattern]) -> Iterator[Pattern]:
    """A boolean's topic asks about it, or offers both values, where the act does. So does a word of a slot's name."""
    asking, slots = asking_acts(ledger), ledger.pack.slots
    for name, slot in slots.items():
        if slot.type == "boolean":
            topics = [own for own in patterns if own == Pattern(name, "yes", own.phrase)]
            yield from (replace(topic, value="", acts=asking) for topic in topics if asking)
            if acts := _offering_acts(ledger, name):
                yield from (replace(topic, value=value, acts=acts) for topic in topics for value in ("yes", "no"))
    uses = Counter(word for name in slots for word in name_words(name))
    for name, slot in slots.items():
        own = [word for word in name_words(name)[-1:] if asking and uses[word] == 1 and slot.type != "boolean"]
        for word in own:
            forms = [ledger.pieces[n] for n, other in enumerate(ledger.words) if ledger.telling[n] and _near(word, other)]
            if forms:
                yield Pattern(name, "", (tuple(sorted(forms)),), acts=asking, strength="fallback")


def _near(word: str, other: str) -> bool:
    return alike(word, other) and abs(len(word) - len(other)) < 2 and (word in other or other in word)


def _offering_acts(ledger: Ledger, slot: str) -> tuple[str, ...]:
    rows = np.arange(len(ledger.mr))
    yes, no = (ledger.find(rows, ledger.number(Fact(slot, value)))[1] for value in ("yes", "no"))
    within = {act: ledger.rows_of((act,)) for act in ledger.pack.acts}
    return tuple(act for act, own in within.items() if (yes & no & own).sum() > max(1, 0.8 * ((yes | no) & own).sum()))
