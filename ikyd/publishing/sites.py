"""A published site has a folder for students, and the teachers' own folder beside it."""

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

INDEX = "index.html"
TEACHERS_PAGE = "teachers.html"
_WORKER = "offline.js"


def with_worker(files: Files) -> Files:
    """Adds the service worker that keeps these files on a student's device."""
    listing = ["./", *map(quote, files)]
    version = sha256(bundled(files)).hexdigest()[:12]
    head = f"const FILES = {json.dumps(listing)};\nconst VERSION = {json.dumps(version)};\n"
    return files | {_WORKER: (head + script("published/offline.js")).encode()}


def teachers_folder(site: Path) -> Path:
    site = site.resolve()
    return site.parent / f"{site.name}-teachers"


def check_folder(site: Path) -> None:
    """Refuses a place for a site if a file, or a site that is not ours, is in the way."""
    for folder in (site, teachers_folder(site)):
        if folder.is_file():
            cause = _("{path} is a file. Give a folder, or a name that ends in .html.")
            raise IkydError(cause.format(path=folder))
    if (site / INDEX).exists() and not (site / _WORKER).exists():
        raise IkydError(_("{path} has another site’s index.html. Give a new folder.").format(path=site))


def save_site(site: Path, files: Files, for_teachers: Files) -> None:
    """Saves both folders. It takes away only what an earlier publishing left, which may include keys."""
    earlier = _published_earlier(site)
    for name, content in for_teachers.items():
        save(teachers_folder(site) / name, content, replace=True)
    for name, content in files.items():
        save(site / name, content, replace=True)
    for name in earlier - files.keys():
        if name == TEACHERS_PAGE or re.fullmatch(r"(parts|pdf)/[^/\\]+", name):
            (site / name).unlink(missing_ok=True)
    with suppress(OSError):  # It stays if the teacher has put anything there.
        (site / "pdf").rmdir()


def _published_earlier(site: Path) -> set[str]:
    """Returns the names of the files that a site has, as the first line of its service worker lists them."""
    listing: list[str] = []
    with suppress(OSError, ValueError):
        worker = (site / _WORKER).read_text("utf-8")
        listing = json.loads(worker.partition("= ")[2].partition(";\n")[0])
    return {unquote(name) for name in listing}
