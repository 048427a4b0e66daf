"""From the literal values of the slots to a pack's patterns, in rounds of mining and pruning."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from slotsmith.authoring.induction import numbers
from slotsmith.authoring.induction.candidates import Candidates
from slotsmith.authoring.induction.draft import Draft, pattern_number
from slotsmith.authoring.induction.equivalents import equivalents
from slotsmith.authoring.induction.figures import bare_phrase
from slotsmith.authoring.induction.ledger import Example, Ledger
from slotsmith.authoring.induction.miner import mine
from slotsmith.authoring.induction.negation import as_topic, fit_negation
from slotsmith.authoring.induction.patterns import Pattern, phrase_of
from slotsmith.authoring.induction.pruning import pruned
from slotsmith.authoring.induction.questions import asking_acts, questions
from slotsmith.authoring.induction.typos import typos_of
from slotsmith.authoring.induction.vocabulary import Vocabulary
from slotsmith.corpus.chunks import progress

# Common phrases show in a sample, so only the last rounds read many rows.
_PILOT = 6_000
_ROUNDS = (6_000, 6_000, 15_000, 45_000)
MOST_ROWS = _ROUNDS[-1]


def learn(draft: Draft, examples: Sequence[Example], vocabulary: Vocabulary) -> Draft:
    """`examples` are in random order."""
    draft = _seeded(_piloted(draft, examples[:_PILOT], vocabulary), examples[:_PILOT])
    seeds, read = len(draft.patterns), _PILOT
    for number, rows in enumerate(progress(_ROUNDS, "Mining")):
        if number:
            draft.patterns = pruned(Ledger(draft.aligner(), examples[:read]), draft.patterns, seeds)
        ledger, read = Ledger(draft.aligner(), examples[:rows]), rows
        candidates = Candidates(ledger, vocabulary)
        # Silence comes last, for what no better rule has mended.
        tried = [*candidates.for_facts(), *candidates.for_figures(), *(candidates.silent() if rows == MOST_ROWS else ())]
        draft.patterns = list(dict.fromkeys([*draft.patterns, *mine(ledger, vocabulary, tried)]))
        if not number:
            made = [pattern for pattern in questions(ledger, draft.patterns) if pattern not in draft.patterns]
            draft.patterns[:0], seeds = made, seeds + len(made)
    ledger = Ledger(draft.aligner(), examples[:read])
    draft.patterns = pruned(ledger, draft.patterns, seeds)
    draft.patterns += _last_resorts(draft, ledger)
    draft.settings.typos, draft.settings.not_typos = typos_of(ledger)
    return draft


def _piloted(draft: Draft, examples: Sequence[Example], vocabulary: Vocabulary) -> Draft:
    """A first, rough pack shows which values are equivalent and how negation works. Its patterns are thrown away."""
    pilot = _seeded(draft, examples)
    ledger = Ledger(pilot.aligner(), examples)
    candidates = Candidates(ledger, vocabulary)
    topics = (as_topic(ledger, candidate) for candidate in [*candidates.for_facts(), *candidates.for_figures()])
    pilot.patterns += mine(ledger, vocabulary, filter(None, topics))
    for name, groups in equivalents(Ledger(pilot.aligner(), examples)).items():
        pilot.slots[name].same = groups
    return replace(fit_negation(pilot, examples, vocabulary), patterns=[])


def _literals(draft: Draft) -> list[Pattern]:
    closed = [slot for slot in draft.slots.values() if slot.type in ("enum", "list")]
    return [Pattern(slot.slot, value, phrase) for slot in closed for value in slot.values if (phrase := phrase_of(value))]


def _seeded(draft: Draft, examples: Sequence[Example]) -> Draft:
    """A value's own words state it, unless the corpus shows otherwise or, in another language, never has them."""
    literals = _literals(draft)
    ledger = Ledger(replace(draft, patterns=literals).aligner(), examples)
    asking = asking_acts(ledger)
    asks = ledger.rows_of(asking) & bool(asking)  # a question may list the values to choose from
    right, faulty = Counter[int | None](), Counter[int | None]()
    for mention in ledger.mentions:
        if not asks[mention.row] and not mention.cue:
            (right if mention.right else faulty)[pattern_number(mention.rule.id)] += 1
    copied = {literals[number].slot for number in right if number is not None}
    sure = [own for n, own in enumerate(literals) if own.slot in copied and faulty[n] <= 1 + right[n] / 4]
    return replace(draft, patterns=sure)


def _last_resorts(draft: Draft, ledger: Ledger) -> list[Pattern]:
    """Words that often come without their fact may still satisfy it, and so may a number with nothing around it."""
    sure = {(pattern.slot, pattern.phrase) for pattern in draft.patterns if not (pattern.context or pattern.acts)}
    taken = {form for pattern in draft.patterns if not (pattern.context or pattern.acts) for forms in pattern.phrase[:1] if len(pattern.phrase) == 1 for form in forms}
    shared = Counter(pattern.phrase for pattern in _literals(draft))
    telling = {ledger.pieces[number] for number, word in enumerate(ledger.words) if ledger.telling[number] and len(word) > 2}
    resorts = [
        replace(pattern, strength="weak")
        for pattern in _literals(draft)
        if len(pattern.phrase) == shared[pattern.phrase] == 1 and pattern.phrase[0][0] in telling - taken
    ]
    for name, slot in draft.slots.items():
        values = [fact.value for fact in ledger.facts if fact.slot == name] if slot.type == "number" else []
        given = {ledger.facts[number].value for number in set(ledger.given_fact.tolist())}.intersection(values)
        for shape in numbers.common_shapes(given) or list(filter(None, map(numbers.shape_of, sorted(given)[:1]))):
            if (name, bare_phrase(shape)) not in sure:
                resorts.append(Pattern(name, shape, bare_phrase(shape), strength="hint"))
    return resorts
