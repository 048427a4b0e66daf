"""One round of mining: the patterns that best explain what a pack still misses or gets wrong.

The best candidate is taken first, and the rest are judged on what is left. So a phrase that only goes with a fact,
because their slots go together, finds that fact explained already.
"""

import heapq
from collections.abc import Iterator, Mapping
from itertools import count

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from slotsmith.authoring.induction import numbers
from slotsmith.authoring.induction.contexts import Contexts, forms_of
from slotsmith.authoring.induction.effects import Effects, effects_of, record
from slotsmith.authoring.induction.evidence import P, Bar, gain_of
from slotsmith.authoring.induction.figures import figure_candidates
from slotsmith.authoring.induction.ledger import Flags, Ints, Ledger
from slotsmith.authoring.induction.patterns import Context, Pattern
from slotsmith.authoring.induction.phrases import Core, Phrases
from slotsmith.authoring.induction.stems import alike
from slotsmith.authoring.induction.survey import declarable
from slotsmith.corpus.mr import Fact, slot_key
from slotsmith.rules.pack import Slot
from slotsmith.rules.tokens import words

PAUSE = "pause"  # the macro at which a long reach ends
_SHORTLIST, _AMBIGUOUS = 80, 10  # phrases tried for each fact: alone, and with a context
_ROWS_PER_SUPPORT = P("RPS", 10000)
_GUARD = Context("after", 0)


class Vocabulary(Struct):
    """What the miner must know of a pack's macros: where each kind of gap stops, and each slot's `figure`."""

    stops: Mapping[str, frozenset[str]]
    figures: Mapping[str, Flags]


class _Candidate(Struct):
    pattern: Pattern
    core: Core
    bar: Bar
    facts: Ints | None = None
    until: str | None = None  # the kind of gap across which to look for a context, if it needs one


class Miner:
    def __init__(self, ledger: Ledger, vocabulary: Vocabulary, lenient: bool = False) -> None:
        self._ledger, self._vocabulary, self._lenient = ledger, vocabulary, lenient
        self._support = 2 + int(len(ledger.mr) // _ROWS_PER_SUPPORT)
        self._phrases = Phrases(ledger, self._support)
        self._contexts = Contexts(ledger, vocabulary.stops)
        self._filler = np.array([word in ledger.pack.fillers or word.lstrip("'") in ledger.pack.fillers or not word[-1].isalnum() for word in ledger.words])

    def mine(self) -> Iterator[Pattern]:
        """Changes the ledger as it goes. A candidate's gain seldom grows, so only the best is worked out again."""
        order = count()
        candidates = [*self._for_facts(), *self._for_figures(), *self._silent()]
        heap = [(-self._bound(candidate), next(order), candidate) for candidate in candidates]
        heapq.heapify(heap)
        while heap:
            *_, candidate = heapq.heappop(heap)
            gain, pattern, effects = self._judge(candidate)
            if gain <= 0:
                continue
            if heap and gain < -heap[0][0] * 0.95:
                heapq.heappush(heap, (-gain, next(order), candidate))
                continue
            record(self._ledger, pattern, effects, candidate.core.length)
            yield pattern if pattern.phrase else replace(pattern, phrase=self._phrase(effects, candidate.core.length))
            if pattern.context:
                heapq.heappush(heap, (-gain, next(order), candidate))

    def _bound(self, candidate: _Candidate) -> float:
        if candidate.until is None:
            return self._judge(candidate)[0]
        return 0.8 * effects_of(self._ledger, candidate.pattern, candidate.core, candidate.facts).helps.sum()

    def _judge(self, candidate: _Candidate) -> tuple[float, Pattern, Effects]:
        ledger, pattern, core = self._ledger, candidate.pattern, candidate.core
        effects = effects_of(ledger, pattern, core, candidate.facts)
        if candidate.until is not None:
            guarded = effects.helps.sum() >= candidate.bar.support and self._contexts.best(effects, core.length, candidate.bar, candidate.until)
            if not guarded:
                return 0, pattern, effects
            return guarded.gain * P("G", 0.8), replace(pattern, context=guarded.context), guarded.effects
        gain = gain_of(ledger, effects, candidate.bar)
        if pattern.value is not None and effects.helps.any() and effects.harms.any() and ledger.pack.slots[pattern.slot].type != "list":
            yielding = replace(pattern, strength="fallback")
            spared = effects_of(ledger, yielding, core, candidate.facts)
            if (other := 0.8 * gain_of(ledger, spared, candidate.bar)) > gain:
                gain, pattern, effects = other, yielding, spared
        return gain * P("LEN", 0.97) ** core.length * (0.8 if pattern.acts else 1), pattern, effects

    def _phrase(self, effects: Effects, length: int) -> tuple[tuple[str, ...], ...]:
        starts = effects.starts[~effects.harms]
        return tuple(forms_of(self._ledger, self._ledger.word[starts + step]) for step in range(length))

    def _for_facts(self) -> Iterator[_Candidate]:
        ledger, phrases = self._ledger, self._phrases
        slots = ledger.pack.slots
        # Either value of a boolean may be negated into the other, so both are looked for where either is wanted.
        truths = [slots[fact.slot].type == "boolean" and fact.value in ("yes", "no") for fact in ledger.facts]
        facts = list(ledger.facts)
        columns = np.array([ledger.number(Fact(f.slot, "yes")) if truth else n for n, (f, truth) in enumerate(zip(facts, truths))])
        columns = np.concatenate([columns, np.arange(len(columns), len(ledger.facts))])
        troubled = np.zeros(ledger.firm.shape, bool)
        faults = np.flatnonzero(ledger.faulty)
        troubled[ledger.row[faults], ledger.slot_at[faults]] = True
        slot_of = np.array([ledger.slots[fact.slot] for fact in ledger.facts])
        met = ledger.met[:-1]
        needy = (met != 1) | troubled[ledger.given_row, slot_of[ledger.given_fact]]
        wanting = np.bincount(columns[ledger.given_fact[needy]], minlength=len(columns))
        # Rare values are not worth a column.
        minable = (wanting >= self._support) | np.array([slots[fact.slot].type != "open" for fact in ledger.facts])
        minable = minable[columns[ledger.given_fact]]
        beside_need = phrases.with_facts(needy & minable, columns)
        beside_met = phrases.with_facts(~needy & minable, columns)
        for number in np.unique(ledger.given_fact[minable]).tolist():
            fact, slot = ledger.facts[number], slots[ledger.facts[number].slot]
            if not wanting[columns[number]] or not _can_state(slot, fact.value):
                continue
            own = ledger.given_fact == number
            unmet = max(int((met[own] == 0).sum()), 1)
            bar = Bar(min(unmet / (len(ledger.mr) - own.sum() + unmet), 0.9), self._support)
            if slot.type == "boolean" and self._lenient and truths[number]:
                bar = replace(bar, precision=0.4)
            hits = beside_need[[columns[number]]].toarray()[0]
            others = beside_met[[columns[number]]].toarray()[0]
            yield from self._shortlisted(fact, slot, bar, hits, phrases.counts - 0.85 * others, ledger.act[ledger.given_row[own]])

    def _shortlisted(self, fact: Fact, slot: Slot, bar: Bar, hits: Ints, trials: Ints, acts: Ints) -> Iterator[_Candidate]:
        ledger, phrases = self._ledger, self._phrases
        special = fact.value in slot.special
        pattern = Pattern(fact.slot, fact.value, (), despite_negation=special and slot.negatable)
        own_acts = tuple(act for act in ledger.pack.acts if slot_key(act) in acts)
        variants = [pattern]
        if (special or not fact.value) and 0 < len(own_acts) < len(ledger.pack.acts):
            variants = [pattern] * special + [replace(pattern, acts=own_acts)]
        named = words(fact.value if slot.type != "boolean" else "") + words(_spaced(slot.name)) * (slot.type == "boolean" or special or not fact.value)
        akin = np.array([len(word) > 2 and any(word[0] == name[0] and _akin(word, name) for name in named) for word in ledger.words]) & ~self._filler
        hidden = bool(slot.placeholder) and not special and bool(fact.value)

        precise = hits * hits / trials
        for number in _top(precise, _SHORTLIST):
            core = phrases.core(number)
            tokens = ledger.word[core.starts[0] : core.starts[0] + core.length]
            if self._filler[tokens].all() and not special and fact.value:
                continue
            if slot.type == "number" and hidden and (core.length > 1 or ledger.words[tokens[0]][0].isdigit()):
                continue
            if hidden and core.length > len(words(fact.value)) + 1:
                continue
            own = replace(bar, support=1, surprise=0) if (akin[tokens]).all() and not hidden else bar
            if hits[number] >= own.support:
                yield from (_Candidate(variant, core, own) for variant in variants)
        if hidden:
            return
        share = np.minimum(hits / trials, 1)
        telling = hits * np.log(np.maximum(share, 1e-9) / (hits.max() / len(ledger.mr) + 1e-9)) * (phrases.lengths <= 2) * (hits >= bar.support)
        for number in _top(telling, _AMBIGUOUS):
            core = phrases.core(number)
            if self._filler[ledger.word[core.starts[0] : core.starts[0] + core.length]].all():
                continue
            guarded = replace(pattern, context=_GUARD)
            yield _Candidate(guarded, core, bar, until="")
            if PAUSE in self._vocabulary.stops and (special or not fact.value):
                yield _Candidate(replace(guarded, priority=1), core, bar, until=PAUSE)

    def _for_figures(self) -> Iterator[_Candidate]:
        ledger = self._ledger
        given = [ledger.facts[number] for number in np.unique(ledger.given_fact)]
        for slot, is_figure in self._vocabulary.figures.items():
            bar = Bar(0.05, 2, surprise=0)
            for shape in numbers.common_shapes(fact.value for fact in given if fact.slot == slot):
                for pattern, core, facts in figure_candidates(ledger, slot, shape, is_figure):
                    yield _Candidate(pattern, core, bar, facts)
                    yield _Candidate(replace(pattern, context=_GUARD), core, bar, facts, until="")

    def _silent(self) -> Iterator[_Candidate]:
        """Phrases in which a rule's words mean something else."""
        ledger, phrases = self._ledger, self._phrases
        hits = phrases.covering(ledger.faulty)
        bar = Bar(0.1, self._support + 1, precision=P("SIL", 0.9))
        for number in _top(hits * hits / phrases.counts * (phrases.lengths > 1) * (phrases.lengths < 4) * (hits >= 0.8 * phrases.counts), _SHORTLIST):
            core = phrases.core(number)
            spans = (core.starts[:, None] + np.arange(core.length)).ravel()
            slot = np.bincount(ledger.slot_at[spans[ledger.faulty[spans]]]).argmax()
            yield _Candidate(Pattern(list(ledger.slots)[slot], None, ()), core, bar)


def _top(scores: Ints, size: int) -> list[int]:
    places = np.flatnonzero(scores > 0)
    return places[np.argsort(-scores[places], kind="stable")[:size]].tolist()


def _can_state(slot: Slot, value: str) -> bool:
    return declarable(value) and (not value or slot.type in ("open", "number", "date") or value in slot.values + slot.special)


def _spaced(name: str) -> str:
    return "".join(f" {letter}" if letter.isupper() else letter for letter in name)


def _akin(word: str, name: str) -> bool:
    return alike(word, name) or (len(word) > 5 and word[:6] == name[:6])
