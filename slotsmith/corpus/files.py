"""Reading examples from CSV, TSV and JSONL files."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import msgspec

from slotsmith.corpus.errors import InputError
from slotsmith.corpus.mr import MR

MR_COLUMNS = ("mr", "meaning_representation")
# A system's output comes first: a file that holds references too is scored on the output.
TEXT_COLUMNS = ("output", "prediction", "text", "utterance", "ref", "reference", "human_reference", "target")
MAX_FIELD = 10_000_000


# An MR and a text, and for a file's row also its name and line. Plain tuples are the cheapest to send to workers.
Row = tuple[str | MR, str] | tuple[str, str, str, int]


class Example(NamedTuple):
    """An MR in its notation, and a text."""

    mr: str
    text: str


def fault(row: Row, cause: InputError) -> InputError:
    """An error that points at a row."""
    return InputError(f"{row[2]}, line {row[3]}: {cause}" if len(row) == 4 else f"{row[0]}: {cause}")


def read_examples(path: str | Path) -> Iterator[Example]:
    """Stream the MRs and texts of a CSV, TSV or JSONL file."""
    return (Example(str(row[0]), row[1]) for row in read_rows(path))


def read_rows(path: str | Path) -> Iterator[Row]:
    """Stream the rows of a UTF-8 file: JSONL if it opens with a brace, else a table with a header."""
    name = str(path)
    try:
        # Only \n ends a line, so that \r\r\n does not shift line numbers.
        with open(path, encoding="utf-8-sig", newline="\n") as file:
            first = file.readline()
            read = _read_jsonl if first.lstrip().startswith("{") else _read_table
            yield from read(chain([first], file), name)
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{name}: not UTF-8 text. Save it as UTF-8 CSV, TSV or JSONL.") from None


def _read_table(lines: Iterator[str], name: str) -> Iterator[Row]:
    header = next(lines)
    delimiter = max(",\t;", key=header.count)
    csv.field_size_limit(MAX_FIELD)
    if delimiter == "\t":
        rows: Iterable[tuple[int, list[str]]] = _tab_rows(chain([header], lines))
    else:
        rows = _csv_rows(chain([header], lines), delimiter, name)
    columns: list[str] = []
    for line, row in rows:
        if not columns:
            columns = row
            mr, text = _pick_columns(columns, f"{name}, line {line}")
            continue
        if len(row) != len(columns):
            if any(map(str.strip, row[len(columns) :])):
                cause = f"{len(row)} fields under {len(columns)} columns. Quote any field that holds a {delimiter!r}."
                raise InputError(f"{name}, line {line}: {cause}")
            row += [""] * (len(columns) - len(row))
        if row[mr] or any(map(str.strip, row)):
            yield row[mr], row[text], name, line


def _csv_rows(lines: Iterable[str], delimiter: str, name: str) -> Iterator[tuple[int, list[str]]]:
    # Strict, or an unclosed quote would swallow the following rows in silence.
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{name}, line {line}: {error}. Check the row's quotes and line ends.") from None


def _tab_rows(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """Most TSV is written with no quoting, so a quote counts only around a whole field."""
    for number, line in enumerate(lines, 1):
        yield number, [_unquote(field) for field in line.rstrip("\r\n").split("\t")]


def _unquote(field: str) -> str:
    quote = field[:1]
    if len(field) > 1 and quote in "\"'" and field.endswith(quote):
        inner = field[1:-1]
        if quote == "'" or quote not in inner.replace('""', ""):
            return inner.replace(quote * 2, quote)
    return field


def _read_jsonl(lines: Iterator[str], name: str) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        place = f"{name}, line {number}"
        try:
            row = msgspec.json.decode(line, type=dict[str, object])
        except (msgspec.DecodeError, RecursionError) as error:
            raise InputError(f"{place}: not a JSON object ({error})") from None
        values = list(row.values())
        mr, text = (values[column] for column in _pick_columns(list(row), place))
        if not isinstance(mr, str) or not isinstance(text, str | None):
            raise InputError(f"{place}: the MR and the text must be strings")
        yield mr, text or "", name, number


def _pick_columns(columns: Sequence[str], place: str) -> list[int]:
    names = [column.strip().casefold().replace(" ", "_") for column in columns]
    picked = []
    for role, usual in ("MR", MR_COLUMNS), ("text", TEXT_COLUMNS):
        found = [names.index(name) for name in usual if name in names]
        if not found:
            seen = ", ".join(repr(column[:30]) for column in columns[:8]) or "nothing"
            raise InputError(f"{place}: no {role} column (found {seen}). Name one of them {' or '.join(usual)}.")
        picked.append(found[0])
    return picked
