"""A lesson on paper: its worksheet, the worksheet's key, and the teacher's guide."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, product, takewhile
from string import ascii_uppercase

from ikyd.common.chance import Dice, shuffled
from ikyd.common.translation import _, capitalized
from ikyd.drawing.paper.document import Document, SheetData
from ikyd.drawing.prose import runs
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.guide_views import guide_parts
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.lessons.veiling import veiled
from ikyd.teaching.lessons.viewing import has_panel
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.questions import with_verdict
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.step import Step, Walked

# A list is printed when a question first needs it, or from the start if it is short.
_MOST_LISTED = 60
_SHORT_LIST = 16


def _letters() -> Iterator[str]:
    return ("".join(letters) for size in count(1) for letters in product(ascii_uppercase, repeat=size))


def _groups(document: Document, groups: list[tuple[tuple[Card, ...], str]]) -> list[SheetData]:
    return [{"cards": [*map(document.card, cards)], "note": note} for cards, note in groups]


class Worksheet:
    """Paper can't answer back, so it follows the key's own path, and the teacher answers a student's
    tests."""

    def __init__(
        self,
        document: Document,
        lesson: LessonSetup,
        version: str,
        dice: Dice | None,
        others: Sequence[Rule] = (),
    ) -> None:
        """With `dice`, the rules are lettered in another order. `others` are the secrets of version A."""
        self._document, self._lesson, self._version = document, lesson, version
        self._blocks: list[SheetData] = []
        self._answers: list[SheetData] = []
        self._lettered: dict[Rule, str] = {}
        self._secret(lesson.puzzle)
        steps = walk(lesson)
        # How things stood at this puzzle's first question about its secret.
        first_asked: Scene | None = None
        for number, walked in enumerate(steps, 1):
            step, scene = walked.step, first_asked or walked.before
            rest = takewhile(lambda later: not later.step.begins_puzzle, steps[number - 1 :])
            ahead = [one.step for one in rest if one.step.is_about_the_secret]
            most = _SHORT_LIST if walked.key is None else _MOST_LISTED
            if step.begins_puzzle:
                self._lettered = {}
                self._secret(walked.after)
            elif ahead and has_panel(lesson, number - 1):
                # What is left after a question is its answer, so the list is the one from before any.
                if not (self._lettered or step.hides_the_list or step.looks_back):
                    rules = scene.rules_to_letter(most)
                    self._list(shuffled(rules, dice("letters", number)) if dice else rules)
                if self._is_bare:
                    self._track(scene)
            # While questions remain, a rule that the text names is one guess among others, and must stay.
            secrets = [] if ahead else [walked.before.secret, *others]
            self._step(number, walked, veiled(step, secrets) if first_asked else step)
            if step.begins_puzzle:
                first_asked = None
            elif step.is_about_the_secret:
                first_asked = scene

    def _track(self, scene: Scene) -> None:
        """Prints the suspects to cross out, or a blank grid, if this kind of puzzle has either."""
        (cards, grids), self._is_bare = scene.tracker(_MOST_LISTED), False
        if cards or grids:
            block: SheetData = {"kind": "board", "title": _("Keep track here.")}
            self._blocks.append(block | {"cards": [*map(self._document.card, cards)], "grids": grids})

    def _secret(self, scene: Scene) -> None:
        secret, self._is_bare = scene.secret, True
        sentence = scene.secret_in_words
        more = "" if sentence in (secret.label, f"{secret.label}.") else as_markdown(sentence)
        text = runs(f"**{as_markdown(secret.label)}.** {more}")
        self._answers.append({"kind": "section", "title": _("The secret"), "text": text})

    def _list(self, rules: Sequence[Rule]) -> None:
        if not rules:
            return
        self._lettered = dict(zip(rules, _letters(), strict=False))
        listed = [self._document.rule(rule) | {"letter": letter} for rule, letter in self._lettered.items()]
        self._blocks.append(
            {"kind": "rules", "title": _("The list of rules. Cross them out as you go."), "rules": listed}
        )

    def _named(self, rule: Rule) -> str:
        return f"{self._lettered[rule]} ({rule.label})" if rule in self._lettered else rule.label

    def _step(self, number: int, walked: Walked, step: Step) -> None:
        """The step is printed in the wording given, and the key has whatever that leaves out."""
        printed = step.on_paper(replace(walked, step=step, question=step.asked(walked.before)), self._named)
        if step != walked.step and not printed[0].key:
            printed[0].key = walked.question.prompt
        for at, one in enumerate(printed):
            block: SheetData = {"kind": "step", "number": "" if at else str(number), "text": runs(one.text)}
            block |= {"options": [], "cards": _groups(self._document, one.cards), "leads": step.begins_puzzle}
            block["photo"] = one.photo and self._document.photo(one.photo)
            self._blocks.append(block | one.parts)
            if one.key:
                self._answers.append(
                    {"kind": "section", "title": f"{number}. {step.name}", "text": runs(one.key)}
                )

    def add_worksheet(self) -> None:
        advice = _("Cover the page with another sheet. Slide it down after each answer.")
        sheet = {"kind": "text", "title": self._lesson.title, "about": self._version, "blocks": self._blocks}
        self._document.sheets.append(sheet | {"name": _("Name:"), "advice": advice})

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
            "title": one.title,
            "text": runs(one.question.in_full),
            "cards": _groups(document, with_verdict(one.question.cards, one.question.fits)),
            "notes": [[title, runs(text)] for title, text in one.notes.items()],
        }
        for one in steps
    ]
    facts = [
        _("Teacher’s guide"),
        capitalized(lesson.ages_in_words),
        lesson.minutes and _("{n} minutes").format(n=lesson.minutes),
    ]
    blocks = [*sections(before), *noted, *sections(after)]
    document.sheets.append(
        {
            "kind": "text",
            "title": lesson.title,
            "about": " · ".join(map(str, filter(None, facts))),
            "blocks": blocks,
        }
    )
