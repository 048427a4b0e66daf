"""From the user's files to the items of each split."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Literal

import msgspec

from slotsmith.aligner.aligner import Aligner
from slotsmith.aligner.correction import Correction, Corrector
from slotsmith.aligner.placeholders import outline
from slotsmith.augment.correcting import corrections
from slotsmith.augment.items import Item, Itemiser
from slotsmith.augment.prepared import SplitCounts
from slotsmith.corpus.chunks import map_chunks
from slotsmith.corpus.errors import InputError
from slotsmith.corpus.rows import Row, fault

Overlap = Literal["new", "all", "keep"]
Outlines = set[tuple[str, ...]]
Example = tuple[str, str, str]  # an MR, a text, and a phrase's label or nothing

_decode = msgspec.msgpack.Decoder(list[Item]).decode


def cleaned(
    aligner: Aligner,
    rows: Iterable[Row],
    counts: SplitCounts,
    correct: bool,
    overlap: Overlap,
    held: Outlines,
    jobs: int,
) -> list[Row]:
    """The rows to learn from. Overlap is `new` where only the correction put an MR among the held-out ones."""
    rows, kept = list(rows), list[Row]()
    fixes = corrections(Corrector(aligner), rows, jobs) if correct else (Correction(str(row[0])) for row in rows)
    for fix, row in zip(fixes, rows, strict=True):
        counts.read += 1
        try:
            leaks = overlap != "keep" and outline(aligner.expected[fix.mr], aligner.pack) in held
            if leaks and overlap == "new":
                leaks = outline(aligner.expected[row[0]], aligner.pack) not in held
        except InputError as error:
            raise fault(row, error) from None
        if fix.flag or not row[1].strip():
            counts.flagged += 1
        elif leaks:
            counts.overlapping += 1
        else:
            counts.corrected += bool(fix.changes)
            kept.append((fix.mr, row[1]))
    return kept


def itemised(
    itemiser: Itemiser, examples: Iterable[Example], jobs: int, words: Counter[tuple[str, str, str]] | None = None
) -> Iterator[Item]:
    """`words`, if given, counts what casing is learnt from."""
    for items, seen in map_chunks(partial(_items, itemiser, words is not None), examples, jobs, "Delexicalizing"):
        if words is not None:
            words.update(seen)
        yield from _decode(items)


def _items(itemiser: Itemiser, count: bool, examples: list[Example]) -> tuple[bytes, Counter[tuple[str, str, str]]]:
    items, words = [], Counter[tuple[str, str, str]]()
    for example in examples:
        item, written = itemiser(*example)
        items.append(item)
        if count:
            words.update(itemiser.wording.inner_words(written))
    return msgspec.msgpack.encode(items), words
