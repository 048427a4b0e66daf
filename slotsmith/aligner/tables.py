"""A Markdown table with one row under its header says `header: cell` for each column."""

import re

_RULE = r"[ \t]*\|[ \t:|]*-[-\t :|]*"
_ROW = r"[ \t]*\|[^\n]*\|[ \t\r]*"
_TABLE = re.compile(rf"^({_ROW})\n{_RULE}\r?\n({_ROW})$(?!\n{_ROW})", re.MULTILINE)
_CELL = re.compile(r"\|([^|\n]*)(?=\|)")


def by_column(text: str) -> list[int] | None:
    """The positions of a text's characters in reading order, if it has such a table."""
    order: list[int] = []
    done = 0
    for table in _TABLE.finditer(text):
        headers, cells = (list(_CELL.finditer(text, *table.span(row))) for row in (1, 2))
        if len(headers) == len(cells):
            order += range(done, table.start())
            for header, cell in zip(headers, cells, strict=True):
                order += [*range(*header.span()), *range(*cell.span()), cell.end(), table.end(1)]
            done = table.end()
    return [*order, *range(done, len(text))] if done else None
