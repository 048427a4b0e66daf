"""Phrase augmentation (Kedzie & McKeown §2.2): each constituent that states a fact becomes an example."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from msgspec import Struct

from slotsmith.aligner.aligner import Aligner
from slotsmith.aligner.choose import Rules, aligner_for
from slotsmith.aligner.correction import distinct, stated
from slotsmith.aligner.placeholders import is_hidden
from slotsmith.augment.parsers import Constituent, Parser, make_parser
from slotsmith.augment.parsing import Span, constituents
from slotsmith.corpus.chunks import Jobs, map_chunks
from slotsmith.corpus.files import rows_of
from slotsmith.corpus.mr import MR, Fact, slot_key
from slotsmith.corpus.notation import written_like
from slotsmith.corpus.rows import Row, for_each, for_training
from slotsmith.corpus.source import StrPath

LABELS = frozenset(["NP", "VP", "ADJP", "ADVP", "PP", "S", "SBAR"])

_CORE = re.compile(r"\w(?:.*\w)?", re.DOTALL)


class Phrase(Struct, frozen=True, gc=False):
    """`phrase` is the constituent's label. Rows count from 1."""

    mr: str
    text: str
    phrase: str
    source_row: int


def augment_phrases(
    rows: StrPath | Iterable[Row],
    rules: Rules | None = None,
    jobs: Jobs = 1,
    *,
    parser: str = "spacy",
    model: str | None = None,
    trees: StrPath | None = None,
) -> Iterator[Phrase]:
    """The phrases of a file or of `(mr, text)` pairs, in order. With `trees`, no parser runs."""
    aligner, examples = aligner_for(rows_of(rows, for_training()), rules, "default")
    return phrases_of(aligner, list(examples), make_parser(parser, model, trees), jobs)


def phrases_of(aligner: Aligner, rows: list[Row], parser: Parser, jobs: Jobs = 1) -> Iterator[Phrase]:
    names = chain.from_iterable(map_chunks(partial(_names, aligner), rows, jobs, "Finding names"))
    texts = [(row[1], spans) for row, spans in zip(rows, names, strict=True)]
    parsed = zip(range(1, len(rows) + 1), rows, constituents(texts, parser, aligner.pack.writing, jobs), strict=True)
    for chunk in map_chunks(partial(_phrases, aligner), parsed, jobs, "Aligning phrases"):
        yield from (Phrase(*fields) for fields in chunk)


def _names(aligner: Aligner, rows: list[Row]) -> list[list[Span]]:
    found = []
    for _, passage in for_each(lambda row: aligner.prepare(row[0], row[1]), rows):
        names = [
            place
            for place, token in enumerate(passage.tokens)
            if token.name and aligner.pack.slots[token.name.slot].type == "open" and not token.text.islower()
        ]
        found.append(sorted(passage.span(place, place + 1) for place in names))
    return found


def _phrases(aligner: Aligner, rows: list[tuple[int, Row, list[Constituent]]]) -> list[tuple[str, str, str, int]]:
    return [(*found, number) for number, row, spans in rows for found in _of_row(aligner, row[0], row[1], spans)]


def _of_row(aligner: Aligner, mr: str | MR, text: str, spans: list[Constituent]) -> Iterator[tuple[str, str, str]]:
    pack = aligner.pack
    expected, passage, readings = aligner.read(mr, text)
    mentions = [(*passage.span(r.start, r.end), r) for r in readings if not pack.slots[r.fact.slot].header]
    headers = [fact for fact in expected.facts if pack.slots[fact.slot].header]
    order, lists = list(pack.slots), {slot_key(name) for name, slot in pack.slots.items() if slot.type == "list"}

    def has_a_role(fact: Fact) -> bool:
        return is_hidden(fact, pack.slots[fact.slot]) or (pack.slots[fact.slot].type == "open" and bool(fact.value))

    labels: dict[Span, str] = {}
    for label, start, end in spans:
        if label in LABELS and (span := _trimmed(text, start, end)):
            labels.setdefault(span, label)
    for (start, end), label in sorted(labels.items(), key=lambda entry: (entry[0][0], -entry[0][1])):
        touched = [(first, last, reading) for first, last, reading in mentions if first < end and start < last]
        if not touched or any(first < start or end < last for first, last, _ in touched):
            continue
        own, words = [reading for *_, reading in touched], text[start:end]
        *_, fresh = aligner.read(mr, words)
        # Out of its sentence, a name may seem to have another role, and a word another sense.
        slots, denied = {reading.fact.slot for reading in own}, {r.fact.value for r in fresh if r.denied}
        facts = [r.fact for _, r in stated(fresh, expected, pack) if r.fact.slot in slots and not has_a_role(r.fact)]
        facts += [reading.fact for reading in own if has_a_role(reading.fact) and reading.fact.value not in denied]
        if facts:
            facts = sorted(headers + distinct(facts, pack), key=lambda fact: order.index(fact.slot))
            yield written_like(mr, expected.with_facts(facts), lists), words, label


def _trimmed(text: str, start: int, end: int) -> Span | None:
    """Without punctuation at its edges, but with the signs of its numbers and the end of its bracket."""
    if not (core := _CORE.search(text, start, end)):
        return None
    start, end = core.span()
    start -= text[start - 1 : start] in ("£", "$", "€")
    end += text[end : end + 1] in ("+", "%", "£", "€") or (text[end : end + 1] == "*" and text[end - 1].isdigit())
    end += text[end : end + 1] == ")" and text.count("(", start, end) > text.count(")", start, end)
    inside_a_word = re.search(r"\w[-']?$", text[max(start - 2, 0) : start]) or re.match(r"-?\w", text[end : end + 2])
    return None if inside_a_word else (start, end)
