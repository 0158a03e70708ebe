"""This module is the `ikyd` command."""

import io
import json
import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import platformdirs
import typer

from ikyd.authoring.check_reports import deck_or_lesson, doubts_about, report
from ikyd.common.errors import IkydError, one_of, within
from ikyd.common.settings import STORE_NAME, Settings
from ikyd.files.schema import converted
from ikyd.files.tables.options import ReadOptions
from ikyd.rules.rule import Rule

app = typer.Typer(
    help="Work out a secret rule from clues: lessons and games for the classroom and for JupyterLab.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Print the address, but open no browser.")]


def _for_a_table(name: str, kind: Any, help_text: str, **more: Any) -> Parameter:
    """Returns the parameter for one of the flags that say how a table is read."""
    option = typer.Option(help=help_text, rich_help_panel="How a table is read", **more)
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, option])


_READING = (
    _for_a_table("sheet", str, "Which sheet of a workbook."),
    _for_a_table("encoding", str, "Such as cp1250."),
    _for_a_table("separator", str, "comma, semicolon, tab, bar, dash, spaces, none, or the text itself."),
    _for_a_table("header", int, "The row that names the columns. 0 if none does."),
    _for_a_table("transpose", bool, "Whether each column is a card."),
    _for_a_table("name_column", str, 'The column of names. "" numbers the cards.'),
    _for_a_table("decimal", str, "point or comma."),
    _for_a_table("column", list[str], "text, number, yes/no, ticks, picture or skip.", metavar="TITLE=KIND"),
    _for_a_table("all_rows", bool, "Keep rows that look like titles, totals or notes."),
    _for_a_table("hidden", bool, "Keep a workbook's hidden rows and columns."),
)


def reads_a_table(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the flags that say how a table is read. They reach it as its first argument."""

    @wraps(command)
    def with_flags(**given: Any) -> None:
        flags = {flag.name: given.pop(flag.name) for flag in _READING}
        columns = {}
        for title_and_kind in flags.pop("column") or ():
            title, _equals, kind = title_and_kind.rpartition("=")
            columns[title] = kind
        flags["columns"] = columns or None
        options = {name: value for name, value in flags.items() if value is not None}
        converted(options, ReadOptions)  # This refuses a bad value before the command begins.
        command(options, **given)

    # Typer reads the signature, so that must have the flags in place of the first argument.
    _options, *other_parameters = signature(command).parameters.values()
    with_flags.__signature__ = Signature([*other_parameters, *_READING])  # type: ignore[attr-defined]
    return with_flags


DataFolder = Annotated[
    Path | None, typer.Option(help="The folder for saved work, and for your own lessons/ and decks/.")
]


def own_folder(data: Path | None) -> Path:
    """Returns the folder that --data names, or else the usual one."""
    if data and data.exists() and not data.is_dir():
        raise IkydError(f"{data}: --data needs a folder, but this is a file.")
    return (data or Settings.from_environment().data).absolute()


# The servers are imported by their commands, so that `ikyd check` and --help are quick.


@app.command()
def serve(
    notebooks: Annotated[list[Path] | None, typer.Argument(help="Serve just these notebooks.")] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8866,
    data: DataFolder = None,
    no_browser: NoBrowser = False,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let in other devices on this network, by a code.")
    ] = False,
    seats: Annotated[
        int | None, typer.Option(min=1, max=300, help="How many pages can be open at once.")
    ] = None,
    kiosk: Annotated[
        str | None,
        typer.Option(
            metavar="ACTIVITY",
            help="Run unattended: line, rings, who, a lesson, or a puzzle level such as G2.",
        ),
    ] = None,
) -> None:
    """Open the classroom: a home page of activities, with no code in sight."""
    from ikyd.serving import classroom

    if kiosk is not None and notebooks:
        raise IkydError("Give notebooks or --kiosk, not both.")
    settings = Settings(own_folder(data), is_served=True, is_class=lan)
    classroom.serve(
        notebooks or [], settings, port=port, open_browser=not no_browser, seats=seats, kiosk=kiosk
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
    if copy_only:
        copy_for_lab(folder)
    else:
        lab(folder, port=port, open_browser=not no_browser)


@app.command()
@reads_a_table
def check(
    options: dict[str, Any],
    files: Annotated[list[str], typer.Argument(help="Deck or lesson files, or built-in names.")],
    data: DataFolder = None,
) -> None:
    """Check decks and lessons, and say how each was read. The options settle how a table is read."""
    data = own_folder(data)
    faults = 0
    for file in files:
        try:
            print(f"{file}: " + "\n".join(report(file, data, options)), flush=True)
        except IkydError as error:
            print(error, file=sys.stderr)
            faults += 1
    if faults:
        raise typer.Exit(2)


def _ask_for_a_secret(rules: list[Rule]) -> str:
    """Lists the rule cards, and returns the text of the one that is chosen, or else whatever is typed."""
    print(*(f"{number:>3}. {rule}" for number, rule in enumerate(rules, 1)), sep="\n")
    typed: str = typer.prompt("The secret (its number, or a rule of your own)")
    for number, rule in enumerate(rules, 1):
        if typed == str(number):
            return rule.text
    return typed


new = typer.Typer(help="Make something new.", no_args_is_help=True)
app.add_typer(new, name="new")


@new.command()
@reads_a_table
def lesson(
    options: dict[str, Any],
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
    data: DataFolder = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a file of the same name.")] = False,
) -> None:
    """Make a lesson on a deck: the engine picks tempting rivals, and clues that teach."""
    from ikyd.files import writing
    from ikyd.files.decks import deck_file, read_deck
    from ikyd.inference.induction.hypotheses import Hypotheses
    from ikyd.inference.induction.rule_lookup import rule_meant
    from ikyd.inference.induction.spaces import listed_space
    from ikyd.maker import lesson_drafting
    from ikyd.maker.blueprint import BANDS, blueprint
    from ikyd.teaching.lessons import lesson_form, loading

    data = own_folder(data)
    cards = read_deck(deck_file(deck, data), options, with_photos=True)
    band = one_of("--ages", ages.replace("–", "-"), BANDS)
    for doubt in doubts_about(cards):
        print(doubt)
    rules = Hypotheses.of(listed_space(cards, None))
    if secret is None:
        secret = _ask_for_a_secret(list(rules))
    with within("--secret"):
        rule = rule_meant(secret, rules)
    draft = blueprint(rule, band, rivals)
    new_lesson = lesson_drafting.drafted(replace(draft, title=title or draft.title))
    path = out or data / "lessons" / f"{writing.file_stem(new_lesson.title)}.toml"
    with within("--out"):
        loading.check_name(path)
    if path.exists() and not force and sys.stdin.isatty():
        force = typer.confirm(f"Replace {path}?")
    try:
        writing.save_form(path, loading.form_with_deck(new_lesson), lesson_form.FORMAT, replace=force)
    except writing.AlreadyThere as error:
        raise IkydError(f"{error} Give another --title or --out, or add --force to replace it.") from None
    print(*report(str(path), data, {}), f"Saved as {path}", sep="\n")


@app.command("print")
@reads_a_table
def print_(
    options: dict[str, Any],
    source: Annotated[
        str, typer.Argument(metavar="DECK|LESSON", help="A built-in name, a file, or a puzzle's code.")
    ],
    out: Annotated[Path, typer.Option(help="The PDF to write.")],
    part: Annotated[
        list[str] | None,
        typer.Option(
            help="cards, rules or mats; for a lesson also worksheet, key or guide. Repeat it for more."
        ),
    ] = None,
    paper: Annotated[str, typer.Option(help="a4 or letter.")] = "a4",
    versions: Annotated[int, typer.Option(help="How many versions of the worksheet, each with its key.")] = 1,
    seed: Annotated[int, typer.Option(help="Another seed gives other versions.")] = 0,
    small: Annotated[bool, typer.Option("--small", help="Small cards, which suit the mats.")] = False,
    font: Annotated[list[Path] | None, typer.Option(help="A .ttf or .otf file, for another script.")] = None,
    data: DataFolder = None,
) -> None:
    """Make a PDF of a deck's cards and rule cards, or of a lesson's worksheet, key and guide."""
    from ikyd.drawing.paper.printing import PrintOptions, pdf_of
    from ikyd.files.writing import save

    data = own_folder(data)
    if out.suffix.lower() != ".pdf":
        raise IkydError(f"--out: {out} must end in .pdf.")
    parts = []
    for listed in part or ():
        parts += [name.strip() for name in listed.split(",")]
    material = deck_or_lesson(source, data, options)
    for doubt in doubts_about(material):
        print(doubt)
    save(out, pdf_of(material, PrintOptions(parts, paper, versions, seed, small, font or ())), replace=True)
    print(f"Saved as {out}")


@app.command()
def publish(
    out: Annotated[Path, typer.Option(help="FILE.html for one file, or a folder for a static site.")],
    activities: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[ACTIVITY]...",
            help="Lessons, line, rings, who, practice, explorer, puzzles' codes, and decks. "
            "By default, all but your own decks.",
        ),
    ] = None,
    runtime: Annotated[
        Path | None, typer.Option(help="A folder with Pyodide, so that it is not fetched.")
    ] = None,
    data: DataFolder = None,
) -> None:
    """Make a page that plays by itself, with no server: for homework, or where devices can't connect."""
    from ikyd.files.writing import save
    from ikyd.publishing import publish as pages
    from ikyd.publishing import sites
    from ikyd.teaching.library import Library

    is_site = out.suffix.lower() not in (".html", ".htm")
    if is_site:
        sites.check_folder(out)
    runtime = runtime or Settings.from_environment().runtime
    published = pages.publish(
        activities or [], Library(own_folder(data)), runtime, is_site=is_site, tell=print
    )
    if is_site:
        sites.save_site(out, published.files, published.for_teachers)
    else:
        save(out, published.files[sites.INDEX], replace=True)
    megabytes = sum(len(content) for content in published.files.values()) / 1e6
    print(*published.remarks, f"Saved as {out} ({megabytes:.1f} MB)", sep="\n")
    if is_site:
        print(f"The guides and keys are in {sites.teachers_folder(out)}. Keep that folder off the web.")


@app.command()
def collect(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Handed-in files, or folders or zips of them.")
    ],
    data: DataFolder = None,
) -> None:
    """Take handed-in work into the class that is open. It is marked by playing its moves again."""
    from ikyd.classroom.homework.collecting import Collector
    from ikyd.classroom.homework.incoming import in_paths
    from ikyd.classroom.kinds.copies import Copies
    from ikyd.classroom.people.roster import Roster
    from ikyd.classroom.store.database import Store
    from ikyd.classroom.store.works import Works
    from ikyd.screens.registry import KINDS
    from ikyd.teaching.library import Library

    incoming = in_paths(files)
    data = own_folder(data)
    faults = 0
    with closing(Store(data / STORE_NAME)) as store:
        works = Works(store)
        collector = Collector(works, Copies(Library(data), works=works), KINDS)
        for name, message, is_whole in map(collector.take, incoming):
            print(f"{name}: {message}", file=sys.stdout if is_whole else sys.stderr, flush=True)
            if not is_whole:
                faults += 1
        title = Roster(store).current.title
        print(f"{len(incoming) - faults} of {len(incoming)} files went into {title} with no problem.")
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
    strength: Annotated[
        str | None, typer.Option(help="Seat only this one, such as learner or reasoner.")
    ] = None,
    rings: Annotated[
        int | None, typer.Option(min=1, max=3, help="For rings: how many. By default, 2.")
    ] = None,
    coop: Annotated[bool, typer.Option("--coop", help="For rings: the co-op variant.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Have computer players play many games, and say how each strength fared."""
    from ikyd.games import results, seats
    from ikyd.screens.registry import GAMES
    from ikyd.teaching.library import Library

    spec = GAMES[one_of("game", game, GAMES)]
    if (rings or coop) and "rings" not in spec.options.own_names():
        raise IkydError("--rings and --coop are for the game “rings”.")
    strengths = [one_of("--strength", strength, seats.STRENGTHS)] if strength else seats.USUAL_STRENGTHS
    options = spec.first_options(Library(own_folder(None)).deck(spec.deck), rings=rings, coop=coop)
    options = replace(options, players=results.rotated(strengths, 0, players), difficulty=None)
    figures = results.summary(spec.simulate(options, games, seed, strengths))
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
