"""This module gathers the prose of a lesson that may have TeX, and remarks on any that can't be typeset."""

import re
from collections.abc import Iterator

from msgspec import Struct, structs

from ikyd.common.errors import IkydError
from ikyd.common.tex.finding import source_of, swallowed_command, tex_in, without_tex
from ikyd.common.tex.typesetting import checked
from ikyd.common.translation import _, quoted
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.scenes.blanks import BLANK

# Every text within one of these fields is prose.
_PROSE = (
    *("text", "prompt", "talk", "say", "do", "watch", "options", "why", "starter", "sample"),
    *("idea", "takeaway", "guide"),
)
_IN_BRACKETS = re.compile(r"\\\(.{1,200}?\\\)|\\\[.{1,200}?\\\]")


def _prose_in(value: object, *, is_prose: bool = False) -> Iterator[str]:
    if isinstance(value, str) and is_prose:
        yield value
    elif isinstance(value, Struct):
        for name, part in structs.asdict(value).items():
            if name not in ("steps", "deck"):
                yield from _prose_in(part, is_prose=is_prose or name in _PROSE)
    elif isinstance(value, dict):
        yield from _prose_in([*value, *value.values()], is_prose=is_prose)
    elif isinstance(value, list | tuple):
        for part in value:
            yield from _prose_in(part, is_prose=is_prose)


def _placed_prose(lesson: LessonSetup) -> Iterator[tuple[str, str]]:
    for number, step in enumerate(lesson.steps, 1):
        for text in _prose_in(step):
            yield _("step {number}").format(number=number), text
    for text in _prose_in(lesson.source):
        yield _("the guide or the summary"), text


def all_tex(lesson: LessonSetup) -> list[str]:
    """Returns each piece of TeX in a lesson, with its dollar signs."""
    return [tex[0] for _place, text in _placed_prose(lesson) for tex in tex_in(text)]


def tex_remarks(lesson: LessonSetup) -> list[str]:
    """Returns a remark on each piece of TeX that will not be shown as its author meant."""
    blanks = lesson.puzzle.blanks(lesson.puzzle, is_strict=False)
    remarks = (
        remark for place, text in _placed_prose(lesson) for remark in _remarks_on(text, place, {*blanks})
    )
    return [*dict.fromkeys(remarks)]


def _remarks_on(text: str, place: str, blanks: set[str]) -> Iterator[str]:
    if command := swallowed_command(text):
        remark = _(
            "{place} seems to have lost the backslash of {command}. In a lesson’s file, put text that has"
            " TeX in 'single quotes'. In Python, put an r before its quotes."
        )
        yield remark.format(place=place, command=quoted(command))
        return
    for tex in tex_in(text):
        try:
            checked(tex[0])
        except IkydError as fault:
            remark = _("{place} has the TeX {tex}, which shows as typed. {why}")
            yield remark.format(place=place, tex=quoted(source_of(tex[0]), 40), why=fault)
        for blank in BLANK.finditer(tex[0]):
            if blank[1] in blanks:
                remark = _("{place} has {blank} within TeX, where no blank is filled in.")
                yield remark.format(place=place, blank=quoted(blank[0]))
    if bracketed := _IN_BRACKETS.search(without_tex(text, "…")):
        remark = _("{place} has {tex}. If that is TeX, put it between dollar signs instead.")
        yield remark.format(place=place, tex=quoted(bracketed[0], 40))
