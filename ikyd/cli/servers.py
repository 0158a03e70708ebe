"""`ikyd serve` and `ikyd lab` each start a server."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperOption

from ikyd.cli.flags import (
    A_KIOSK,
    DataFolder,
    KioskPicture,
    KioskTitle,
    KioskWelcome,
    NoBrowser,
    kiosk_words,
    own_folder,
)
from ikyd.common.errors import IkydError
from ikyd.common.settings import Settings


class NoRepeats(TyperCommand):
    """This command refuses an option that is given twice, where it would otherwise drop the first value."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _values, _others, given = self.make_parser(ctx).parse_args([*args])
        for option, times in Counter(given).items():
            if times > 1 and isinstance(option, TyperOption) and not (option.multiple or option.is_flag):
                raise IkydError(f"{option.opts[0]} is given more than once. Keep the one that you mean.")
        return super().parse_args(ctx, args)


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
        list[str] | None,
        typer.Option(
            metavar="ACTIVITY",
            help="Run unattended: line, rings, who, GAME:DECK, a lesson, a notebook, a puzzle level such as "
            "G2, or a kiosk's file. Give it again for a menu.",
            rich_help_panel=A_KIOSK,
        ),
    ] = None,
    title: KioskTitle = None,
    welcome: KioskWelcome = None,
    picture: KioskPicture = None,
) -> None:
    """Open the classroom: a home page of activities, with no code in sight."""
    from ikyd.serving import classroom

    words = kiosk_words(title, welcome, picture, is_kiosk=bool(kiosk))
    if kiosk and notebooks:
        raise IkydError(f"Give notebooks or --kiosk, not both. For a menu, add: --kiosk {notebooks[0]}")
    settings = Settings(own_folder(data), is_served=True, is_class=lan)
    shown = None
    if kiosk:
        from ikyd.serving.kiosks import checked_kiosk

        shown = checked_kiosk(kiosk, settings.data, words)
        if data and not data.exists():  # A class would make the folder, but a kiosk only reads it.
            print(f"{data}: there is no such folder, so the kiosk uses nothing from it.", file=sys.stderr)
    classroom.serve(
        notebooks or [], settings, port=port, open_browser=not no_browser, seats=seats, kiosk=shown
    )


def lab(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="Where the copy goes. By default, Documents/ikyd.")
    ] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="By default, 8888 or the next.")] = None,
    no_browser: NoBrowser = False,
    copy_only: Annotated[bool, typer.Option("--copy-only", help="Make the copy, and stop.")] = False,
) -> None:
    """Open JupyterLab on your own copy of the notebooks, lessons and decks."""
    from ikyd.files.notebooks import lab_folder
    from ikyd.serving.lab import copy_for_lab, lab

    if folder and folder.is_file():
        raise IkydError(
            f"{folder} is a file. Run “ikyd lab” alone or with a folder, and open it in JupyterLab."
        )
    folder = (folder or lab_folder()).absolute()
    if copy_only:
        copy_for_lab(folder)
    else:
        lab(folder, port=port, open_browser=not no_browser)
