"""These commands check, draft and print decks and lessons."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from ikyd.authoring.check_reports import deck_or_lesson, doubts_about, report
from ikyd.cli.flags import DataFolder, own_folder, reads_a_table
from ikyd.common.errors import IkydError, one_of, within
from ikyd.rules.rule import Rule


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


@reads_a_table
def print_(
    options: dict[str, Any],
    source: Annotated[
        str,
        typer.Argument(
            metavar="DECK|LESSON", help="A built-in name, a file, a puzzle's code, or a level such as V2."
        ),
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
    puzzles: Annotated[int | None, typer.Option(help="For a level, how many are on each worksheet.")] = None,
    seed: Annotated[int, typer.Option(help="Another seed gives other versions, or other puzzles.")] = 0,
    small: Annotated[bool, typer.Option("--small", help="Small cards, which suit the mats.")] = False,
    font: Annotated[list[Path] | None, typer.Option(help="A .ttf or .otf file, for another script.")] = None,
    data: DataFolder = None,
) -> None:
    """Make a PDF of a deck's cards, of a lesson's worksheet, key and guide, or of practice puzzles."""
    from ikyd.drawing.paper.practice import pdf_of_level
    from ikyd.drawing.paper.printing import PrintOptions, pdf_of
    from ikyd.files.paths import deck_files, lesson_files
    from ikyd.files.writing import save
    from ikyd.teaching.library import Library
    from ikyd.teaching.puzzles.practice import STARTS

    data = own_folder(data)
    if out.suffix.lower() != ".pdf":
        raise IkydError(f"--out: {out} must end in .pdf.")
    parts = []
    for listed in part or ():
        parts += [name.strip() for name in listed.split(",")]
    order = PrintOptions(parts, paper, versions, seed, small, font or ())
    is_a_files_name = source in deck_files(data) or source in lesson_files(data) or Path(source).is_file()
    if source.upper() in STARTS and not is_a_files_name:
        pdf = pdf_of_level(source.upper(), puzzles, Library(data), order)
    elif puzzles is not None:
        raise IkydError(f"--puzzles is only for a level of practice, such as V2, and {source} is not one.")
    else:
        material = deck_or_lesson(source, data, options)
        for doubt in doubts_about(material):
            print(doubt)
        pdf = pdf_of(material, order)
    save(out, pdf, replace=True)
    print(f"Saved as {out}")
