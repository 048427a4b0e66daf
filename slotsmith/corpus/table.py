"""Any file as a table: its columns, and its records from the header down."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from typing import Any, BinaryIO, NamedTuple

from slotsmith.corpus.columns import Columns, Key, is_known, is_mr, looks_like_mr
from slotsmith.corpus.delimited import DELIMITERS, split_lines
from slotsmith.corpus.documents import Records, json_records, opens_json, parquet_records, sheet_records
from slotsmith.corpus.errors import InputError
from slotsmith.corpus.mr import slot_key
from slotsmith.corpus.source import Source, as_text, lines_of

HEAD_ROWS = 50
RNNLG = ["mr", "ref", "template"]  # its files have no header, and its MRs no square brackets


class Table(NamedTuple):
    columns: Columns
    place: str  # put a record's number after it
    records: Records  # lists of cells or dicts, blank ones too
    plain: bool  # lines of text, with no header


@contextmanager
def open_table(source: Source, sheet: str | None = None, names: tuple[str | None, ...] = ()) -> Iterator[Table]:
    """`names` are columns that the user asked for, which help to find the header."""
    asked = {slot_key(name) for name in names if name and not name.isdecimal()}
    with source.open() as file:
        unit, records, kind = _records(file, source.name, sheet, asked)
        place = f"{source.name}, {unit}"
        head, records = _peek(records)
        header: dict[Key, str]
        if head and isinstance(head[0], dict):
            header = {key: key for record in head if isinstance(record, dict) for key in record}
            records = _objects(records, place)
        elif kind == "plain" or (kind == "json" and not any(isinstance(r, list) and any(map(is_mr, r)) for r in head)):
            # Lines of text, or in JSON also a list of references for each MR.
            header, records = {0: ""}, ((number, [record]) for number, record in records)
        else:
            if kind == "json":
                head, records = _peek((number, r if isinstance(r, list) else [r]) for number, r in records)
            skipped, titles = _find_header(head, asked)
            width = len(titles) or next((len(cells) for cells in head[skipped:] if any(cells)), 1)
            if kind == "json" and not titles and width == len(RNNLG) and "[" not in str(head[0][0]):
                titles = RNNLG
            header = dict(enumerate(map(str, titles or [""] * width)))
            records = _evened(islice(records, skipped, None), titles, width, place)
        head, records = _peek(records)
        yield Table(Columns(header, head, source.name), place, records, kind == "plain")


def _peek(records: Records) -> tuple[list[Any], Records]:
    head = list(islice(records, HEAD_ROWS))
    return [record for _, record in head], chain(head, records)


def _records(file: BinaryIO, name: str, sheet: str | None, asked: set[str]) -> tuple[str, Records, str]:
    """What the numbers count, the records, and their kind: cells, json or plain."""
    magic = file.read(4)
    file.seek(0)
    if magic in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
        return "row", sheet_records(file, sheet, name), "cells"
    if magic == b"PAR1":
        return "row", parquet_records(file, name), "json"
    text = as_text(file)
    opening = text.read(1 << 16)
    text.seek(0)
    if "\0" in opening[:1000]:
        raise InputError(f"{name}: not a text file, or UTF-16 with no byte order mark. Save it as UTF-8.")
    if opens_json(opening) or (".jsonl" in name and opening.strip()):
        return *json_records(text, opening, name), "json"
    lines = lines_of(text, name)
    head = list(islice(lines, HEAD_ROWS))
    evidence = {delimiter: _evidence(head, delimiter, asked) for delimiter in DELIMITERS}
    delimiter = max(evidence, key=evidence.__getitem__)
    if any(evidence[delimiter]):
        return "line", split_lines(chain(head, lines), delimiter, name), "cells"
    return "line", enumerate((line.rstrip("\r\n") for line in chain(head, lines)), 1), "plain"


def _evidence(lines: list[str], delimiter: str, asked: set[str]) -> tuple[int, int]:
    """For a delimiter: the known names in the header, and the rows that it cuts into one MR and something else."""
    rows: list[list[str]] = []
    with suppress(InputError):  # the lines may end inside a quoted field
        rows.extend(cells for _, cells in split_lines(lines, delimiter, ""))
    filled = [list(filter(None, cells)) for cells in rows[:20]]
    cut = [cells for cells in filled if not all(map(looks_like_mr, cells)) and any(map(is_mr, cells))]
    return _known(_find_header(rows, asked)[1], asked), sum(
        all(is_mr(c) for c in cells if looks_like_mr(c)) for cells in cut
    )


def _known(cells: list[Any], asked: set[str]) -> int:
    if any(len(str(cell).split()) > 6 for cell in cells):
        return 0
    return sum(is_known(cell) or slot_key(str(cell)) in asked for cell in cells)


def _find_header(rows: list[list[Any]], asked: set[str]) -> tuple[int, list[Any]]:
    """How many rows stand above the data, and the header's cells, if there is one."""
    data = next((n for n, cells in enumerate(rows) if sum(map(bool, cells)) > 1 and any(map(is_mr, cells))), len(rows))
    known, index = max(((_known(cells, asked), index) for index, cells in enumerate(rows[:data])), default=(0, 0))
    if known:
        return index + 1, rows[index]
    if data == len(rows):
        return 0, []
    for index, cells in enumerate(rows[:data]):
        filled = [str(cell) for cell in cells if cell]
        if any(map(looks_like_mr, filled)):
            return index, []
        if len(filled) > 1:  # else it is a title
            return (index + 1, cells) if all(len(cell.split()) <= 3 for cell in filled) else (index, [])
    return data, []


def _evened(records: Records, header: list[Any], width: int, place: str) -> Records:
    """Gives each row the table's width, and drops the header where joined files repeat it."""
    for record in records:
        cells = record[1]
        if len(cells) != width:
            if any(str(cell).strip() for cell in cells[width:]):
                cause = f"{len(cells)} fields under {width} column{'s' * (width > 1)}"
                raise InputError(f"{place} {record[0]}: {cause}. Quote any field that holds the delimiter.")
            cells[:] = cells[:width] + [""] * (width - len(cells))
        if cells != header:
            yield record


def _objects(records: Records, place: str) -> Records:
    for number, record in records:
        if not isinstance(record, dict):
            raise InputError(f"{place} {number}: not a JSON object, as the first one is")
        yield number, record
