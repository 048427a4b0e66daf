"""Reading references, and matching them with a system's MRs."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from os import PathLike

from slotsmith.corpus.cells import as_string, as_texts
from slotsmith.corpus.errors import InputError
from slotsmith.corpus.files import Layout, Row, fault, is_blank, key_of_row
from slotsmith.corpus.source import Source, StrPath
from slotsmith.corpus.table import open_table

Refs = StrPath | Iterable[str | Sequence[str]]


class References:
    """Groups of references: each under its MR, or else in the order of the system's rows."""

    def __init__(self, name: str, groups: Iterable[tuple[Row | None, Sequence[str]]]) -> None:
        self.name = name
        self._groups = [(row, [text for text in texts if text.strip()]) for row, texts in groups]

    def by_mr(self, rows: Sequence[Row], system: str) -> dict[str, list[str]]:
        """The references under the key of each of the system's MRs."""
        keys = list(map(key_of_row, rows))
        distinct = dict(zip(keys, rows, strict=True))
        if self._groups and self._groups[0][0]:
            owners = [key_of_row(row) for row, _ in self._groups if row]
        elif len(self._groups) in (len(keys), len(distinct)):
            owners = keys if len(self._groups) == len(keys) else list(distinct)
        else:
            counts = f"{len(rows)} outputs for {len(distinct)} MRs, but {self.name} has {len(self._groups)}"
            raise InputError(f"{system} has {counts} groups of references")

        found: dict[str, list[str]] = {}
        seen = set()
        for key, (_, texts) in zip(owners, self._groups, strict=True):
            # Where an MR is repeated with its whole list, the list counts once.
            if len(texts) == 1 or (key, *texts) not in seen:
                seen.add((key, *texts))
                found.setdefault(key, []).extend(texts)
        for key, row in distinct.items():
            if not found.get(key):
                raise fault(row, InputError(f"{self.name} has no reference for this MR"))
        if len(found) > len(distinct):
            raise InputError(f"{system} has outputs for {len(distinct)} MRs, but {self.name} has {len(found)} MRs")
        return found


def read_references(refs: Refs | None, layout: Layout) -> References | None:
    """From a file, or from a list of references for each row or each distinct MR."""
    if refs is None:
        return None
    if isinstance(refs, str | PathLike):
        source = layout.refs or Source(refs)
        return References(source.name, _groups(source, layout.ref_column, layout.mr_column))
    return References("refs", [(None, [texts] if isinstance(texts, str) else texts) for texts in refs])


def _groups(source: Source, column: str | None, mr_column: str | None) -> Iterator[tuple[Row | None, list[str]]]:
    with open_table(source, names=(column, mr_column)) as table:
        mr = table.columns.mr(mr_column if mr_column in table.columns.names.values() else None)
        if len(table.columns.names) == 1 and mr is not None:
            raise InputError(f"{source.name} holds MRs but no references")
        if table.plain:
            lines = (as_string(cells[0]).strip() for _, cells in table.records)
            blocks = [list(block) for filled, block in groupby(lines, bool) if filled]
            yield from ((None, block) for block in (blocks if len(blocks) != 1 else [[line] for line in blocks[0]]))
            return
        choices = table.columns.references(column, mr)
        for number, record in table.records:
            if not is_blank(record):
                cell = record.get if isinstance(record, dict) else record.__getitem__
                try:
                    texts = [[text for key in keys for text in as_texts(cell(key)) if text] for keys in choices]
                except InputError as error:
                    raise InputError(f"{table.place} {number}: {error}") from None
                row = None if mr is None else (as_string(cell(mr)), "", None, table.place, number)
                yield row, max(texts, key=len)
