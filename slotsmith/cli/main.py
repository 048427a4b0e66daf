"""The `slotsmith` command. Each subcommand imports what it needs when it runs, to keep start-up short."""

import gc
import sys
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from slotsmith import __version__
from slotsmith.cli import rules as rules_commands
from slotsmith.cli.options import File, Format, Jobs, Output, Profile, Rules, cores, echo_json
from slotsmith.corpus.errors import InputError

if TYPE_CHECKING:
    from slotsmith.aligner.aligner import Aligner
    from slotsmith.corpus.files import Row

app = typer.Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
app.add_typer(rules_commands.app, name="rules")


class RowFormat(StrEnum):
    text = "text"
    jsonl = "jsonl"


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"slotsmith {__version__}")
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Find which facts of a meaning representation (MR) a text states, and where."""


def _aligner_for(rows: "Iterable[Row]", rules: str | None, profile: str) -> "tuple[Aligner, Iterator[Row]]":
    from slotsmith.aligner.choose import aligner_for

    aligner, rows = aligner_for(rows, rules, profile)
    if not rules:
        typer.echo(f"Using the {aligner.pack.name} pack.", err=True)
    return aligner, rows


@app.command()
def align(
    file: File,
    rules: Rules = None,
    profile: Profile = "default",
    output: Annotated[RowFormat, typer.Option("--format", help="For people or for programs.")] = RowFormat.text,
    errors_only: Annotated[bool, typer.Option("--errors-only", help="Leave out rows that match their MR.")] = False,
    jobs: Jobs = None,
) -> None:
    """Show where each text states which facts, and what is missing, wrong or added."""
    from functools import partial

    from slotsmith.corpus.chunks import map_chunks
    from slotsmith.corpus.files import read_rows

    aligner, rows = _aligner_for(read_rows(file), rules, profile)
    for rendered in map_chunks(partial(_render, aligner, output, errors_only), rows, cores(jobs)):
        typer.echo(rendered, nl=False)


def _render(aligner: "Aligner", output: RowFormat, errors_only: bool, rows: "list[Row]") -> str | bytes:
    """Runs in the workers, since text is cheaper to send back than alignments."""
    import msgspec

    from slotsmith.report.terminal import show_alignment

    alignments = [alignment for alignment in aligner.align_chunk(rows) if not (errors_only and alignment.ok)]
    if output is RowFormat.jsonl:
        return msgspec.json.Encoder().encode_lines(alignments)
    return "".join(f"{show_alignment(alignment)}\n\n" for alignment in alignments)


@app.command()
def score(
    file: File,
    rules: Rules = None,
    profile: Profile = "default",
    output: Output = Format.text,
    max_ser: Annotated[
        str | None, typer.Option(metavar="RATE", help="Exit 1 above this slot error rate: 0.02 or 2%.")
    ] = None,
    jobs: Jobs = None,
) -> None:
    """Compute the slot error rate (SER), in all and for each slot."""
    from slotsmith.corpus.files import read_rows
    from slotsmith.report.terminal import percent, show_score
    from slotsmith.scoring.ser import score_rows

    limit = None if max_ser is None else _rate(max_ser)
    result = score_rows(*_aligner_for(read_rows(file), rules, profile), cores(jobs))
    if output is Format.json:
        echo_json(result)
    else:
        typer.echo(show_score(result))
    if limit is not None and (result.ser is None or result.ser > limit):
        typer.echo(f"SER {percent(result.ser)} is above --max-ser {percent(limit)}.", err=True)
        raise typer.Exit(1)


def _rate(text: str) -> float:
    """A bare 1 or 2 is refused: read as a fraction, it would make a gate that never closes."""
    try:
        rate = float(text.removesuffix("%") + "e-2") if text.endswith("%") else float(text)
        if rate >= 0 and (rate < 1 or text.endswith("%")):
            return rate
    except ValueError:
        pass
    raise InputError(f"--max-ser {text}: give a fraction below 1, such as 0.02, or a percentage, such as 2%.")


@app.command()
def explain(
    text: Annotated[str, typer.Argument(help="The text to explain.", metavar="TEXT")],
    mr: Annotated[str | None, typer.Option(help="Its MR, which supplies names and the dialogue act.")] = None,
    rules: Rules = None,
    profile: Profile = "default",
    output: Output = Format.text,
) -> None:
    """Show one text's tokens, every candidate match, and which rule won and why."""
    from slotsmith.aligner.explain import explain as explain_text
    from slotsmith.report.terminal import show_explanation

    if not mr and not rules:
        raise InputError("give --rules, or an --mr from which to choose a pack")
    aligner, _ = _aligner_for([(mr, text)] if mr else [], rules, profile)
    explanation = explain_text(aligner, mr, text)
    if output is Format.json:
        echo_json(explanation)
    else:
        typer.echo(show_explanation(explanation))


def main() -> None:
    gc.disable()  # rows make no cycles, and the collector would spend its time walking the caches
    try:
        app(prog_name="slotsmith")
    except InputError as error:
        typer.echo(f"error: {error}", err=True)
        sys.exit(2)
