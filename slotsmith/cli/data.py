"""`slotsmith data`: the public corpora."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Fetch the public corpora.")


@app.command()
def get(
    name: Annotated[str, typer.Argument(help="e2e or viggo.", metavar="CORPUS")],
    to: Annotated[Path | None, typer.Option(help="Copy the files from the cache to this folder.")] = None,
    mirror: Annotated[str | None, typer.Option(help="Fetch the same files from this address instead.")] = None,
) -> None:
    """Download a corpus from its publisher, check its hashes, and print the files' paths."""
    from slotsmith.corpus.download import corpus, download

    typer.echo(f"{corpus(name).credit}\nLicence: {corpus(name).licence}.", err=True)
    for file in download(name, to, mirror):
        typer.echo(file)
