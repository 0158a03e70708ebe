"""SCORM 1.2 keeps only 4,096 characters for each student. This module spells a student's work in them.

The text has four parts with a full stop after each but the last: the format, the least score to report, the
lessons' tallies, and the logs. The tallies always fit, and the score rests on them alone. The logs get the
room that is left, so a system that cuts the text short takes them first.
"""

import binascii
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, NamedTuple

import msgspec

from ikyd.teaching.scenes.questions import Mark

MOST_CHARACTERS = 4096
_FORMAT = "ikyd1"
_LETTERS: dict[Mark, str] = {"right": "r", "partly": "p", "wrong": "w", "shown": "s", "written": "t"}
_MARKS = {letter: mark for mark, letter in _LETTERS.items()}
_UNANSWERED = "x"
_TALLY = r"([0-9a-f]{6})(\d{1,4})([FU])([rpwstx]*)-"
_WHOLE = re.compile(rf"{_FORMAT}\.(?P<least>\d{{1,5}})\.(?P<tallies>(?:{_TALLY})*)\.(?P<logs>.*)", re.DOTALL)


@dataclass
class LessonTally:
    """A tally is the least that is kept of a lesson."""

    # The mark of each step's first answer.
    marks: dict[int, Mark] = field(default_factory=dict)
    # The step at which to go on, if the log is not kept.
    place: int = 0
    is_finished: bool = False


class KeptLog(msgspec.Struct, array_like=True, omit_defaults=True):
    """This is a work's moves. A lesson of the package has its tag for `activity`, and at most a deal."""

    activity: str
    moves: list[tuple[str, dict[str, Any]]]
    kind: str = ""
    title: str = ""
    outline: str = ""
    setup: str = ""


class Suspended(NamedTuple):
    """This is all that the text holds."""

    # The tallies are under their lessons' tags, with the latest to change last.
    tallies: Mapping[str, LessonTally]
    logs: Sequence[KeptLog] = ()
    # A score that was reported for work which has since been lost.
    least_score: float = 0


def tag_of(name: str, outline: str) -> str:
    """Returns a short name for a lesson, which changes if its questions do."""
    return sha256(f"{name} {outline}".encode()).hexdigest()[:6]


def _spelled(tag: str, tally: LessonTally) -> str:
    places = range(max(tally.marks, default=-1) + 1)
    marks = "".join(_LETTERS[tally.marks[at]] if at in tally.marks else _UNANSWERED for at in places)
    return f"{tag}{tally.place}{'F' if tally.is_finished else 'U'}{marks}-"


def as_suspend_data(suspended: Suspended) -> str:
    """Returns the text, however long it is. It has only characters that no system needs to escape."""
    tallies = "".join(_spelled(tag, tally) for tag, tally in suspended.tallies.items())
    logs = b""
    if suspended.logs:
        logs = urlsafe_b64encode(zlib.compress(msgspec.json.encode(suspended.logs), 9))
    return f"{_FORMAT}.{round(suspended.least_score * 100)}.{tallies}.{logs.decode().rstrip('=')}"


def fits(suspended: Suspended) -> bool:
    return len(as_suspend_data(suspended)) <= MOST_CHARACTERS


def read_suspend_data(text: str) -> Suspended | None:
    """Returns what a text holds, without its logs if they are spoiled, or None if its tallies are."""
    whole = _WHOLE.fullmatch(text)
    if whole is None:
        return None
    tallies = {}
    for tag, place, state, letters in re.findall(_TALLY, whole["tallies"]):
        marks = {at: _MARKS[letter] for at, letter in enumerate(letters) if letter != _UNANSWERED}
        tallies[tag] = LessonTally(marks, int(place), is_finished=state == "F")
    try:
        logs = msgspec.json.decode(
            zlib.decompress(urlsafe_b64decode(whole["logs"] + "==")), type=list[KeptLog]
        )
    except (binascii.Error, ValueError, zlib.error, msgspec.MsgspecError):
        logs = []
    return Suspended(tallies, logs, min(int(whole["least"]) / 100, 100))


def fullest_tallies(lengths: Iterable[int]) -> Suspended:
    """Returns the longest tallies that lessons with these numbers of steps can have."""
    tallies = {
        f"{number:06x}": LessonTally(dict.fromkeys(range(length), "right"), length)
        for number, length in enumerate(lengths)
    }
    return Suspended(tallies, least_score=100)
