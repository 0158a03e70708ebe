"""A SCORM 1.2 package is a page in one file, and a manifest that tells a course's system to open it."""

import re
from xml.sax.saxutils import escape

from ikyd.classroom.scorm.kept_logs import spelled
from ikyd.classroom.scorm.suspend_data import KeptLog, fits, fullest_tallies, tag_of
from ikyd.classroom.store.digests import outline
from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.publishing.contents import Contents
from ikyd.publishing.sites import INDEX
from ikyd.screens.booklets.recipes import LessonRecipe
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.scoring import score_without_writing
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.scenes.moves import Move, Next
from ikyd.teaching.steps.step import Task

MANIFEST = "imsmanifest.xml"
_MOST_TITLE = 200
# It gives no mastery score, with which a system would call a student who stops halfway "failed".
_MANIFEST_TEXT = """<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="ikyd-{id}" version="1"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="organization">
    <organization identifier="organization">
      <title>{title}</title>
      <item identifier="item" identifierref="page" isvisible="true">
        <title>{title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="{index}">
      <file href="{index}"/>
    </resource>
  </resources>
</manifest>
"""


def manifest(title: str, page_id: str) -> bytes:
    # XML can't hold these characters, even if they are escaped.
    plain = re.sub("[\x00-\x1f\ufffe\uffff]", " ", title)[:_MOST_TITLE]
    return _MANIFEST_TEXT.format(id=page_id, title=escape(plain), index=INDEX).encode()


def outlines(contents: Contents) -> dict[str, str]:
    return {name: outline(lesson) for name, lesson in contents.all_lessons.items()}


def _best_log(name: str, lesson: LessonSetup) -> KeptLog:
    """Returns the log of a student who goes once through a lesson, and gives the key's answers."""
    moves: list[Move] = []
    for walked in walk(lesson):
        if isinstance(walked.step, Task):
            moves += walked.step.moves_of(walked.key or ())
        moves.append(Next())
    return KeptLog(tag_of(name, outline(lesson)), [*map(spelled, moves)])


def remarks_on(contents: Contents) -> list[str]:
    """Returns what a teacher should know of a package. It refuses one whose scores might not all be kept."""
    lessons = contents.all_lessons
    tallies = fullest_tallies(len(lesson.steps) for lesson in lessons.values())
    if not fits(tallies):
        raise IkydError(_("SCORM has no room for the scores of so many lessons. Make several packages."))
    remarks = []
    if not any(score_without_writing(lesson.steps, {}).out_of for lesson in lessons.values()):
        remarks.append(_("Nothing in this package is scored, so it reports only whether it was completed."))
    elif contents.others:
        remarks.append(_("Only the lessons count toward the score. Games and practice don’t."))
    elif not all(isinstance(recipe, LessonRecipe) for recipe in contents.recipes):
        remarks.append(_("Only the lessons count toward the score. A notebook’s steppers and games don’t."))
    if any(step.answer_type.is_prose for lesson in lessons.values() for step in lesson.steps):
        remarks.append(_("Written answers are not scored, and you can’t read them in your course."))
    if not fits(tallies._replace(logs=[_best_log(name, lesson) for name, lesson in lessons.items()])):
        text = _(
            "SCORM has too little room for every answer to so many lessons. Each student’s score and place "
            "are kept, but not all their older answers. To keep more, make several packages."
        )
        remarks.append(text)
    return remarks
