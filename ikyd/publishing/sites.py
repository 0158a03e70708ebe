"""A published site on the disk: the folder for students, and the teachers' own beside it."""

import json
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote, unquote

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.drawing.templating import script
from ikyd.files.writing import save
from ikyd.publishing.code import Files, bundled

INDEX, TEACHERS_PAGE, _WORKER = "index.html", "teachers.html", "offline.js"


def with_worker(files: Files) -> Files:
    """Adds the service worker that keeps these files on a student's device."""
    listing, version = ["./", *map(quote, files)], sha256(bundled(files)).hexdigest()[:12]
    head = f"const FILES = {json.dumps(listing)};\nconst VERSION = {json.dumps(version)};\n"
    return files | {_WORKER: (head + script("published/offline.js")).encode()}


def teachers_folder(site: Path) -> Path:
    site = site.resolve()
    return site.parent / f"{site.name}-teachers"


def check_folder(site: Path) -> None:
    for folder in (site, teachers_folder(site)):
        if folder.is_file():
            cause = _("{path} is a file. Give a folder, or a name that ends in .html.")
            raise IkydError(cause.format(path=folder))
    if (site / INDEX).exists() and not (site / _WORKER).exists():
        raise IkydError(_("{path} has another site’s index.html. Give a new folder.").format(path=site))


def save_site(site: Path, files: Files, for_teachers: Files) -> None:
    """It takes away only what an earlier publishing left, which may include keys."""
    old: list[str] = []
    with suppress(OSError, ValueError):
        old = json.loads((site / _WORKER).read_text("utf-8").partition("= ")[2].partition(";\n")[0])
    for name, content in for_teachers.items():
        save(teachers_folder(site) / name, content, replace=True)
    for name, content in files.items():
        save(site / name, content, replace=True)
    for name in {*map(unquote, old)} - files.keys():
        if name == TEACHERS_PAGE or re.fullmatch(r"(parts|pdf)/[^/\\]+", name):
            (site / name).unlink(missing_ok=True)
    with suppress(OSError):  # It stays if the teacher has put anything there.
        (site / "pdf").rmdir()
