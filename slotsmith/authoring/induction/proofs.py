"""Each rule's evidence, and a fixture for it cut from the corpus."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import regex
from msgspec import Struct

from slotsmith.aligner.aligner import Aligner
from slotsmith.aligner.alignment import Mention
from slotsmith.aligner.explain import explain
from slotsmith.aligner.overlaps import find_winners
from slotsmith.authoring.fixtures import say
from slotsmith.authoring.induction.language import conventions
from slotsmith.authoring.induction.ledger import Example
from slotsmith.corpus.errors import InputError
from slotsmith.corpus.mr import MR, Fact, parse_mr
from slotsmith.rules.patterns import expand
from slotsmith.rules.schema import Fixture, PatternSpec, RuleSpec

_KEPT = 40  # sightings from which to choose a fixture
_MARGINS = (4, 11)  # words on each side of the match


class Sighting(Struct, frozen=True):
    row: int
    start: int
    end: int


class Evidence(Struct):
    """The rows in which a rule speaks, and in how many of them the MR bears it out."""

    rows: list[int] = []
    agreed: int = 0
    sightings: list[Sighting] = []  # by token; those that the MR bears out
    others: list[Sighting] = []


def gather_evidence(aligner: Aligner, examples: Sequence[Example]) -> dict[str, Evidence]:
    found: dict[str, Evidence] = defaultdict(Evidence)
    for row, (mr, text) in enumerate(examples):
        expected, passage, readings = aligner.read(mr, text)
        spoken = {reading.rule.id: reading for reading in readings if not reading.rule.implicit}
        winners = find_winners(aligner.reader.automaton, passage.tokens, expected.act)
        for rule, start, end in {rule.id: (rule, start, end) for start, end, rule in winners}.values():
            if reading := spoken.get(rule.id):
                start, end = reading.start, reading.end
            elif rule.slot or rule.implicit:
                continue
            own, agrees = found[rule.id], not reading or (reading.fact in expected.satisfies) != reading.denied
            own.rows.append(row)
            own.agreed += agrees
            kept = own.sightings if agrees and not (reading and reading.denied) else own.others
            if len(kept) < _KEPT:
                kept.append(Sighting(row, start, end))
    return found


def note_on(rule: RuleSpec, evidence: Evidence) -> str:
    count = len(evidence.rows)
    rows = f"{count:,} row{'s' * (count != 1)}"
    if not evidence.rows:
        return "Not seen in the corpus."
    return f"{rows}." if rule.silent else f"{rows}; the MR agrees in {evidence.agreed / count:.0%}."


def _fixture(
    aligner: Aligner, slot: str, rule: str, spec: PatternSpec, cases: Iterable[Example], strict: bool
) -> Fixture | None:
    """The first of `cases` in which the rule wins. It has an MR only if it needs one.

    If `strict`, the case's MR must bear out all that the fixture finds.
    """
    for mr, text in cases:
        own = tuple(fact for fact in mr.facts if slot in ("", aligner.expected[MR((fact,))].facts[0].slot))
        for given in dict.fromkeys([None, MR((), mr.act) if spec.acts else None, MR(own, mr.act), mr]):
            if given and not _survives(given):
                continue
            explanation = explain(aligner, given, text)
            mentions = [mention for mention in explanation.alignment.mentions if slot in ("", mention.slot)]
            speaks = not slot or getattr(spec, "silent", False) or any(mention.rule == rule for mention in mentions)
            backed = all(aligner.expected[MR((m.fact,))].facts[0] in aligner.expected[mr].satisfies for m in mentions)
            if speaks and (backed or not strict) and any(candidate.won and candidate.rule == rule for candidate in explanation.candidates):
                return refreshed(aligner, slot, Fixture(text, {}, mr=str(given or "")))
    return None


def refreshed(aligner: Aligner, slot: str, fixture: Fixture) -> Fixture:
    """With what the aligner finds in its text."""
    alignment = aligner.align(fixture.mr or None, fixture.text)
    return Fixture(fixture.text, _by_span(alignment.mentions, slot), _by_span(alignment.denials, slot), fixture.mr)


def _excerpts(aligner: Aligner, evidence: Evidence, examples: Sequence[Example]) -> Iterator[tuple[MR, str]]:
    """Around a rule's sightings, in the shortest texts: a few words, then more, then the whole text."""
    for sightings in evidence.sightings, evidence.others:
        for sighting in islice(sorted(sightings, key=lambda own: len(examples[own.row][1])), 4):
            mr, text = examples[sighting.row]
            start, end = aligner.prepare(mr, text)[1].span(sighting.start, sighting.end)
            for margin in _MARGINS:
                before = regex.search(rf"(?r)(?:[^\s\p{{STerm}}]+\s*){{0,{margin}}}$", text[:start])
                after = regex.match(rf"[^\s\p{{STerm}}]*(?:\s+[^\s\p{{STerm}}]+){{0,{margin}}}", text[end:])
                yield mr, f"{before[0] if before else ''}{text[start:end]}{after[0] if after else ''}".strip(" ,")
            yield mr, text


def _survives(mr: MR) -> bool:
    """Whether it can be written as a string and read again."""
    try:
        return parse_mr(str(mr)) == mr
    except InputError:
        return False


def _by_span(mentions: list[Mention], slot: str) -> dict[str, list[str]]:
    spans: dict[str, list[str]] = defaultdict(list)
    for mention in mentions:
        if slot in ("", mention.slot) and mention.value not in spans[mention.text]:
            spans[mention.text].append(mention.value)
    return dict(spans)


def prove(
    aligner: Aligner, examples: Sequence[Example], evidence: Evidence, slot: str, rule: str, spec: PatternSpec
) -> Fixture | None:
    """From the corpus or, for a rule that it never shows, from the rule's own words."""
    made_up = [(MR((), spec.acts[0] if spec.acts else ""), text) for text in _own_words(spec)]
    if slot:
        own = aligner.pack.slots[slot]
        made_up += [(MR((Fact(slot, value),)), text) for value in own.examples for text in (say(own, value) or value, value)]
    seen = list(_excerpts(aligner, evidence, examples))
    return _fixture(aligner, slot, rule, spec, seen, True) or _fixture(aligner, slot, rule, spec, seen + made_up, False)


def _own_words(spec: PatternSpec) -> list[str]:
    """None for a template with a macro, a gap or a guard: those come only from the corpus."""
    if spec.after or spec.before or regex.search("[<{]", regex.sub('"."', "", spec.match)):
        return []
    return [regex.sub(r" (?=')", "", words) for words in expand(spec.match, conventions().fallback).sample(3)]
