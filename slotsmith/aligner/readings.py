"""Giving each winning match its value. The MR only chooses among readings that a rule allows."""

import re

from msgspec import Struct

from slotsmith.aligner.expected import Expected
from slotsmith.aligner.negation import Span, negated_spans
from slotsmith.aligner.overlaps import Winner
from slotsmith.aligner.passage import Passage
from slotsmith.corpus.mr import Fact
from slotsmith.rules.automaton import Automaton
from slotsmith.rules.pack import CAPTURE, Pack, Rule
from slotsmith.rules.tokens import value_key, words

_FLIPPED = {"yes": "no", "no": "yes"}
_YIELDING = ("fallback", "hint")


class Reading(Struct, gc=False):
    """A mention in terms of tokens."""

    start: int
    end: int
    rule: Rule
    fact: Fact
    cue: Span | None = None
    denied: bool = False


def read(
    winners: list[Winner], passage: Passage, expected: Expected, pack: Pack, automaton: Automaton
) -> list[Reading]:
    readings: list[Reading] = []
    has_cue = has_yielding = False
    for start, end, rule in winners:
        if rule.slot:
            fact = rule.fact or _fact(rule, start, end, passage, expected, pack, automaton)
            if not readings or readings[-1].start != start or readings[-1].fact != fact:
                readings.append(Reading(start, end, rule, fact))
            has_yielding |= rule.strength in _YIELDING
        elif rule.negates:
            has_cue = True
    if has_cue:
        _negate(readings, negated_spans(winners, pack, automaton, passage.symbols), expected, pack)
    return _without_outranked(readings, expected, pack) if has_yielding else readings


def _fact(
    rule: Rule, start: int, end: int, passage: Passage, expected: Expected, pack: Pack, automaton: Automaton
) -> Fact:
    name = passage.tokens[start].name
    if not rule.values and name and end - start == 1:
        return Fact(rule.slot, name.value)
    if not rule.values:
        known = pack.slots[rule.slot].known.get("".join([token.meant for token in passage.tokens[start:end]]))
        return Fact(rule.slot, known or _usual_spelling(rule.slot, passage.excerpt(start, end), expected, pack))
    if not rule.captures:
        return _choose(rule.slot, rule.values, expected)

    def captured(macro: re.Match[str]) -> str:
        for first in range(start, end):
            ends = automaton.ends(rule.captures[macro[1]], passage.symbols, first)
            if last := max((last for last in ends if first < last <= end), default=0):
                text = passage.excerpt(first, last)
                return pack.spellings.get("".join(words(text)), text)
        return ""

    values = [CAPTURE.sub(captured, value) for value in rule.values]
    return _choose(rule.slot, tuple(_usual_spelling(rule.slot, value, expected, pack) for value in values), expected)


def _usual_spelling(slot: str, value: str, expected: Expected, pack: Pack) -> str:
    key = value_key(value, pack.spellings)
    for item in expected.given:
        if item.fact.slot == slot and (item.key == key or (item.sought and _shortens(value, item.fact.value))):
            return item.fact.value
    return pack.slots[slot].known.get(key, value)


def _shortens(short: str, name: str) -> bool:
    """Raja Cuisine is Raja Indian Cuisine: a name may lose its middle."""
    have, whole = words(short), words(name)
    return have[:1] == whole[:1] and set(have) <= set(whole) and have[-1:] == whole[-1:]


def _choose(slot: str, values: tuple[str, ...], expected: Expected) -> Fact:
    for value in values:
        if (fact := Fact(slot, value)) in expected.satisfies:
            return fact
    return Fact(slot, values[0])


def _negate(readings: list[Reading], cues: dict[int, Span], expected: Expected, pack: Pack) -> None:
    for reading in readings:
        if reading.fact.value:
            reading.cue = cues.get(reading.start)
    # "Not expensive" gives a price only where the text gives none outright.
    outright = {reading.fact.slot for reading in readings if not reading.cue and reading.rule.strength == "normal"}
    for reading in readings:
        if reading.cue:
            slot, value = reading.fact.slot, reading.fact.value
            if reading.rule.negated and slot not in outright:
                reading.fact = _choose(slot, reading.rule.negated, expected)
            elif pack.slots[slot].type == "boolean" and value in _FLIPPED:
                reading.fact = Fact(slot, _FLIPPED[value])
            else:
                reading.denied = True


def _without_outranked(readings: list[Reading], expected: Expected, pack: Pack) -> list[Reading]:
    """Fallbacks give way to normal mentions of their slot; hints give way to both, and need the MR's backing."""

    def topic(fact: Fact) -> Fact | str:
        return fact if pack.slots[fact.slot].type == "list" else fact.slot  # a list's items do not compete

    stated = {(topic(reading.fact), reading.rule.strength) for reading in readings if not reading.denied}

    def stays(reading: Reading) -> bool:
        own = topic(reading.fact)
        if (own, "normal") in stated:
            return False
        backed = not reading.denied and (own, "fallback") not in stated and reading.fact in expected.satisfies
        return backed or reading.rule.strength == "fallback"

    return [reading for reading in readings if reading.rule.strength not in _YIELDING or stays(reading)]
