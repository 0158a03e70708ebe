"""At the maker's lesson stage, a teacher edits the secret, its rivals, and each step's card and words."""

from dataclasses import replace
from itertools import count
from typing import NamedTuple

from msgspec import structs

from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _, quoted
from ikyd.drawing.paper.printing import VERSIONS_OF_A_SET, PrintOptions, pdf_of
from ikyd.files.photos import PhotoForm, shown_photos
from ikyd.files.writing import file_stem
from ikyd.inference.induction.panel import rule_panel
from ikyd.inference.induction.twin_groups import is_settled
from ikyd.maker import project_lessons
from ikyd.maker.blueprint import BANDS
from ikyd.maker.project_decks import makes_sense
from ikyd.maker.puzzle_lessons import grid_stretches
from ikyd.rules import syntax as s
from ikyd.rules.rule import Rule
from ikyd.screens.maker.stage import MOST_WORDS, Workbench, placed
from ikyd.screens.maker.step_editor import StepEditor
from ikyd.screens.maker.step_list import replacing
from ikyd.screens.screen import Confirm, Download, whole_number
from ikyd.teaching.lessons.checking import unfair
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.puzzles.rivals import MOST_RIVALS
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.logic.argument_scene import LOGIC_STEPS
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.steps import AnyStep
from ikyd.teaching.steps.cross_out import CrossOut
from ikyd.teaching.steps.multiple_choice import MultipleChoice
from ikyd.teaching.steps.rule_out import RuleOut
from ikyd.teaching.steps.step import Task, Walked
from ikyd.teaching.steps.tell import NewSecret, Tell

_NOTES = {"talk": _("Talk about it"), "say": _("Say"), "do": _("Do"), "watch": _("Watch for")}
_MORE_WORDS = {
    "text": _("Its sentence"),
    "why": _("Afterward"),
    "starter": _("Sentence starter"),
    "sample": _("Sample answer"),
}
_ABOUT = {"idea": _("On the home page"), "takeaway": _("At the end"), "credit": _("Credit for the pictures")}


class StepRow(NamedTuple):
    """A row has what the stage shows of one step."""

    step: AnyStep
    # This is None while the lesson can't be played.
    walked: Walked | None
    # What its card, or its secret, can be changed to.
    choices: dict[str, str]
    notes: dict[str, str]
    # For a step on logic, this is what it asks besides the teacher's own words, in Markdown.
    asks: str


def _asked_in(walked: Walked) -> str:
    """Returns the usual question of a step on logic, with all that it is about."""
    step, question = walked.step, walked.question
    if isinstance(step, MultipleChoice):
        return "\n".join(f"- {as_markdown(option)}" for option in question.options.values())
    if isinstance(step, Task) and not step.answer_type.is_prose:
        return structs.replace(step, prompt="").asked(walked.before).in_full
    return replace(question, prompt="").in_full.strip()


class LessonStage(StepEditor):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._paper = "a4"

    def _row(self, step: AnyStep, walked: Walked | None) -> StepRow:
        choices: dict[str, str] = {}
        card = getattr(step, "card", None)
        if card is not None:
            choices = {str(card): str(card)} | self._offered(
                walked.before if walked and isinstance(step, CrossOut) else None
            )
        elif (
            isinstance(step, NewSecret)
            and step.secret
            and not step.rules
            and (walked is None or isinstance(walked.after, RuleScene))
            and isinstance(self._form.rules, list)
        ):
            texts = (str(step.secret), *map(project_lessons.text_of, self._form.rules))
            choices = {text: self.bench.deck.rule(text).label if walked else text for text in texts}
        is_on_logic = self._form.argument or self._form.sees is not None or step.kind in LOGIC_STEPS
        return StepRow(
            step, walked, choices, self._notes(step), _asked_in(walked) if walked and is_on_logic else ""
        )

    def _notes(self, step: AnyStep) -> dict[str, str]:
        """Returns a label for each piece of a step's wording, besides its prompt."""
        notes = {name: label for name, label in (_MORE_WORDS | _NOTES).items() if hasattr(step, name)}
        # A grid's clue and an argument's premise are worded at their own stage.
        if isinstance(step, Tell | NewSecret) or (isinstance(step, RuleOut) and not self.project.has_cards):
            notes.pop("text")
        return notes

    def _secrets(self) -> dict[str, str]:
        """Returns a label for each rule that can be the secret, by the rule's text.

        A yes/no column is offered even where its twin has the rule card.
        """
        if self._form.is_deduction:
            return {}
        deck = self.bench.deck
        column_rules = (deck.rule(s.word(column.name)) for column in deck.columns if column.kind == "yes/no")
        labels = {rule.text: rule.label for rule in (*deck.rules, *column_rules)}
        secret_label = self._walked[0].before.secret.label if self._walked else self._form.secret
        return labels if self._form.secret in labels else {self._form.secret: secret_label} | labels

    def names(self) -> dict[str, object]:
        form = self._form
        lesson = self.bench.lesson
        walked = self._walked
        trouble = str(lesson) if isinstance(lesson, IkydError) else ""
        played = lesson if isinstance(lesson, LessonSetup) else None
        if editor := self._editor_names():
            return editor | {"trouble": trouble, "played": played}
        scene = walked[self._after_the_clues - 1].after if walked and not form.is_deduction else None
        if not isinstance(scene, RuleScene):
            scene = None
        rivals = len(form.rules) - 1 if isinstance(form.rules, list) else 0
        return {
            "form": form,
            "band": project_lessons.band_of(form),
            "secrets": self._secrets(),
            "bands": BANDS,
            "rivals": rivals,
            "rival_counts": sorted({rivals, *range(1, min(MOST_RIVALS, len(self.bench.deck.rules) - 1) + 1)}),
            "rows": [self._row(step, walked[at] if walked else None) for at, step in enumerate(form.steps)],
            "more": self._offered(scene),
            "effects": self._effects,
            "is_settled": scene and is_settled(scene.remaining, scene.secret),
            "panel": scene and rule_panel(scene.remaining, scene.secret_notes()),
            "trouble": trouble,
            "warnings": unfair(lesson) if isinstance(lesson, LessonSetup) else [],
            "photos": shown_photos(form.photos),
            "about": _ABOUT,
            "played": played,
            "guide": {name: text for name, text in form.guide.prose.items() if text} if form.guide else {},
            "most_words": MOST_WORDS,
            "grids": len(grid_stretches(form)),
            "lacks_corrections": self.project.has_puzzle_changes,
            "lacks_arguments": "arguments" in self.project.unsaved,
            "paper": self._paper,
        }

    def _plan(self, secret: Rule | None, band: str, rivals: int | None) -> Confirm | None:
        """Plans the lesson afresh, but asks first unless its steps are still as they were planned.

        With no `secret`, the maker chooses one.
        """
        if self._form.is_deduction:
            raise IkydError(_("The maker plans only lessons on a secret rule."))

        def plan_afresh() -> None:
            deck = self.bench.deck
            if secret:
                project_lessons.plan(self.project, secret, band, rivals)
            else:
                project_lessons.plan_first(self.project, deck)
            self.bench.changed_steps()

        if self.project.is_planned:
            plan_afresh()
            return None
        text = _(
            "Its steps and its guide will be replaced, and so will any steps that you added or changed. "
            "Its title, first words and closing question stay."
        )
        return Confirm(_("Plan this lesson afresh?"), text, _("Yes, plan it afresh"), plan_afresh)

    def on_secret(self, text: str) -> Confirm | None:
        return self._plan(self.bench.deck.rule(text), project_lessons.band_of(self._form), None)

    def on_band(self, value: str) -> Confirm | None:
        return self._plan(self.bench.deck.rule(self._form.secret), one_of("ages", value, BANDS), None)

    def on_rivals(self, value: str) -> Confirm | None:
        secret = self.bench.deck.rule(self._form.secret)
        return self._plan(secret, project_lessons.band_of(self._form), whole_number(value))

    def on_plan(self, _value: str) -> Confirm | None:
        deck = self.bench.deck
        text = self._form.secret
        secret = deck.rule(text) if makes_sense(text, deck) else None
        return self._plan(secret, project_lessons.band_of(self._form), None)

    def on_paper(self, value: str) -> None:
        self._paper = "letter" if value == "letter" else "a4"

    def on_print_lesson(self, part: str) -> Download:
        """Returns the lesson's worksheet, or its key."""
        lesson = project_lessons.proved(self.project, self.bench.deck)
        part = one_of("part", part, ("worksheet", "key"))
        versions = VERSIONS_OF_A_SET if lesson.problem_set.pools else 1
        pdf = pdf_of(lesson, PrintOptions(parts=[part], paper=self._paper, versions=versions))
        return Download(f"{file_stem(f'{lesson.title} {part}')}.pdf", pdf)

    def on_title(self, text: str) -> None:
        self.on_about(f"title:{text}")

    def on_about(self, value: str) -> None:
        """Changes the lesson's title, idea or takeaway, or a part of its guide. The value is "part:text"."""
        name, _colon, text = value.partition(":")
        form = self._form
        if form.guide and name in form.guide.prose:
            setattr(form.guide, name, text)
        else:
            setattr(form, one_of("part", name, ["title", *_ABOUT]), text)
        self.bench.changed_words()

    def on_prompt(self, value: str) -> None:
        _at, step, text = placed(value, self._form.steps)
        setattr(step, "text" if isinstance(step, Tell | NewSecret) else "prompt", text)
        self.bench.changed_words()

    def on_note(self, value: str) -> None:
        _at, step, rest = placed(value, self._form.steps)
        name, _colon, text = rest.partition(":")
        known = [name for name in (*self._notes(step), "alt") if hasattr(step, name)]
        setattr(step, one_of("note", name, known), text)
        if name == "text":  # The list of steps shows it.
            self.bench.forget("lesson")
        self.bench.changed_words()

    def on_versions(self, _value: str) -> Confirm | None:
        return self.bench.toggle_versions()

    def on_add(self, name: str) -> None:
        if name:
            at = self._after_the_clues
            clue = CrossOut(self.bench.deck.card(name).name)
            self._edit(lambda steps: steps.insert(at, clue), is_of_clues=True)

    def on_swap(self, value: str) -> None:
        """Changes a step's card or its secret. The value is "place:name"."""
        at, step, name = placed(value, self._form.steps)
        if getattr(step, "card", None) is not None:
            setting = "card"
        elif getattr(step, "secret", ""):
            setting = "secret"
        else:
            raise IkydError(_("{step} has no card to change.").format(step=quoted(step.name)))
        new = structs.replace(step, **{setting: name})
        self._edit(replacing(at, new), is_of_clues=isinstance(step, CrossOut))

    def on_earlier(self, value: str) -> None:
        at = placed(value, self._form.steps)[0]
        self._edit(lambda steps: steps.insert(max(at - 1, 0), steps.pop(at)))

    def on_later(self, value: str) -> None:
        at = placed(value, self._form.steps)[0]
        self._edit(lambda steps: steps.insert(at + 1, steps.pop(at)))

    def on_drop(self, value: str) -> None:
        at, step, _rest = placed(value, self._form.steps)
        self._edit(lambda steps: steps.pop(at), is_of_clues=isinstance(step, CrossOut))

    def take_photo(self, file: str, photo: PhotoForm | None, at: int) -> None:
        """Gives a photo to the step at this place, if it is one to read. With None, it takes it away."""
        form = self._form
        _at, step, _rest = placed(str(at), form.steps)
        if not isinstance(step, Tell):
            return
        form.photos = {name: other for name, other in form.photos.items() if name != step.picture}
        if photo:
            numbered_names = (f"{n} {file}" for n in count(1))
            step.picture = next(name for name in numbered_names if name not in form.photos)
            form.photos[step.picture] = photo
        else:
            step.picture = ""
        self.bench.changed_steps()

    def on_no_picture(self, value: str) -> None:
        self.take_photo("", None, whole_number(value))
