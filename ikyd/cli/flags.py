"""Several commands share these flags."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from ikyd.common.errors import IkydError
from ikyd.common.settings import Settings
from ikyd.files.schema import converted
from ikyd.files.tables.options import ReadOptions

NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Print the address, but open no browser.")]


def _for_a_table(name: str, kind: Any, help_text: str, **more: Any) -> Parameter:
    """Returns the parameter for one of the flags that say how a table is read."""
    option = typer.Option(help=help_text, rich_help_panel="How a table is read", **more)
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, option])


_READING = (
    _for_a_table("sheet", str, "Which sheet of a workbook."),
    _for_a_table("encoding", str, "Such as cp1250."),
    _for_a_table("separator", str, "comma, semicolon, tab, bar, dash, spaces, none, or the text itself."),
    _for_a_table("cells", str, "The part of the sheet that has the table, such as A1:D8, or all."),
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


A_KIOSK = "A kiosk"
KioskTitle = Annotated[str | None, typer.Option(help="Your own title.", rich_help_panel=A_KIOSK)]
KioskWelcome = Annotated[
    str | None, typer.Option(help="A sentence or two that invite a visitor.", rich_help_panel=A_KIOSK)
]
KioskPicture = Annotated[
    str | None, typer.Option(help="The file of a photo or logo, or an emoji.", rich_help_panel=A_KIOSK)
]


def kiosk_words(
    title: str | None, welcome: str | None, picture: str | None, *, is_kiosk: bool
) -> dict[str, str | None]:
    """Returns a venue's title, welcome and picture by name, and refuses any that has no kiosk to go in."""
    words = {"title": title, "welcome": welcome, "picture": picture}
    for name, value in words.items():
        if value is not None and not is_kiosk:
            raise IkydError(f"--{name} is only for a kiosk. Add --kiosk and an activity, or leave it out.")
    return words


def own_folder(data: Path | None) -> Path:
    """Returns the folder that --data names, or else the usual one."""
    if data and data.exists() and not data.is_dir():
        raise IkydError(f"{data}: --data needs a folder, but this is a file.")
    return (data or Settings.from_environment().data).absolute()
