"""Proposing additions to an existing pack, and writing the accepted ones into it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

from msgspec import Struct

from slotsmith.aligner.aligner import Aligner
from slotsmith.authoring.induction import numbers
from slotsmith.authoring.induction.candidates import Candidates
from slotsmith.authoring.induction.draft import Draft, rule_ids
from slotsmith.authoring.induction.examples import examples_of
from slotsmith.authoring.induction.folding import rule_of
from slotsmith.authoring.induction.learning import MOST_ROWS
from slotsmith.authoring.induction.ledger import Example, Ledger
from slotsmith.authoring.induction.miner import mine
from slotsmith.authoring.induction.patterns import Pattern
from slotsmith.authoring.induction.proofs import gather_evidence, prove
from slotsmith.authoring.induction.vocabulary import Vocabulary
from slotsmith.corpus.rows import Row
from slotsmith.corpus.source import StrPath
from slotsmith.rules.locate import locate
from slotsmith.rules.schema import Fixture, PackSpec, RuleSpec, SlotSpec

_EXAMPLES = 3


class Suggestion(Struct, frozen=True, omit_defaults=True):
    """`gained` counts the rows that come closer to their MR, and `lost` those that move away from it."""

    slot: str
    rule: RuleSpec
    gained: int
    lost: int
    examples: list[tuple[str, str]]
    fixture: Fixture
    macros: dict[str, str] = {}


def suggest(pack: str | Path, rows: StrPath | Iterable[Row]) -> list[Suggestion]:
    """The best first. The aligner itself counts the rows, with all the suggestions in place."""
    aligner, vocabulary = Aligner(pack), Vocabulary(pack)
    examples = examples_of(rows, aligner)
    if len(examples) > MOST_ROWS:
        examples = Random(0).sample(examples, MOST_ROWS)
    ledger = Ledger(aligner, examples)
    errors, candidates = ledger.errors(), Candidates(ledger, vocabulary)
    patterns = list(dict.fromkeys(mine(ledger, vocabulary, [*candidates.all(), *candidates.silent()])))
    slots = {name: SlotSpec(name) for name in aligner.pack.slots if any(own.slot == name for own in patterns)}
    for name, slot in slots.items():
        values = [fact.value for fact in ledger.given() if fact.slot == name]
        if any(own.slot == name and numbers.HOLE in (own.value or "") for own in patterns):
            slot.macros = {numbers.MACRO: vocabulary.figure(values).template} if not vocabulary.has_figure(name) else {}
    trial = Draft(PackSpec(extends=[str(locate(pack).resolve())]), slots, patterns).aligner() if patterns else aligner
    found = _measured(trial, examples, errors, patterns, slots)
    return sorted(found, key=lambda suggestion: suggestion.lost - suggestion.gained)


def _measured(
    trial: Aligner, examples: Sequence[Example], before: Counter[int], patterns: list[Pattern], slots: dict[str, SlotSpec]
) -> Iterable[Suggestion]:
    after, evidence = Ledger(trial, examples).errors(), gather_evidence(trial, examples)
    for name, slot in slots.items():
        own = [pattern for pattern in patterns if pattern.slot == name]
        for pattern, rule_id in zip(own, rule_ids(trial.pack, name, len(own)), strict=True):
            rule, rows = rule_of(pattern), evidence[rule_id].rows
            gained = [row for row in rows if after[row] < before[row]]
            lost = sum(after[row] > before[row] for row in rows)
            if len(gained) > lost and (fixture := prove(trial, examples, evidence[rule_id], name, rule_id, rule)):
                shown = [examples[row] for row in sorted(gained, key=lambda row: len(examples[row][1]))[:_EXAMPLES]]
                macros = slot.macros if numbers.HOLE in (rule.value or "") else {}
                yield Suggestion(name, rule, len(gained), lost, [(str(mr), text) for mr, text in shown], fixture, macros)
