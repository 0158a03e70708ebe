"""The `ikyd` command."""

import io
import json
import sys
from pathlib import Path
from typing import Annotated

import platformdirs
import typer

from ikyd.files.places import usual_folder
from ikyd.files.reports import report
from ikyd.logic.errors import IkydError, one_of

app = typer.Typer(
    help="Work out a secret rule from clues: lessons and games for the classroom and for JupyterLab.",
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
        Path | None, typer.Option(help="The folder for saved work, and for your own lessons/ and decks/.")
    ] = None,
    no_browser: NoBrowser = False,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let in other devices on this network, by a code.")
    ] = False,
    seats: Annotated[
        int | None, typer.Option(min=1, max=200, help="How many pages can be open. By default, 40.")
    ] = None,
    kiosk: Annotated[
        str | None, typer.Option(metavar="ACTIVITY", help="Run unattended: line, rings, or a lesson.")
    ] = None,
) -> None:
    """Open the classroom: a home page of activities, with no code in sight."""
    from ikyd.serving import classroom

    if data and data.exists() and not data.is_dir():
        raise IkydError(f"{data}: --data needs a folder, but this is a file.")
    if kiosk is not None and notebooks:
        raise IkydError("Give notebooks or --kiosk, not both.")
    folder = data or usual_folder()
    classroom.serve(
        notebooks or [],
        port=port,
        data=folder,
        lan=lan,
        open_browser=not no_browser,
        seats=seats,
        kiosk=kiosk,
    )


@app.command()
def lab(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="Where the copy goes. By default, Documents/ikyd.")
    ] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="By default, 8888 or the next.")] = None,
    no_browser: NoBrowser = False,
    copy_only: Annotated[bool, typer.Option("--copy-only", help="Make the copy, and stop.")] = False,
) -> None:
    """Open JupyterLab on your own copy of the notebooks, lessons and decks."""
    from ikyd.serving.lab import copy_for_lab, lab

    folder = (folder or platformdirs.user_documents_path() / "ikyd").absolute()
    copy_for_lab(folder) if copy_only else lab(folder, port=port, open_browser=not no_browser)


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


@app.command()
def simulate(
    game: Annotated[str, typer.Argument(help="line or rings")],
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed repeats the same games.")] = 0,
    players: Annotated[
        int, typer.Option(min=1, max=6, help="How many, besides the Rule Keeper or Knower.")
    ] = 3,
    strength: Annotated[str | None, typer.Option(help="Seat only random, cautious or reasoner.")] = None,
    rings: Annotated[
        int | None, typer.Option(min=1, max=3, help="For rings: how many. By default, 2.")
    ] = None,
    coop: Annotated[bool, typer.Option("--coop", help="For rings: the co-op variant.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Have computer players play many games, and say how each strength fared."""
    from ikyd.files.decks import load_deck
    from ikyd.games import results, seats
    from ikyd.games.line import simulation as line
    from ikyd.games.options import Options
    from ikyd.games.rings import kinds
    from ikyd.games.rings import simulation as in_rings
    from ikyd.logic.hypotheses import Hypotheses
    from ikyd.logic.spaces import listed_space

    decks = {"line": "characters", "rings": "things"}
    game = one_of("game", game, decks)
    strengths = [one_of("--strength", strength, seats.STRENGTHS)] if strength else seats.STRENGTHS
    rules = Hypotheses.of(listed_space(load_deck(decks[game]), None))
    if game == "rings":
        chosen = tuple(kinds.on_offer(rules))[: rings or kinds.USUAL_RINGS]
        options = Options(
            rules, results.rotated(strengths, 0, players), difficulty=None, rings=chosen, coop=coop
        )
        figures = results.summary(map(in_rings.result, in_rings.tables(options, games, seed, strengths)))
    elif rings or coop:
        raise IkydError("--rings and --coop are for the game “rings”.")
    else:
        figures = results.summary(map(line.result, line.tables(rules, games, seed, players, strengths)))
    print(json.dumps(figures, indent=2) if as_json else results.report(figures))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # An old Windows console can't print every name.
    try:
        app(prog_name="ikyd")
    except IkydError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
