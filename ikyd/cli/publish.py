"""`ikyd publish` makes a page that plays by itself."""

from pathlib import Path
from typing import Annotated

import typer

from ikyd.cli.flags import DataFolder, own_folder
from ikyd.common.errors import IkydError
from ikyd.common.settings import Settings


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
) -> None:
    """Make a page that plays by itself, with no server: for homework, or where devices can't connect."""
    from ikyd.files.writing import save
    from ikyd.publishing import publish as pages
    from ikyd.publishing import sites
    from ikyd.screens.console.publishing import Shape, zipped
    from ikyd.teaching.library import Library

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
    published = pages.publish(activities or [], Library(own_folder(data)), runtime, shape=shape, tell=print)
    if shape == "site":
        sites.save_site(out, published.files, published.for_teachers)
        size = sum(len(content) for content in published.files.values())
    else:
        content = zipped(published.files) if scorm else published.files[sites.INDEX]
        save(out, content, replace=True)
        size = len(content)
    print(*published.remarks, f"Saved as {out} ({size / 1e6:.1f} MB)", sep="\n")
    if shape == "site":
        print(f"The guides and keys are in {sites.teachers_folder(out)}. Keep that folder off the web.")
        if out.suffix.lower() == ".zip":
            print("That is a website’s folder, and not a zip. For a SCORM package, add --scorm.")
