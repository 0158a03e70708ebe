"""`ikyd publish` makes a page that plays by itself."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ikyd.cli.flags import (
    A_KIOSK,
    DataFolder,
    KioskPicture,
    KioskTitle,
    KioskWelcome,
    kiosk_words,
    own_folder,
)
from ikyd.cli.servers import NoRepeats
from ikyd.common.errors import IkydError
from ikyd.common.settings import Settings


class PublishCommand(NoRepeats):
    """This command also takes --kiosk=ACTIVITY, as `ikyd serve` does, though its --kiosk is a flag."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        split = [arg.split("=", 1) if arg.startswith("--kiosk=") else [arg] for arg in args]
        return super().parse_args(ctx, [part for parts in split for part in parts])


def publish(
    out: Annotated[
        Path,
        typer.Option(help="FILE.html for one file, a folder for a static site, or FILE.zip with --scorm."),
    ],
    activities: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[ACTIVITY]...",
            help="Notebooks, lessons, line, rings, who, practice, explorer, puzzles' codes, and decks. "
            "By default, all but notebooks and your own decks.",
        ),
    ] = None,
    runtime: Annotated[
        Path | None, typer.Option(help="A folder with Pyodide, so that it is not fetched.")
    ] = None,
    data: DataFolder = None,
    scorm: Annotated[
        bool, typer.Option("--scorm", help="Make a SCORM 1.2 package, which sends its score to an LMS.")
    ] = False,
    kiosk: Annotated[
        bool,
        typer.Option(
            "--kiosk",
            help="Make a kiosk of the activities, or of a NAME.kiosk.toml. It runs from a memory stick, and "
            "keeps nothing. It takes GAME:DECK, and puzzle levels such as G2.",
            rich_help_panel=A_KIOSK,
        ),
    ] = False,
    title: KioskTitle = None,
    welcome: KioskWelcome = None,
    picture: KioskPicture = None,
) -> None:
    """Make a page that plays by itself, with no server: for homework, a course's site or a kiosk."""
    from ikyd.files.writing import save
    from ikyd.publishing import publish as pages
    from ikyd.publishing import sites
    from ikyd.screens.console.publishing import Shape, zipped
    from ikyd.screens.kiosk.kiosk_file import is_a_kiosk_file
    from ikyd.teaching.library import Library

    names = activities or []
    kiosk = kiosk or any(map(is_a_kiosk_file, names))
    words = kiosk_words(title, welcome, picture, is_kiosk=kiosk)
    if kiosk and scorm:
        raise IkydError("A kiosk keeps no scores, so it can’t be a SCORM package. Give --kiosk or --scorm.")
    shape: Shape
    if scorm:
        shape = "scorm"
        if out.suffix.lower() != ".zip":
            raise IkydError("A SCORM package is a zip. Give --out a name that ends in .zip.")
    elif out.suffix.lower() in (".html", ".htm"):
        shape = "file"
    else:
        shape = "site"
        sites.check_folder(out)
    runtime = runtime or Settings.from_environment().runtime
    if kiosk:
        from ikyd.publishing.kiosks import publish_kiosk

        published = publish_kiosk(
            names, own_folder(data), runtime, is_site=shape == "site", tell=print, **words
        )
    else:
        published = pages.publish(names, Library(own_folder(data)), runtime, shape=shape, tell=print)
    if shape == "site":
        sites.save_site(out, published.files, published.for_teachers)
        size = sum(len(content) for content in published.files.values())
    else:
        content = zipped(published.files) if scorm else published.files[sites.INDEX]
        save(out, content, replace=True)
        size = len(content)
    print(*published.remarks, f"Saved as {out} ({size / 1e6:.1f} MB)", sep="\n")
    if published.for_teachers:
        print(f"The guides and keys are in {sites.teachers_folder(out)}. Keep that folder off the web.")
    if shape == "site" and kiosk:
        print("That is a website’s folder. For a memory stick, give --out a name that ends in .html.")
    elif shape == "site" and out.suffix.lower() == ".zip":
        print("That is a website’s folder, and not a zip. For a SCORM package, add --scorm.")
