"""Comparing what a text states with its MR, under a profile's conventions."""

from msgspec import Struct

from slotsmith.aligner.expected import Expected
from slotsmith.aligner.readings import Reading
from slotsmith.corpus.mr import Fact
from slotsmith.rules.pack import Pack, Slot
from slotsmith.rules.schema import Profile


class Wrong(Struct, frozen=True, gc=False):
    """A fact of the MR, and the value that the text gives in its place; None where the text denies it."""

    slot: str
    value: str
    said: str | None


class Verdict(Struct, gc=False):
    missing: list[Fact]
    added: list[Fact]
    wrong: list[Wrong]
    repeated: list[Fact]


def judge(readings: list[Reading], expected: Expected, pack: Pack, profile: Profile) -> Verdict:
    met: dict[Fact, None] = {}
    added: list[Fact] = []
    repeated, denied, weak = [], [], []
    satisfies = expected.satisfies
    for reading in readings:
        fact = reading.fact
        if fact.slot in profile.left_out or fact.slot in profile.opposite_only:
            continue
        given = satisfies.get(fact)
        if reading.denied:
            denied.append(given)
        elif reading.rule.strength == "weak" and not _counts(reading, readings, profile):
            weak.append(given)
        elif given is None:
            added.append(fact)
        elif given in met:
            repeated.append(given)
        else:
            met[given] = None
    if weak and profile.weak == "ignored":
        met |= dict.fromkeys(filter(None, weak))

    missing, wrong = [], []
    if added:
        added = _distinct(added, pack)
    if denied or len(met) < len(expected.counted):
        for fact in expected.counted:
            if fact not in met and (other := next((o for o in added if o.slot == fact.slot), None)):
                added.remove(other)
                wrong.append(Wrong(fact.slot, fact.value, other.value))
            elif fact in denied:
                wrong.append(Wrong(fact.slot, fact.value, None))
            elif fact not in met:
                missing.append(fact)
    for slot in profile.opposite_only:
        wrong += _opposed(pack.slots[slot], readings, expected)
    if repeated:
        repeated = _past_the_mr(repeated, expected)
        if profile.repeats == "added":
            added += repeated
    return Verdict(missing, added, wrong, repeated)


def _counts(weak: Reading, readings: list[Reading], profile: Profile) -> bool:
    if profile.weak != "fallback":
        return profile.weak == "counted"
    return not any(
        other.fact.slot == weak.fact.slot and other.rule.strength != "weak" and not other.denied for other in readings
    )


def _distinct(facts: list[Fact], pack: Pack) -> list[Fact]:
    """One addition for each fact, however often and in whichever equivalent form it is said."""
    if len(facts) == 1:
        return facts
    first: dict[tuple[str, str], Fact] = {}
    for fact in facts:
        value = next((group[0] for group in pack.slots[fact.slot].same if fact.value in group), fact.value)
        first.setdefault((fact.slot, value), fact)
    return list(first.values())


def _past_the_mr(repeated: list[Fact], expected: Expected) -> list[Fact]:
    """A fact that the MR holds twice may be said twice."""
    seen = set()
    for item in expected.given:
        if item.fact in seen and item.fact in repeated:
            repeated.remove(item.fact)
        seen.add(item.fact)
    return repeated


def _opposed(slot: Slot, readings: list[Reading], expected: Expected) -> list[Wrong]:
    """The slot's facts whose side of the scale the text contradicts and nowhere supports."""

    def side(value: str) -> int:
        if value not in slot.values:
            return 0
        step = slot.values.index(value) - slot.values.index(slot.neutral)
        return (step > 0) - (step < 0)

    wrong = []
    own = [reading for reading in readings if reading.fact.slot == slot.name]
    for fact in (item.fact for item in expected.given if own and item.fact.slot == slot.name):
        agreement = [side(fact.value) * side(reading.fact.value) * (-1 if reading.denied else 1) for reading in own]
        if -1 in agreement and 1 not in agreement:
            against = own[agreement.index(-1)]
            wrong.append(Wrong(fact.slot, fact.value, None if against.denied else against.fact.value))
    return wrong
