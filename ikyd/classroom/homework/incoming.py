"""Finds each piece of handed-in work in whatever a teacher gives: files, folders, zips and pasted text.

Nothing that a person put there is passed over. What is no handed-in work is found too, to be refused by name.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ikyd.classroom.homework import handed_text
from ikyd.classroom.homework.handed_in import MOST_MEGABYTES, HandedIn, read_file
from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.files.archives import files_in_zip, is_a_zip, is_the_systems
from ikyd.files.text import MAX_MEGABYTES, decoded, read_data

MOST_IN_A_ZIP = 1000
# A school's system zips the class's files, and a student may have zipped their own.
_MOST_ZIPS_DEEP = 2
_MOODLE_FOLDER = re.compile(r"(.+)_\d+_assignsubmission_\w*")
# It takes a limit in megabytes.
Reader = Callable[[int], bytes]


class Incoming(NamedTuple):
    # Its path within what was given. Two may have the same one.
    name: str
    # What it holds, or why that can't be read.
    file: HandedIn | IkydError
    # The folder that tells it from the others, which is most likely its student's name.
    folder: str = ""

    @property
    def stem(self) -> str:
        """Its own name with no ending, of which Windows may have added a second."""
        return re.sub(r"(?i)(\.(json|txt|html?))+$", "", PurePosixPath(self.name).name)


def megabytes_for(name: str) -> int:
    return MAX_MEGABYTES if is_a_zip(name) else MOST_MEGABYTES


def in_upload(name: str, data: bytes) -> list[Incoming]:
    return _with_folders([*_in_file(name, lambda _megabytes: data)])


def in_paths(given: object) -> list[Incoming]:
    """`given` is a file, a folder, or a list of them."""
    found: list[Incoming] = []
    for one in given if isinstance(given, Iterable) and not isinstance(given, str) else [given]:
        if not isinstance(one, str | os.PathLike):
            cause = _("Give a file, a folder or a list of files, not {value}.")
            raise IkydError(cause.format(value=quoted(repr(one))))
        if (path := Path(one).expanduser()).is_dir():
            found += _in_folder(path, {earlier.name for earlier in found})
        else:
            found += _in_file(Path(one).as_posix(), partial(read_data, path))
    if not found:
        raise IkydError(_("There is no handed-in file there. Their names end in .json."))
    return _with_folders(found)


def _in_folder(folder: Path, taken: set[str]) -> Iterator[Incoming]:
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        is_hidden = any(part.startswith(".") for part in inside.parts)
        if not (path.is_dir() or is_hidden or is_the_systems(inside)):
            name = path.as_posix() if inside.as_posix() in taken else inside.as_posix()
            yield from _in_file(name, partial(read_data, path))


def _in_file(name: str, read: Reader, depth: int = 0) -> Iterator[Incoming]:
    try:
        content = read(megabytes_for(name))
        if is_a_zip(name):
            yield from _in_zip(name, content, depth + 1)
        else:
            yield from _in_text(name, _text_of(content))
    except IkydError as fault:
        yield Incoming(name, fault)


def _text_of(content: bytes) -> str:
    try:
        return decoded(content)[0]
    except IkydError:  # The usual advice, to save it as text, would not help.
        cause = _("it is not the file that “Hand in” saves. If a student’s text is in it, paste that.")
        raise IkydError(cause) from None


def _in_zip(name: str, content: bytes, depth: int) -> list[Incoming]:
    if depth > _MOST_ZIPS_DEEP:
        raise IkydError(_("it is inside too many other zips. Unzip those first."))
    if not (files := files_in_zip(content)):
        raise IkydError(_("it has no file in it."))
    too_many = IkydError(_("it has more than the limit of {most:,} files.").format(most=MOST_IN_A_ZIP))
    if len(files) > MOST_IN_A_ZIP:
        raise too_many
    found: list[Incoming] = []
    for file in files:
        found += _in_file(f"{name}/{file.path}", file.read, depth)
        if len(found) > MOST_IN_A_ZIP:
            raise too_many
    return found


def _in_text(name: str, text: str) -> Iterator[Incoming]:
    # A student's written answer may hold anything, the marks of pasted work included.
    is_json = text.lstrip().startswith("{")
    if is_json or not (codes := handed_text.codes_in(text)):
        yield Incoming(name, read_file(text))
        return
    if len(codes) > MOST_IN_A_ZIP:
        raise IkydError(_("it has more than the limit of {most:,} texts.").format(most=MOST_IN_A_ZIP))
    for number, code in enumerate(codes, 1):
        own_name = name if len(codes) == 1 else f"{name} ({number})"
        try:
            yield Incoming(own_name, read_file(handed_text.file_of(code, MOST_MEGABYTES)))
        except IkydError as fault:
            yield Incoming(own_name, fault)


def _with_folders(found: list[Incoming]) -> list[Incoming]:
    """In a layout such as `Ann/Week 3/homework.json`, each file's folder says whose it is."""
    files = [(PurePosixPath(one.name), one.file) for one in found if isinstance(one.file, HandedIn)]
    students_under = defaultdict(set)
    for path, file in files:
        for folder in path.parents:
            students_under[folder].add(file.student)
    own_folders = {path: _own_folder(path, students_under) for path, _file in files}
    # Where only a few are alone in a folder, it is more likely called “late” than after a student.
    is_the_layout = 2 * sum(map(bool, own_folders.values())) > len(own_folders)
    stems = Counter(one.stem for one in found)

    def folder_of(one: Incoming) -> str:
        path = PurePosixPath(one.name)
        for name in path.parent.parts:
            if moodles := _MOODLE_FOLDER.fullmatch(name):
                return moodles[1]
        if isinstance(one.file, IkydError):
            return ""
        # A notebook's file has no nickname, and its student was asked to give it their own name.
        is_named = not one.file.nickname and stems[one.stem] == 1
        return own_folders[path] if is_the_layout and not is_named else ""

    return [one._replace(folder=folder_of(one)) for one in found]


def _own_folder(path: PurePosixPath, students_under: dict[PurePosixPath, set[str]]) -> str:
    """Returns the name of the folder at which this student's files part from the others'."""
    for folder in reversed(path.parents):
        if len(students_under[folder]) == 1 < len(students_under[folder.parent]):
            return re.sub(r"(?i)\.zip$", "", folder.name)
    return ""
