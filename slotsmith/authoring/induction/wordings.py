"""Each slot's `say`: the commonest whole predicate in which the corpus states a fact, and that the pack reads back."""

from collections import defaultdict
from collections.abc import Iterator

import regex

from slotsmith.aligner.aligner import Aligner
from slotsmith.aligner.alignment import Alignment
from slotsmith.authoring.fixtures import misstatement
from slotsmith.authoring.induction.clauses import Stretch, from_opener, stretches
from slotsmith.authoring.induction.patterns import Pattern, phrase_of
from slotsmith.authoring.induction.stems import name_words
from slotsmith.corpus.mr import MR, Fact
from slotsmith.rules.pack import Slot

VALUE = "{value}"
ANY = "any"
# How much one sighting counts, by how whole the wording is.
_PREDICATE, _CLAUSE, _ENDING, _BARE = 30, 3, 1, 0.05
_LONGEST_LEAD, _LONGEST_TAIL = 7, 3
_TRIED = 12


class Wordings:
    def __init__(self, aligner: Aligner, alignments: list[Alignment], openers: frozenset[str], asking: tuple[str, ...]) -> None:
        self._aligner, self._asking = aligner, asking
        self._seen: dict[Fact, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        self._shared: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for alignment in alignments:
            wrong = {fact.slot for fact in [*alignment.added, *alignment.wrong]}
            for stretch in stretches(alignment):
                if stretch.fact.slot not in wrong:
                    self._count(stretch, openers)

    def say(self, slot: Slot, values: list[str]) -> tuple[dict[str, str], list[Pattern]]:
        """The entries for a slot and the `values` that MRs give it, and the rules that they need to be read back."""
        ordinary = [value for value in values if value and value not in slot.special]
        entries, needed = {}, []
        if slot.type != "boolean":
            options = [*_ranked(self._shared[slot.name]), VALUE]
            tests = [Fact(slot.name, value) for value in [*slot.examples, *slot.values][:20] or ordinary[:20]]
            entries[ANY] = max(options, key=lambda option: sum(self._reads(fact, option) for fact in tests) > 0.6 * len(tests))
        for value in dict.fromkeys([*slot.values, *slot.special, *slot.examples, *[""] * ("" in values)]):
            fact = Fact(slot.name, value)
            usual = [entries[ANY]] if value and ANY in entries else []
            free = slot.type in ("open", "number") and value in ordinary
            options = [*usual * free, *_ranked(self._seen[fact]), *usual * (value in ordinary)]
            wording = next((option for option in options if self._reads(fact, option)), None)
            if wording is None:
                wording, pattern = self._coined(fact, slot, options)
                needed += [pattern] * bool(pattern.phrase)
            if not usual or wording.replace(VALUE, value) != usual[0].replace(VALUE, value):
                entries[value] = wording
        return entries, needed

    def _coined(self, fact: Fact, slot: Slot, options: list[str]) -> tuple[str, Pattern]:
        """A wording with a rule of its own. It must be long enough to mean nothing else."""
        name = " ".join(name_words(slot.name)) or slot.name
        wording = next((own for own in options if VALUE not in own and len(own.split()) > 2), f"{name} {fact.value}")
        acts = () if fact.value else self._asking
        return wording.strip(), Pattern(slot.name, fact.value, phrase_of(wording), acts=acts, priority=2)

    def _reads(self, fact: Fact, wording: str) -> bool:
        mr = MR((fact,), "" if fact.value else "".join(self._asking[:1]))
        return not misstatement(self._aligner, mr, wording.replace(VALUE, fact.value))

    def _count(self, stretch: Stretch, openers: frozenset[str]) -> None:
        fact = stretch.fact
        literal = stretch.text.casefold() == fact.value.casefold()
        for before, after, weight in _surroundings(stretch, openers):
            if not regex.search(r'[{}"“”\n]', before + stretch.text + after):
                own = _tidy(before + (fact.value if literal else stretch.text) + after, stretch, literal and not before)
                self._seen[fact][own] += weight * (5 if literal else 1)
                if literal and fact.value not in self._aligner.pack.slots[fact.slot].special:
                    self._shared[fact.slot][_tidy(before + VALUE + after, stretch, False)] += weight


def _surroundings(stretch: Stretch, openers: frozenset[str]) -> Iterator[tuple[str, str, float]]:
    """Words to put before and after a mention, and how much they count."""
    yield "", "", _BARE
    if not stretch.fact.value:  # what is asked about is a noun phrase, which may go on for a word
        yield "", "".join(regex.findall(r"^ \w+", stretch.right)), _BARE * 1.5
        return
    (lead, whole), tail = stretch.lead(), stretch.tail()
    if tail is None or len(tail.split()) > _LONGEST_TAIL:
        return
    predicate = from_opener(lead + stretch.text, openers)
    if predicate is not None and len(predicate) >= len(stretch.text):
        lead, weight = predicate[: -len(stretch.text)], _PREDICATE
    else:
        weight = _CLAUSE if whole else _ENDING
    if len(lead.split()) <= _LONGEST_LEAD:
        yield lead.lstrip(), tail.rstrip(), weight


def _tidy(wording: str, stretch: Stretch, starts_with_value: bool) -> str:
    """Without the capital that only opened a sentence."""
    first = wording.split(" ")[0]
    opened = not starts_with_value and first.istitle() and stretch.lead()[1]
    return " ".join((wording[0].lower() + wording[1:] if opened else wording).split())


def _ranked(weights: dict[str, float]) -> list[str]:
    return sorted(weights, key=lambda wording: (-weights[wording], len(wording), wording))[:_TRIED]
