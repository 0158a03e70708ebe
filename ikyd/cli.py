"""The `ikyd` command."""

import io
import json
import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import platformdirs
import typer

from ikyd.files.places import usual_folder
from ikyd.files.reports import report
from ikyd.files.schema import converted
from ikyd.files.tables.options import Reading
from ikyd.logic.errors import IkydError, one_of, within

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
    sheet: Annotated[str | None, typer.Option(help="Which sheet of a workbook.")] = None,
    encoding: Annotated[str | None, typer.Option(help="Such as cp1250.")] = None,
    separator: Annotated[str | None, typer.Option(help="comma, semicolon, tab, bar, spaces or none.")] = None,
    header: Annotated[
        int | None, typer.Option(help="The row that names the columns. 0 if none does.")
    ] = None,
    transpose: Annotated[bool | None, typer.Option(help="Whether each column is a card.")] = None,
    name_column: Annotated[
        str | None, typer.Option(help='The column of names. "" numbers the cards.')
    ] = None,
    decimal: Annotated[str | None, typer.Option(help="point or comma.")] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="TITLE=KIND", help="text, number, yes/no, ticks, picture or skip."),
    ] = None,
) -> None:
    """Check decks and lessons, and say how each was read. The options settle how a table is read."""
    given = locals() | {"columns": dict(one.rpartition("=")[::2] for one in column) if column else None}
    options = {name: given[name] for name in Reading.__struct_fields__ if given.get(name) is not None}
    converted(options, Reading)
    faults = 0
    for file in files:
        try:
            print(f"{file}: " + "\n".join(report(file, options)), flush=True)
        except IkydError as error:
            print(error, file=sys.stderr)
            faults += 1
    if faults:
        raise typer.Exit(2)


new = typer.Typer(help="Make something new.", no_args_is_help=True)
app.add_typer(new, name="new")


@new.command()
def lesson(
    deck: Annotated[str, typer.Option(prompt=True, help="A deck's name, or the file of a table.")],
    secret: Annotated[str | None, typer.Option(help="A rule. Without it, you choose a rule card.")] = None,
    rivals: Annotated[
        int | None, typer.Option(help="How many other rules. By default, to suit the ages.")
    ] = None,
    ages: Annotated[str, typer.Option(help="7-10, 11-15 or 16+.")] = "7-10",
    title: Annotated[str | None, typer.Option(help="By default, from the deck's name.")] = None,
    out: Annotated[
        Path | None, typer.Option(help="By default, among your lessons, and so on the home page.")
    ] = None,
    data: Annotated[Path | None, typer.Option(help="The folder that you give to serve, if any.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a file of the same name.")] = False,
) -> None:
    """Make a lesson on a deck: the engine picks tempting rivals, and clues that teach."""
    from ikyd.files import drafting, lesson_forms, lessons, places, writing
    from ikyd.files.decks import deck_file, read_deck, source_of
    from ikyd.logic.hypotheses import Hypotheses
    from ikyd.logic.naming import rule_meant
    from ikyd.logic.spaces import listed_space
    from ikyd.teaching import making

    os.environ[places.OWN_FOLDER] = str(data or places.own_folder())
    cards, band = read_deck(deck_file(deck)), one_of("--ages", ages.replace("–", "-"), making.BANDS)
    for doubt in read.remarks.doubts if (read := source_of(cards).read) else ():
        print(f"Check this: {doubt}")
    rules = Hypotheses.of(listed_space(cards, None))
    if secret is None:
        print(*(f"{number:>3}. {rule}" for number, rule in enumerate(rules, 1)), sep="\n")
        secret = typer.prompt("The secret (its number, or a rule of your own)")
        secret = next((rule.text for number, rule in enumerate(rules, 1) if str(number) == secret), secret)
    with within("--secret"):
        rule = rules.space.as_listed(rule_meant(str(secret), rules))
    draft = making.blueprint(rule, band, rivals)
    made = drafting.drafted(replace(draft, title=title or draft.title))
    path = out or places.own_folder() / "lessons" / f"{writing.file_stem(made.title)}.toml"
    if path.suffix.lower() != ".toml" or path.name.endswith(places.DECK_SUFFIX):
        raise IkydError("--out: a lesson's file must end in .toml, and not in .deck.toml.")
    if path.exists() and not force and sys.stdin.isatty():
        force = typer.confirm(f"Replace {path}?")
    try:
        writing.save_form(path, lessons.whole(made), lesson_forms.FORMAT, replace=force)
    except writing.AlreadyThere as error:
        raise IkydError(f"{error} Give another --title or --out, or add --force to replace it.") from None
    print(*report(str(path), {}), f"Saved as {path}", sep="\n")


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
