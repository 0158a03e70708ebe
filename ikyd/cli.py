"""The `ikyd` command."""

import io
import sys
from pathlib import Path
from typing import Annotated

import platformdirs
import typer

from ikyd.files.reports import report
from ikyd.logic.errors import IkydError

app = typer.Typer(
    help="Work out a secret rule from clues: lessons for the classroom and for JupyterLab.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Print the address, but open no browser.")]

# The servers are imported by their commands, so that `ikyd check` and --help are quick.


@app.command()
def serve(
    notebooks: Annotated[list[Path] | None, typer.Argument(help="Serve just these notebooks.")] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8866,
    data: Annotated[
        Path | None, typer.Option(help="A folder whose lessons/ and decks/ join the built-in ones.")
    ] = None,
    no_browser: NoBrowser = False,
    lan: Annotated[bool, typer.Option("--lan", help="Let other devices on this network in.")] = False,
) -> None:
    """Open the classroom: a home page of activities, with no code in sight."""
    from ikyd.serving import classroom

    if data and data.exists() and not data.is_dir():
        raise IkydError(f"{data}: --data needs a folder, but this is a file.")
    folder = data or platformdirs.user_data_path("ikyd", appauthor=False)
    classroom.serve(notebooks or [], port=port, data=folder, lan=lan, open_browser=not no_browser)


@app.command()
def lab(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="Where the copy goes. By default, Documents/ikyd.")
    ] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="By default, 8888 or the next.")] = None,
    no_browser: NoBrowser = False,
) -> None:
    """Open JupyterLab on your own copy of the notebooks, lessons and decks."""
    from ikyd.serving.lab import lab

    lab(folder or platformdirs.user_documents_path() / "ikyd", port=port, open_browser=not no_browser)


@app.command()
def check(
    files: Annotated[list[str], typer.Argument(help="Deck or lesson files, or built-in names.")],
) -> None:
    """Check decks and lessons, and say how each was read."""
    faults = 0
    for file in files:
        try:
            print(f"{file}: " + "\n".join(report(file)), flush=True)
        except IkydError as error:
            print(error, file=sys.stderr)
            faults += 1
    if faults:
        raise typer.Exit(2)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # An old Windows console can't print every name.
    try:
        app(prog_name="ikyd")
    except IkydError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
