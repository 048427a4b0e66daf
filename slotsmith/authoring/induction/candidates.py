"""The rules worth trying: for each fact that a pack misses, the phrases that stand where it does."""

from collections.abc import Iterator

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from slotsmith.aligner.placeholders import is_hidden
from slotsmith.authoring.induction import numbers
from slotsmith.authoring.induction.evidence import Bar
from slotsmith.authoring.induction.figures import figure_phrases
from slotsmith.authoring.induction.ledger import Flags, Ints, Ledger
from slotsmith.authoring.induction.patterns import Pattern
from slotsmith.authoring.induction.phrases import Core, Phrases
from slotsmith.authoring.induction.stems import name_words, resembles
from slotsmith.authoring.induction.survey import MOST_VALUES, declarable
from slotsmith.authoring.induction.vocabulary import PAUSE, Vocabulary
from slotsmith.corpus.mr import Fact
from slotsmith.rules.pack import Slot
from slotsmith.rules.tokens import words

_SHORTLIST, _AMBIGUOUS = 60, 10  # phrases tried for each fact: alone, and with a context
_SUPPORT = 0.0004  # the share of a fact's rows that a rule must explain
_TOPICAL = 0.6  # how often a phrase must come with a slot to be taken as naming it
_IMPLIED = 0.9  # the share of an act's MRs that must have an ordinary fact, for a rule to rest on the act
_FEW_MRS = 10  # a fact with fewer distinct MRs can only be judged by its rows
_SURE = 0.75  # the precision asked of a rule with conditions, since there are so many to choose from


class Candidate(Struct):
    """A pattern that may lack its phrase. `weight` says how much its kind is preferred."""

    pattern: Pattern
    core: Core
    bar: Bar
    weight: float = 1
    facts: Ints | None = None  # of each place, where they differ
    until: str | None = None  # if it needs a context, the kind of gap across which to look


class Candidates:
    def __init__(self, ledger: Ledger, vocabulary: Vocabulary, thorough: bool = True) -> None:
        """Unless `thorough`, no phrase starts or ends with a filler: those are for what plain words leave over."""
        self._ledger, self._vocabulary, self._thorough = ledger, vocabulary, thorough
        self._phrases = Phrases(ledger)
        self._surprise = float(np.log(len(self._phrases.lengths) + 1))  # one of so many will look good by luck
        self._met = ledger.met[:-1]

    def all(self) -> list[Candidate]:
        """Those that state a fact."""
        return [*self._for_facts(), *self._for_figures()]

    def _for_facts(self) -> Iterator[Candidate]:
        ledger, phrases, slots = self._ledger, self._phrases, self._ledger.pack.slots
        # Either value of a boolean may be negated into the other, so both are looked for where either is wanted.
        truths = {Fact(name, value) for name in slots if slots[name].type == "boolean" for value in ("yes", "no")}
        numbered = {ledger.number(fact): ledger.number(Fact(fact.slot, "yes")) for fact in sorted(truths)}
        columns = np.array([numbered.get(number, number) for number in range(len(ledger.facts))], np.int64)
        given = columns[ledger.given_fact]

        troubled = np.zeros(ledger.firm.shape, bool)
        troubled[ledger.row[ledger.faulty], ledger.slot_at[ledger.faulty]] = True
        unmet = self._met == 0
        needy = (self._met != 1) | troubled[ledger.given_row, ledger.given_slot]
        wanting = np.bincount(given[needy], minlength=len(columns))[columns]
        minable = wanting > np.array([is_hidden(fact, slots[fact.slot]) for fact in ledger.facts], bool)
        targets = sorted(_top(wanting * minable, MOST_VALUES))
        tables = [
            phrases.with_facts(own & np.isin(given, columns[targets]), columns)
            for own in (unmet, needy & ~unmet, ~needy)
        ]
        for number in targets:
            if _can_state(ledger.facts[number], slots[ledger.facts[number].slot]):
                hits, untidy, idle = (table[[columns[number]]].toarray()[0] for table in tables)
                trials = phrases.counts - 0.85 * (idle + untidy)
                shortlist = _top(hits * hits / trials, _SHORTLIST) + _top(
                    untidy * untidy / phrases.counts, _SHORTLIST // 3
                )
                lift = np.log(np.maximum(hits / trials * len(ledger.mr) / max(hits.max(initial=0), 1), 1))
                yield from self._for_fact(number, shortlist, _top(hits * lift * (phrases.lengths <= 2), _AMBIGUOUS))

    def _for_figures(self) -> Iterator[Candidate]:
        ledger = self._ledger
        given, bar = ledger.given(), Bar(0.05, 2, 0)
        for slot in (name for name, own in ledger.pack.slots.items() if own.type == "number"):
            values = [fact.value for fact in given if fact.slot == slot]
            is_figure = self._vocabulary.figure(values).among(ledger.words)
            for shape in numbers.common_shapes(values):
                for phrase, core, facts in figure_phrases(ledger, slot, shape, is_figure):
                    # A placeholder stands for the unit too, so the match must take it in.
                    pattern, weight = Pattern(slot, shape, phrase), 10.0 ** (len(phrase) - 1)
                    yield Candidate(pattern, core, bar, weight, facts)
                    sure = replace(bar, precision=_SURE, surprise=self._surprise / 2)
                    yield Candidate(pattern, core, sure, 0.8 * weight, facts, until="")

    def silent(self) -> Iterator[Candidate]:
        """Phrases in which a rule's words mean something else."""
        ledger, phrases = self._ledger, self._phrases
        # A boolean with the wrong value needs the right one, not silence.
        booleans = np.array([slot.type == "boolean" for slot in ledger.pack.slots.values()])
        faulty = ledger.faulty & ~(booleans[ledger.slot_at] & ledger.has_slot[ledger.row, ledger.slot_at])
        hits = phrases.covering(faulty)
        bar = Bar(0.1, 3 + _SUPPORT * len(ledger.mr) / 10, self._surprise, precision=0.9)
        eligible = (phrases.lengths > 1) & (phrases.lengths < 4) & (hits >= 0.8 * phrases.counts)
        for core in map(phrases.core, _top(hits * eligible, _SHORTLIST)):
            spans = (core.starts[:, None] + np.arange(core.length)).ravel()
            slot = list(ledger.slots)[np.bincount(ledger.slot_at[spans[faulty[spans]]]).argmax()]
            yield Candidate(Pattern(slot, None, ()), core, bar, self._weight(core))

    def _for_fact(self, number: int, shortlist: list[int], ambiguous: list[int]) -> Iterator[Candidate]:
        """Phrases to try alone, and those to try with a context."""
        ledger, phrases = self._ledger, self._phrases
        fact, slot = ledger.facts[number], ledger.pack.slots[ledger.facts[number].slot]
        special, hidden = fact.value in slot.special, is_hidden(fact, slot)
        plain = Pattern(fact.slot, fact.value, (), despite_negation=special and slot.negatable)
        variants = [
            # An act alone makes a topic special only where the text gives it no value.
            (replace(plain, acts=acts, strength="fallback" if acts and special else "normal"), self._bar(number, acts))
            for acts in self._acts_for(number, special)
        ]
        akin, column, uses = self._akin(fact, slot), ledger.slots[slot.name], (ledger.given_fact == number).sum()

        def fits(core: Core) -> bool:
            tokens = ledger.word[core.starts[0] : core.starts[0] + core.length]
            if (slot.type == "number" or special) and any(ledger.words[token][0].isdigit() for token in tokens):
                return False
            if (special or not fact.value) and ledger.has_slot[ledger.row[core.starts], column].mean() < _TOPICAL:
                return False
            if (ledger.begin[core.starts] == core.starts).mean() > 0.5 > (
                ledger.slot_at[core.starts] >= 0
            ).mean() and core.length == 1:
                return False  # a cue of negation
            telling = ledger.telling[tokens].any() if self._thorough else ledger.telling[tokens[[0, -1]]].all()
            return bool(telling) and not (hidden and core.length > len(words(fact.value)))

        for core in filter(fits, map(phrases.core, dict.fromkeys(shortlist))):
            named = not hidden and akin[ledger.word[core.starts[0] : core.starts[0] + core.length]].all()
            # Under an act that implies a fact any word would do, so it must be the word of the fact's other rows too.
            usual = special or not fact.value or ledger.find(ledger.row[core.starts], number)[1].sum() > 0.8 * uses
            for pattern, bar in variants if usual else variants[:1]:
                # A phrase that resembles the fact's own name needs little evidence.
                own = replace(bar, support=bar.support // 2, surprise=0) if named else bar
                yield Candidate(pattern, core, own, self._weight(core) * 0.9 ** bool(pattern.acts) * 1.2**named)

        for core in filter(fits, map(phrases.core, ambiguous if variants and not hidden else [])):
            pattern, bar = variants[0]
            yield Candidate(pattern, core, replace(bar, precision=_SURE), 0.8 * self._weight(core), until="")
            if special and PAUSE in self._vocabulary.stops:
                # One cue serves a list ("don't care about size, price or colour"), whatever its items say alone.
                yield Candidate(replace(pattern, priority=1), core, bar, 2 * self._weight(core), until=PAUSE)

    def _acts_for(self, number: int, special: bool) -> list[tuple[str, ...]]:
        """The sets of dialogue acts to which a rule for a fact may be confined; the empty one is no bound."""
        ledger = self._ledger
        if not ledger.facts[number].value:
            return [ledger.asking] if self._thorough else []  # first see what `questions` make of it
        own = ledger.given_fact == number
        has_it = np.bincount(ledger.given_row[own], minlength=len(ledger.mr)) > 0
        share = 0 if special else _IMPLIED
        usual = tuple(
            act for act in ledger.pack.acts if has_it[rows := ledger.rows_of((act,))].sum() > share * rows.sum()
        )
        rare = 0 < ledger.rows_of(usual).mean() < 0.5
        return [(), usual] if usual and rare else [()]

    def _bar(self, number: int, acts: tuple[str, ...]) -> Bar:
        ledger = self._ledger
        rows = ledger.rows_of(acts)
        own = (ledger.given_fact == number) & rows[ledger.given_row]
        unmet = max(int((self._met[own] == 0).sum()), 1)
        asked = not ledger.facts[number].value
        chance = min(unmet / (rows.sum() - own.sum() + unmet), 0.9)
        few = len(np.unique(ledger.mr[ledger.given_row[own]])) < _FEW_MRS
        return Bar(chance, 2 + _SUPPORT * own.sum(), self._surprise / (1 + asked), by_row=asked or few)

    def _akin(self, fact: Fact, slot: Slot) -> Flags:
        by_slot = slot.type == "boolean" or not fact.value or fact.value in slot.special
        names = name_words(slot.name if by_slot else fact.value)
        return np.array([any(resembles(word, name) for name in names) for word in self._ledger.words], bool)

    def _weight(self, core: Core) -> float:
        """Short phrases generalise, and one should not start or end with a filler."""
        ends = self._ledger.word[[core.starts[0], core.starts[0] + core.length - 1]]
        letters = min(len(self._ledger.words[ends[0]]), 6)  # in any language, the shortest words say least
        return float(0.97**core.length * 1.004**letters * 0.7 ** (~self._ledger.telling[ends]).sum())


def _top(scores: NDArray[np.float64] | Ints, size: int) -> list[int]:
    places = np.flatnonzero(scores > 0)
    best: list[int] = places[np.argsort(-scores[places], kind="stable")[:size]].tolist()
    return best


def _can_state(fact: Fact, slot: Slot) -> bool:
    free = not fact.value or slot.type in ("open", "number", "date")
    return declarable(fact.value) and (free or fact.value in slot.values + slot.special)
