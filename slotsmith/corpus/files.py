"""Reading examples: the one way into a user's file."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import chain
from os import PathLike
from typing import Any, NamedTuple

from slotsmith.corpus.cells import as_string, as_texts
from slotsmith.corpus.columns import OUTPUT_NAMES, REFERENCE_NAMES, TEXT_NAMES, Key
from slotsmith.corpus.delimited import unquote
from slotsmith.corpus.errors import InputError
from slotsmith.corpus.mr import MR, mr_key
from slotsmith.corpus.source import Source, StrPath
from slotsmith.corpus.table import Table, open_table

# An MR, a text, a plan, and the row's place and number. Plain tuples are the cheapest to send to workers.
FileRow = tuple[str, str, Any, str, int]
Row = tuple[str | MR, str] | tuple[str | MR, str, Any] | FileRow


class Example(NamedTuple):
    """An MR in its notation, a text, and the planned order of its facts where the file gives one."""

    mr: str
    text: str
    plan: Any = None


class Layout:
    """What a file does not say for itself: where its MRs and references are, and which columns and sheet to read."""

    def __init__(
        self,
        mrs: StrPath | None = None,
        refs: StrPath | None = None,
        mr_column: str | None = None,
        text_column: str | None = None,
        sheet: str | None = None,
        ref_column: str | None = None,
    ) -> None:
        self.mrs, self.refs = (Source(path) if path else None for path in (mrs, refs))
        self.mr_column, self.text_column, self.ref_column, self.sheet = mr_column, text_column, ref_column, sheet


def fault(row: Row, cause: InputError) -> InputError:
    """An error that points at a row."""
    return InputError(f"{row[3]} {row[4]}: {cause}" if len(row) == 5 else f"{str(row[0])[:200]}: {cause}")


def key_of_row(row: Row) -> str:
    try:
        return mr_key(row[0])
    except InputError as error:
        raise fault(row, error) from None


def read_examples(
    path: StrPath,
    mrs: StrPath | None = None,
    mr_column: str | None = None,
    text_column: str | None = None,
    sheet: str | None = None,
) -> Iterator[Example]:
    """Stream the examples of a file. `mrs` is a file of MRs, for one that holds only texts."""
    rows = read_rows(path, Layout(mrs, None, mr_column, text_column, sheet))
    return (Example(str(row[0]), *row[1:3]) for row in rows)


def rows_of(rows: StrPath | Iterable[Row], layout: Layout | None = None) -> Iterable[Row]:
    return read_rows(rows, layout) if isinstance(rows, str | PathLike) else rows


def read_rows(path: StrPath, layout: Layout | None = None) -> Iterator[FileRow]:
    """A file with no MRs takes them from the layout's, or else from its references."""
    source = Source(path)
    rows = _read(source, layout or Layout())
    if first := next(rows, None):
        return chain([first], rows)
    raise InputError(f"{source.name} has no rows")


def _read(source: Source, layout: Layout) -> Iterator[FileRow]:
    with _open(source, layout) as table:
        mr = table.columns.mr(None if table.plain else layout.mr_column)
        if mr is not None and len(table.columns.names) == 1:
            remedy = "Give the texts first, and the MRs with --mrs. In a table, quote any MR that holds a comma."
            raise InputError(f"{source.name} holds MRs but no texts. {remedy}")
        if mr is not None:
            rows = _rows(table, mr, table.columns.text(layout.text_column, mr))
            yield from _checked_against(rows, source, layout.mrs) if layout.mrs else rows
        elif mrs := layout.mrs or layout.refs:
            yield from _paired(source, mrs, layout)
        elif not all(is_blank(record) for _, record in table.records):
            raise InputError(f"{source.name} holds no MRs. Give their column with --mr-column, or a file with --mrs.")


def _open(source: Source, layout: Layout) -> AbstractContextManager[Table]:
    return open_table(source, layout.sheet, (layout.mr_column, layout.text_column))


def _rows(table: Table, mr: Key, text: Key) -> Iterator[FileRow]:
    place, plans = table.place, table.columns.named(["plan"])
    for number, record in table.records:
        try:
            notation, cell = as_string(record[mr]), record[text]
            if not notation.strip() and is_blank(record):
                continue
            plan = (record.get(plans[0]) if isinstance(record, dict) else record[plans[0]]) if plans else None
            if isinstance(cell, str) and cell[:1] != "[":
                yield notation, as_string(cell), plan, place, number
            else:
                yield from ((notation, item, plan, place, number) for item in as_texts(cell) or [""])
        except KeyError as error:
            raise InputError(f"{place} {number}: no field {error}") from None
        except InputError as error:
            raise InputError(f"{place} {number}: {error}") from None


def is_blank(record: Any) -> bool:
    return not any(as_string(cell).strip() for cell in (record.values() if isinstance(record, dict) else record))


def read_mrs(source: Source, column: str | None = None) -> Iterator[FileRow]:
    """Rows with empty texts: from a column, from one MR a line, or from JSON objects that are themselves MRs."""
    with open_table(source, names=(column,)) as table:
        mr = table.columns.mr(None if table.plain else column)
        whole = mr is None and not table.columns.named(OUTPUT_NAMES + TEXT_NAMES + REFERENCE_NAMES)
        for number, record in table.records:
            if mr is None and not (whole and isinstance(record, dict)):
                raise InputError(f"{source.name} holds no MRs. Give a file of them with --mrs.")
            if not is_blank(record):
                cell = record if mr is None else record.get(mr) if isinstance(record, dict) else record[mr]
                yield unquote(as_string(cell)), "", None, table.place, number


def _texts(source: Source, layout: Layout) -> Iterator[str]:
    with _open(source, layout) as table:
        text = 0 if table.plain else table.columns.text(layout.text_column, None)
        for number, record in table.records:
            cell = record.get(text) if isinstance(record, dict) else record[text]
            if isinstance(cell, dict | list):
                raise InputError(f"{table.place} {number}: the text is a list or an object, not a string")
            yield as_string(cell)


def _paired(source: Source, mrs: Source, layout: Layout) -> Iterator[FileRow]:
    """Texts go with the MRs in order, or with the distinct MRs. Counting first keeps a mismatch from shifting rows."""
    lines = last_filled = filled = 0
    for lines, text in enumerate(_texts(source, layout), 1):
        if text.strip():
            last_filled, filled = lines, filled + 1

    def fits(count: int) -> bool:
        return last_filled <= count <= lines or count == filled

    rows: Iterable[FileRow] = read_mrs(mrs, layout.mr_column)
    count = total = sum(1 for _ in read_mrs(mrs, layout.mr_column))
    if not fits(count):
        rows = _distinct(rows)
        count = len(rows)
    if not fits(count):
        distinct = f" ({count} distinct)" if count != total else ""
        raise InputError(f"{source.name} has {last_filled} texts, but {mrs.name} has {total} MRs{distinct}")
    # A blank line is an empty output, unless only leaving blank lines out makes the counts agree.
    texts = (text for text in _texts(source, layout) if last_filled <= count or text.strip())
    return ((mr, text, None, place, number) for (mr, _, _, place, number), text in zip(rows, texts, strict=False))


def _distinct(rows: Iterable[FileRow]) -> Sequence[FileRow]:
    first: dict[str, FileRow] = {}
    for row in rows:
        first.setdefault(row[0], row)
    return list(first.values())


def _checked_against(rows: Iterable[FileRow], source: Source, mrs: Source) -> Iterator[FileRow]:
    answered = {key_of_row(row): False for row in _distinct(read_mrs(mrs))}
    for row in rows:
        if (key := key_of_row(row)) not in answered:
            raise fault(row, InputError(f"this MR is not in {mrs.name}"))
        answered[key] = True
        yield row
    if not all(answered.values()):
        raise InputError(f"{source.name} has {sum(answered.values())} of the {len(answered)} MRs in {mrs.name}")
