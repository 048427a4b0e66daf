"""`slotsmith rules`: tools for writing packs."""

from typing import Annotated

import typer

from slotsmith.cli import options as o

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Test, expand, measure and compare rule packs.")


@app.command()
def test(
    packs: Annotated[list[str] | None, typer.Argument(help="Default: the built-in packs.", metavar="[PACK]...")] = None,
) -> None:
    """Run a pack's fixtures, and align its `say` entries back. A rule with no fixture fails."""
    from slotsmith.authoring.fixtures import check_fixtures
    from slotsmith.report.authoring import show_fixtures
    from slotsmith.rules.load import load_pack
    from slotsmith.rules.locate import BUILT_IN

    reports = {pack: check_fixtures(load_pack(pack)) for pack in packs or BUILT_IN}
    for pack, report in reports.items():
        typer.echo(show_fixtures(pack, report))
    raise typer.Exit(1 if any(report.failures for report in reports.values()) else 0)


@app.command()
def expand(
    template: Annotated[str | None, typer.Argument(help="Default: the rules of --rules.", metavar="[TEMPLATE]")] = None,
    rules: Annotated[str, typer.Option(help="The pack whose macros or rules are meant.")] = "english",
    slot: Annotated[str, typer.Option(help="Use this slot's macros, or only its rules.")] = "",
    list_all: Annotated[bool, typer.Option("--list", help="Print every pattern.")] = False,
    sample: Annotated[int, typer.Option(min=0, help="Print this many patterns, drawn at random.")] = 0,
    seed: Annotated[int, typer.Option(help="For --sample.")] = 0,
) -> None:
    """Count, list or sample the distinct patterns that a template stands for."""
    from slotsmith.rules.patterns import expand as expand_template

    if template is None and rules == "english":
        raise typer.BadParameter("give a template, or a pack with --rules")
    patterns = expand_template(template, rules, slot)
    for line in patterns.sample(sample, seed) if sample else patterns if list_all else [str(patterns.count)]:
        typer.echo(line)


@app.command()
def coverage(
    pack: o.Pack,
    file: o.File,
    values: Annotated[int, typer.Option(min=0, help="Values to show for each slot, the worst first.")] = 8,
    phrases: Annotated[int, typer.Option(min=0, help="Unexplained phrases to show for each fact.")] = 5,
    form: o.Form = o.Format.text,
    mrs: o.Mrs = None,
    mr_column: o.MrColumn = None,
    text_column: o.TextColumn = None,
    jobs: o.Jobs = None,
) -> None:
    """Show how often the MRs' facts are found, which rules are idle or at odds with them, and what is unexplained."""
    from slotsmith.aligner.aligner import Aligner
    from slotsmith.authoring.coverage import coverage as measure
    from slotsmith.corpus.files import read_rows
    from slotsmith.corpus.rows import Layout
    from slotsmith.report.authoring import show_coverage

    rows = read_rows(file, Layout(mrs, None, mr_column, text_column))
    report = measure(Aligner(pack), rows, phrases, o.cores(jobs))
    typer.echo(o.as_json(report).rstrip() if form is o.Format.json else show_coverage(report, values))


@app.command()
def diff(
    old: Annotated[str, typer.Argument(help="The pack before the change.", metavar="OLD")],
    new: Annotated[str, typer.Argument(help="The pack after it.", metavar="NEW")],
    file: o.File,
    examples: Annotated[int, typer.Option(min=0, help="Rows to show for each rule.")] = 5,
    form: o.Form = o.Format.text,
    mrs: o.Mrs = None,
    mr_column: o.MrColumn = None,
    text_column: o.TextColumn = None,
    jobs: o.Jobs = None,
) -> None:
    """Show which rows a change to a pack affects, by rule."""
    from slotsmith.aligner.aligner import Aligner
    from slotsmith.authoring.diff import diff as compare
    from slotsmith.corpus.files import read_rows
    from slotsmith.corpus.rows import Layout
    from slotsmith.report.authoring import show_diff

    rows = read_rows(file, Layout(mrs, None, mr_column, text_column))
    changes = compare(Aligner(old), Aligner(new), rows, o.cores(jobs))
    typer.echo(o.as_json(changes).rstrip() if form is o.Format.json else show_diff(changes, examples))
