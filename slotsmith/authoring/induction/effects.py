"""What a new rule would do at each place where it matches, worked out without running the aligner."""

import numpy as np
from msgspec import Struct

from slotsmith.authoring.induction.ledger import NO_FACT, Flags, Ints, Ledger, rank_of
from slotsmith.authoring.induction.patterns import Pattern
from slotsmith.authoring.induction.phrases import Core
from slotsmith.corpus.mr import Fact, slot_key

_OPPOSITE = {"yes": "no", "no": "yes"}
_NEARBY = 2  # tokens within which another mention of a fact is part of the same wording


class Effects(Struct):
    """An array over the places where the rule would win its span."""

    starts: Ints
    facts: Ints
    right: Flags  # it states a fact of the MR
    helps: Flags  # and the row needed that, or it takes the place of an error
    harms: Flags  # it states another fact, or takes the place of a right one
    tidies: Flags  # it joins two mentions of one fact
    repeats: Flags  # the fact is stated elsewhere in the text

    def where(self, chosen: Flags) -> "Effects":
        return Effects(*(getattr(self, name)[chosen] for name in self.__struct_fields__))


def effects_of(ledger: Ledger, pattern: Pattern, core: Core, facts: Ints | None = None) -> Effects:
    """`facts` gives each place its own fact, as a captured number does. A context counts only towards the rank."""
    starts, length = core.starts, core.length
    rank = rank_of(pattern.priority, length, bool(pattern.context or pattern.acts))
    free = np.isin(ledger.act[ledger.row[starts]], list(map(slot_key, pattern.acts))) if pattern.acts else starts >= 0
    for step in range(length):
        rival = ledger.rank[starts + step]
        free &= (rival < rank) | ((rival == rank) & (ledger.begin[starts + step] >= starts))
    starts = starts[free]
    rows, slot = ledger.row[starts], ledger.slots[pattern.slot]
    facts = _facts(ledger, pattern, starts, length) if facts is None else facts[free]

    tied = (ledger.begin[starts] == starts) & (ledger.rank[starts] == rank)
    errors, losses, same, own = (np.zeros(len(starts), np.int64) for _ in range(4))
    last = np.full(len(starts), -1)
    for step in range(length):
        span = ledger.begin[starts + step]
        ousted = (span != last) & (span >= 0) & ~tied
        errors += ousted & ledger.faulty[span]
        losses += ousted & (ledger.states[span] != NO_FACT) & (ledger.states[span] != facts)
        same += ousted & (ledger.states[span] == facts) & (facts != NO_FACT)
        own += ousted & (ledger.slot_at[span] == slot)
        last = span

    place, given = ledger.find(rows, facts)
    right = given & (facts != NO_FACT)
    speaks = (facts != NO_FACT) & ~(tied & (ledger.slot_at[starts] == slot) & (ledger.states[starts] == facts))
    if pattern.strength == "fallback":
        speaks &= ledger.firm[rows, slot] <= own
    met = right & (ledger.met[place] > 0)
    harms = (speaks & ~right) | (losses > 0)
    helps = ~harms & ((speaks & right & ~met) | (errors > 0))
    beside = np.zeros(len(starts), bool)
    for step in [*range(-_NEARBY, 0), *range(length, length + _NEARBY)]:
        beside |= ledger.states[ledger.begin[np.clip(starts + step, 0, len(ledger.word) - 1)]] == facts
    return Effects(starts, facts, right & speaks, helps, harms, ~harms & (same > 1), met & (same == 0) & ~beside)


def record(ledger: Ledger, pattern: Pattern, effects: Effects, length: int) -> None:
    """Take a rule's effects into the ledger, so that later rules are judged on what is left."""
    starts = effects.starts
    rank = rank_of(pattern.priority, length, bool(pattern.context or pattern.acts))
    for step in range(length):
        spans = ledger.begin[starts + step]
        spans = spans[(spans >= 0) & (ledger.rank[starts + step] < rank)]
        ledger.states[spans], ledger.faulty[spans], ledger.slot_at[spans] = NO_FACT, False, -1
    for step in range(length):
        ledger.rank[starts + step], ledger.begin[starts + step] = rank, starts
    if pattern.value is not None:
        slots, firm = np.full(len(starts), ledger.slots[pattern.slot]), np.full(len(starts), pattern.strength == "normal")
        faulty = effects.harms & ~effects.right
        ledger.record(ledger.row[starts], starts, effects.facts, slots, effects.right, faulty, firm)


def _facts(ledger: Ledger, pattern: Pattern, starts: Ints, length: int) -> Ints:
    """The fact stated at each place, once negation has flipped or denied it."""
    if pattern.value is None:
        return np.full(len(starts), NO_FACT)
    slot, fact = ledger.pack.slots[pattern.slot], ledger.number(Fact(pattern.slot, pattern.value))
    if not slot.negatable or not pattern.value or pattern.despite_negation:
        return np.full(len(starts), fact)
    behind = ledger.flipped_back[starts + length]
    if slot.type == "boolean" and pattern.value in _OPPOSITE:
        return np.where(ledger.flipped[starts] | behind, ledger.number(Fact(slot.name, _OPPOSITE[pattern.value])), fact)
    return np.where(ledger.denied[starts] | behind, NO_FACT, fact)
