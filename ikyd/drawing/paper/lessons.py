"""This module puts a lesson on paper: its worksheet, the worksheet's key, and the teacher's guide."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, product, takewhile
from string import ascii_uppercase
from typing import cast

from ikyd.common.chance import Dice, shuffled
from ikyd.common.translation import _, capitalized
from ikyd.drawing.paper.document import Document, SheetData
from ikyd.drawing.paper.grids import staircase_block
from ikyd.drawing.prose import runs
from ikyd.drawing.ring_pictures import RingPicture
from ikyd.rules.cards import Card, Photo
from ikyd.rules.grids.grid import LogicGrid
from ikyd.rules.rule import Rule
from ikyd.rules.syntax import Function
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.guide_views import guide_parts, opening_argument
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.lessons.veiling import veiled
from ikyd.teaching.lessons.viewing import has_panel
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.grid_scene import GridScene
from ikyd.teaching.scenes.questions import with_verdict
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.step import Step, Task, Walked
from ikyd.teaching.steps.tell import Tell

# A list is printed when a question first needs it, or from the start if it is short.
_MOST_LISTED = 60
_SHORT_LIST = 16
# A step with more clues or options than this may run on to another page.
_LONG = 20


def _letters() -> Iterator[str]:
    """Yields A to Z, then AA, AB and so on without end."""
    for size in count(1):
        for letters in product(ascii_uppercase, repeat=size):
            yield "".join(letters)


def _groups(document: Document, groups: list[tuple[tuple[Card, ...], str]]) -> list[SheetData]:
    """Returns groups of cards, each with its note, as a sheet holds them."""
    return [{"cards": [*map(document.card, cards)], "note": note} for cards, note in groups]


def _is_a_grids_afterword(walked: Walked) -> bool:
    """Says whether a step only talks about a solved grid, as the screen does beside its chart."""
    step, scene = walked.step, walked.before
    if not isinstance(step, Tell) or step.told or isinstance(step.picture, Photo):
        return False
    return isinstance(scene, GridScene) and scene.remaining.count == 1


def _is_a_problem(step: Step) -> bool:
    """Says whether a step brings its own puzzle and asks about it, so that it leans on no other step."""
    return step.begins_puzzle and isinstance(step, Task)


class Worksheet:
    """A worksheet is one version of a lesson on paper, with its key.

    Paper can't answer back, so it follows the key's own path, and the teacher answers a student's tests.
    """

    def __init__(
        self,
        document: Document,
        lesson: LessonSetup,
        version: str,
        dice: Dice | None,
        others: Sequence[Rule] = (),
    ) -> None:
        """Works out what the sheet and its key hold.

        With `dice`, the rules are lettered in another order. `others` are the secrets of version A.
        """
        self._document = document
        self._lesson = lesson
        self._version = version
        # What the student's sheet holds, and what the key holds.
        self._blocks: list[SheetData] = []
        self._answers: list[SheetData] = []
        # The letter of each rule on this puzzle's list, once that is printed.
        self._lettered: dict[Rule, str] = {}
        # Whether this puzzle has yet to get its suspects or grid.
        self._needs_tracker = True
        # The logic grid that is waiting to be printed under its first clues.
        self._staircase: LogicGrid | None = None
        # Whether a question has been printed, and whether any step comes after one and so might answer it.
        self._has_asked = False
        self._needs_a_cover = False
        # A verdict that comes just after a drawing is read from that, and needs no rings of its own.
        self._last_kind = ""
        self._begin_puzzle(lesson.puzzle)
        if stated := opening_argument(lesson):
            self._blocks.append({"kind": "section", "title": _("Given"), "text": runs("\n".join(stated))})
        self._add_steps(dice, others)

    def _add_steps(self, dice: Dice | None, other_secrets: Sequence[Rule]) -> None:
        steps = walk(self._lesson)
        # This is how things stood at this puzzle's first question about its secret.
        first_asked: Scene | None = None
        for number, walked in enumerate(steps, 1):
            step = walked.step
            if self._has_asked and all(map(_is_a_grids_afterword, steps[number - 1 :])):
                self._add_to_key(number, step, walked.question.prompt)
                continue
            if _is_a_problem(step):
                first_asked = None
            scene = first_asked or walked.before
            rest_of_puzzle = takewhile(lambda later: not later.step.begins_puzzle, steps[number - 1 :])
            has_questions_ahead = any(later.step.is_about_the_secret for later in rest_of_puzzle)
            if step.begins_puzzle:
                self._begin_puzzle(walked.after)
            elif has_questions_ahead and has_panel(self._lesson, number - 1):
                # What is left after a question is its answer, so the list is the one from before any.
                if not (self._lettered or step.hides_the_list or step.is_about_earlier_steps):
                    rules = scene.rules_to_letter(_SHORT_LIST if walked.key is None else _MOST_LISTED)
                    self._add_list(shuffled(rules, dice("letters", number)) if dice else rules)
                if self._needs_tracker:
                    self._add_tracker(scene)
            # While questions remain, a rule that the text names is one guess among others, and must stay.
            secrets = [] if has_questions_ahead else [*walked.before.secrets, *other_secrets]
            worded = veiled(step, secrets, has_premises=walked.before.has_premises) if first_asked else step
            self._add_step(number, walked, worded)
            if self._staircase and (walked.after.clue_count or step.is_about_the_secret):
                # Nobody should have to turn the page between the clues and their grid.
                self._blocks[-1]["leads"] = True
                self._blocks.append(staircase_block(self._document, self._staircase))
                self._staircase = None
            elif self._staircase and not isinstance(step, Task):  # The story stays with them too.
                self._blocks[-1]["leads"] = True
            if step.begins_puzzle and not _is_a_problem(step):
                first_asked = None
            elif step.is_about_the_secret:
                first_asked = scene

    def _add_tracker(self, scene: Scene) -> None:
        """Prints the suspects to cross out, or a blank grid, if this kind of puzzle has either."""
        cards, grids, self._staircase = scene.tracker(_MOST_LISTED)
        self._needs_tracker = False
        if cards or grids:
            block: SheetData = {"kind": "board", "title": _("Keep track here.")}
            self._blocks.append(block | {"cards": [*map(self._document.card, cards)], "grids": grids})

    def _begin_puzzle(self, scene: Scene) -> None:
        """Forgets the last puzzle's list and tracker, and writes any new secret in the key."""
        self._lettered = {}
        self._needs_tracker = True
        for secret in scene.secrets:
            sentence = scene.secret_in_words
            if isinstance(secret.formula, Function):
                sentence = secret.meaning
            more = "" if sentence in (secret.label, f"{secret.label}.") else as_markdown(sentence)
            text = runs(f"**{as_markdown(secret.label)}.** {more}")
            self._answers.append({"kind": "section", "title": _("The secret"), "text": text})

    def _add_list(self, rules: Sequence[Rule]) -> None:
        """Prints the list of rules, and gives each a letter."""
        if not rules:
            return
        self._lettered = dict(zip(rules, _letters(), strict=False))
        listed = [self._document.rule(rule) | {"letter": letter} for rule, letter in self._lettered.items()]
        self._blocks.append(
            {"kind": "rules", "title": _("The list of rules. Cross them out as you go."), "rules": listed}
        )

    def _named(self, rule: Rule) -> str:
        """Returns what the sheet calls a rule: its label, after its letter if it is on the list."""
        return f"{self._lettered[rule]} ({rule.label})" if rule in self._lettered else rule.label

    def _add_step(self, number: int, walked: Walked, step: Step) -> None:
        """Prints a step in the wording of `step`. The key has its answer, or else any veiled wording."""
        # No question of a practice puzzle in logic answers an earlier one.
        # Nor does any of a set's problems.
        place = self._lesson.written_place(number - 1)
        problem = self._lesson.problem_set.problem_with(place)
        is_a_drill = bool(problem) or (self._lesson.is_puzzle and walked.before.has_premises)
        if self._has_asked and not (_is_a_problem(step) or is_a_drill):
            self._needs_a_cover = True
        if isinstance(step, Task):
            self._has_asked = True
        reworded = replace(walked, step=step, question=step.asked(walked.before))
        pieces = step.on_paper(reworded, self._named)
        if step.kind == "valid" and not step.begins_puzzle:
            if is_a_drill:  # The argument is in the step just above.
                pieces[0].text = walked.question.prompt
                self._blocks[-1]["leads"] = True
            if self._last_kind in ("shade", "fill-table"):
                pieces[0].diagram = None
                self._blocks[-1]["leads"] = True
                if is_a_drill:
                    pieces[0].key_diagram, pieces[0].key_table = None, []
        self._last_kind = step.kind
        if step != walked.step and not pieces[0].key:
            pieces[0].key = walked.question.prompt
        for index, piece in enumerate(pieces):
            block: SheetData = {
                "kind": "step",
                "number": str(number) if index == 0 else "",
                "only_tells": index == 0 and not isinstance(step, Task),
                "text": runs(piece.text),
                "options": [],
                "cards": _groups(self._document, piece.cards),
                "is_long": piece.text.count("\n") + len(cast(list[str], piece.parts.get("options", [])))
                > _LONG,
                "leads": step.begins_puzzle and not _is_a_problem(step),
                "photo": self._document.photo(piece.photo) if piece.photo else None,
            }
            if piece.diagram:
                block["drawing"] = RingPicture(piece.diagram).on_paper()
            if problem:
                block["leads"] = place != problem[-1]
            self._blocks.append(block | piece.parts)
            if piece.key:
                self._add_to_key(number, step, piece.key)
                # A picture stays on the page that has its words.
                self._answers[-1]["leads"] = bool(piece.key_diagram or piece.key_world or piece.key_table)
            for diagram in filter(None, [piece.key_diagram, piece.key_world]):
                self._answers.append({"kind": "drawing"} | RingPicture(diagram).on_paper())
            if piece.key_table:
                self._answers.append({"kind": "solution", "rows": piece.key_table})
            if piece.working:
                self._answers.append({"kind": "working", "title": _("Step by step"), "steps": piece.working})

    def _add_to_key(self, number: int, step: Step, text: str) -> None:
        """Adds a step's answer. In a version of a set, the key also has the author's number for the step."""
        title = f"{number}. {step.name}"
        if self._version and self._lesson.written:
            own = _("(your step {n})").format(n=self._lesson.written_place(number - 1) + 1)
            title = f"{title} {own}"
        self._answers.append({"kind": "section", "title": title, "text": runs(text)})

    @property
    def _columns(self) -> int:
        """Returns 2 for a problem set, whose problems are narrow and many."""
        return 2 if self._lesson.problem_set.pools else 1

    def add_worksheet(self) -> None:
        advice = ""
        if self._needs_a_cover:
            advice = _("Cover the page with another sheet. Slide it down after each answer.")
        sheet = {"kind": "text", "title": self._lesson.title, "about": self._version, "blocks": self._blocks}
        self._document.sheets.append(sheet | {"name": _("Name:"), "advice": advice, "columns": self._columns})

    def add_key(self) -> None:
        about = " · ".join(filter(None, [_("Answer key"), self._version]))
        self._document.sheets.append(
            {"kind": "text", "title": self._lesson.title, "about": about, "blocks": self._answers}
        )


def add_guide(document: Document, lesson: LessonSetup) -> None:
    def sections(parts: dict[str, str]) -> list[SheetData]:
        return [{"kind": "section", "title": title, "text": runs(text)} for title, text in parts.items()]

    before, steps, after = guide_parts(lesson)
    noted = [
        {
            "kind": "noted",
            "title": step.title,
            "text": runs(step.question.in_full),
            "cards": _groups(document, with_verdict(step.question.cards, step.question.fits)),
            "notes": [[title, runs(text)] for title, text in step.notes.items()],
        }
        for step in steps
    ]
    facts = [_("Teacher’s guide"), capitalized(lesson.ages_in_words)]
    if lesson.minutes:
        facts.append(_("{n} minutes").format(n=lesson.minutes))
    about = " · ".join(filter(None, facts))
    blocks = [*sections(before), *noted, *sections(after)]
    document.sheets.append({"kind": "text", "title": lesson.title, "about": about, "blocks": blocks})
