"""Options and output that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Format(StrEnum):
    text = "text"
    json = "json"


File = Annotated[Path, typer.Argument(help="CSV, TSV or JSONL with an MR column and a text column.", metavar="FILE")]
Pack = Annotated[str, typer.Argument(help="e2e, viggo, or a pack's path.", metavar="PACK")]
Rules = Annotated[
    str | None, typer.Option(help="e2e, viggo, or a pack's path. Default: the built-in pack that fits the MRs.")
]
Profile = Annotated[str, typer.Option(help="The pack's counting convention, such as dusek2019 or kedzie2020.")]
Jobs = Annotated[int | None, typer.Option(min=1, help="Processes for large files. Default: all cores.")]
Output = Annotated[Format, typer.Option("--format", help="For people or for programs.")]


def cores(jobs: int | None) -> int:
    from slotsmith.corpus.chunks import all_cores

    return jobs or all_cores()


def echo_json(result: object) -> None:
    import msgspec

    typer.echo(msgspec.json.format(msgspec.json.encode(result)))
