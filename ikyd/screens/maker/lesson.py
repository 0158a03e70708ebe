"""The maker's stage for the lesson: its secret and rivals, and each step with its card and its words."""

from collections.abc import Callable
from copy import deepcopy
from itertools import count, takewhile
from typing import NamedTuple

from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _, ngettext, quoted
from ikyd.files.photos import PhotoForm, shown_photos
from ikyd.inference.induction.panel import rule_panel
from ikyd.inference.induction.twin_groups import is_settled
from ikyd.maker import project_lessons
from ikyd.maker.blueprint import BANDS
from ikyd.maker.project_decks import makes_sense
from ikyd.rules import syntax as s
from ikyd.rules.rule import Rule
from ikyd.screens.maker.stage import MOST_WORDS, Stage, Workbench, placed
from ikyd.screens.screen import Confirm, whole_number
from ikyd.teaching.lessons.checking import unfair, walk
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.puzzles.rivals import MOST_RIVALS
from ikyd.teaching.scenes.clue_choice import possible_clues
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.steps import AnyStep
from ikyd.teaching.steps.cross_out import CrossOut
from ikyd.teaching.steps.explain import Explain
from ikyd.teaching.steps.predict import Predict
from ikyd.teaching.steps.step import Walked
from ikyd.teaching.steps.tell import NewSecret, Tell

# A deck this small offers every card as a clue. A larger one offers one card for each effect.
_FEW_CARDS = 120
_NOTES = {"talk": _("Talk about it"), "say": _("Say"), "do": _("Do"), "watch": _("Watch for")}
_MORE_WORDS = {"starter": _("Sentence starter"), "sample": _("Sample answer")}
_ABOUT = {"idea": _("On the home page"), "takeaway": _("At the end")}
_INSERTS = {
    "tell": _("Something to read"),
    "predict": _("A prediction"),
    "explain": _("A question to write about"),
}


class StepRow(NamedTuple):
    step: AnyStep
    # None while the lesson can't be played.
    walked: Walked | None
    # What its card, or its secret, can be changed to.
    choices: dict[str, str]
    notes: dict[str, str]


class LessonStage(Stage):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._offers: dict[RuleScene, dict[str, str]] = {}
        self._rows: tuple[object, list[Walked]] = (None, [])

    @property
    def _form(self) -> LessonForm:
        assert self.project.lesson
        return self.project.lesson

    @property
    def _walked(self) -> list[Walked]:
        if (lesson := self.bench.lesson) is not self._rows[0]:
            self._rows, self._offers = (lesson, walk(lesson) if isinstance(lesson, LessonSetup) else []), {}
        return self._rows[1]

    def _after_the_clues(self) -> tuple[int, RuleScene | None]:
        """Where another clue would go, and the scene there."""
        first = takewhile(lambda step: not step.begins_puzzle, self._form.steps)
        at = max((at for at, step in enumerate(first) if isinstance(step, CrossOut)), default=0)
        return at + 1, self._walked[at].after if self._walked and not self._form.is_deduction else None

    def _offered(self, scene: RuleScene | None) -> dict[str, str]:
        if scene is None:
            return {card.name: card.name for card in self.bench.deck.cards[:_FEW_CARDS]}
        if scene not in self._offers:
            seen = scene.remaining
            few = (
                seen.deck.cards
                if len(seen.deck) <= _FEW_CARDS
                else [one.card for one in possible_clues(scene)]
            )
            effects = {
                card.name: (fits, len(seen) - len(scene.tested(card).remaining))
                for card in few[:_FEW_CARDS]
                if (fits := scene.verdict(card)) is not None
            }
            self._offers[scene] = {
                name: f"{name}: {_('fits') if fits else _('does not fit')}, "
                + ngettext("removes {n} rule", "removes {n} rules", count).format(n=count)
                for name, (fits, count) in sorted(effects.items(), key=lambda one: (not one[1][1], one[1][1]))
            }
        return self._offers[scene]

    def _row(self, step: AnyStep, walked: Walked | None) -> StepRow:
        choices: dict[str, str] = {}
        if (card := getattr(step, "card", None)) is not None:
            choices = {str(card): str(card)} | self._offered(walked.before if walked else None)
        elif isinstance(step, NewSecret) and not step.rules and isinstance(self._form.rules, list):
            texts = (str(step.secret), *map(project_lessons.text_of, self._form.rules))
            choices = {text: self.bench.deck.rule(text).label if walked else text for text in texts}
        notes = {name: label for name, label in (_MORE_WORDS | _NOTES).items() if hasattr(step, name)}
        return StepRow(step, walked, choices, notes)

    def _secrets(self) -> dict[str, str]:
        """A yes/no column is offered even where its twin has the rule card."""
        deck = self.bench.deck
        columns = (deck.rule(s.word(column.name)) for column in deck.columns if column.kind == "yes/no")
        labels = {rule.text: rule.label for rule in (*deck.rules, *columns)}
        own = self._walked[0].before.secret.label if self._walked else self._form.secret
        return labels if self._form.secret in labels else {self._form.secret: own} | labels

    def names(self) -> dict[str, object]:
        form, lesson, walked = self._form, self.bench.lesson, self._walked
        scene = self._after_the_clues()[1]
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
            "inserts": {
                kind: text for kind, text in _INSERTS.items() if kind != "predict" or not form.is_deduction
            },
            "is_settled": scene and is_settled(scene.remaining, scene.secret),
            "panel": scene and rule_panel(scene.remaining, scene.secret_notes()),
            "trouble": str(lesson) if isinstance(lesson, IkydError) else "",
            "warnings": unfair(lesson) if isinstance(lesson, LessonSetup) else [],
            "photos": shown_photos(form.photos),
            "about": _ABOUT,
            "guide": {name: text for name, text in form.guide.prose.items() if text} if form.guide else {},
            "most_words": MOST_WORDS,
        }

    def _plan(self, secret: Rule | None, band: str, rivals: int | None) -> Confirm | None:
        if self._form.is_deduction:
            raise IkydError(_("The maker plans only lessons on a secret rule."))

        def planning() -> None:
            deck = self.bench.deck
            project_lessons.plan(
                self.project, secret, band, rivals
            ) if secret else project_lessons.plan_first(self.project, deck)
            self.bench.changed_steps()

        if self.project.is_planned:
            planning()
            return None
        text = _(
            "Its steps and its guide will be replaced. Its title, first words and closing question stay."
        )
        return Confirm(_("Plan this lesson afresh?"), text, _("Yes, plan it afresh"), planning)

    def on_secret(self, text: str) -> Confirm | None:
        return self._plan(self.bench.deck.rule(text), project_lessons.band_of(self._form), None)

    def on_band(self, value: str) -> Confirm | None:
        return self._plan(self.bench.deck.rule(self._form.secret), one_of("ages", value, BANDS), None)

    def on_rivals(self, value: str) -> Confirm | None:
        return self._plan(
            self.bench.deck.rule(self._form.secret), project_lessons.band_of(self._form), whole_number(value)
        )

    def on_plan(self, _value: str) -> Confirm | None:
        deck, text = self.bench.deck, self._form.secret
        return self._plan(
            deck.rule(text) if makes_sense(text, deck) else None, project_lessons.band_of(self._form), None
        )

    def on_title(self, text: str) -> None:
        self.on_about(f"title:{text}")

    def on_about(self, value: str) -> None:
        (name, _colon, text), form = value.partition(":"), self._form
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
        known = [name for name in (*_NOTES, *_MORE_WORDS, "alt") if hasattr(step, name)]
        setattr(step, one_of("note", name, known), text)
        self.bench.changed_words()

    def _edit(self, change: Callable[[list[AnyStep]], object], *, is_of_clues: bool = False) -> None:
        """It is refused if the lesson could be played before it, and not after."""
        form, before = self._form, self.bench.lesson
        old, form.steps = form.steps, deepcopy(form.steps)
        change(form.steps)
        if is_of_clues:
            project_lessons.keep_settled(self.project, self.bench.deck)
        self.bench.forget("lesson")
        if not form.steps or (isinstance(before, LessonSetup) and isinstance(self.bench.lesson, IkydError)):
            fault, form.steps, self.bench.lesson = self.bench.lesson, old, before
            raise IkydError(_("That would spoil the lesson: {why}").format(why=fault))
        self.project.unsaved.add("lesson")

    def on_add(self, name: str) -> None:
        if name:
            at, clue = self._after_the_clues()[0], CrossOut(self.bench.deck.card(name).name)
            self._edit(lambda steps: steps.insert(at, clue), is_of_clues=True)

    def on_insert(self, kind: str) -> None:
        made: dict[str, AnyStep] = {
            "tell": Tell(_("Your own words.")),
            "predict": Predict(self.bench.deck.cards[-1].name),
            "explain": Explain(prompt=_("What did you notice?")),
        }
        if kind in made:
            at = self._after_the_clues()[0]
            self._edit(lambda steps: steps.insert(at, made[kind]))
            self.project.is_planned = False

    def on_swap(self, value: str) -> None:
        at, step, name = placed(value, self._form.steps)
        if not (
            setting := next((one for one in ("card", "secret") if getattr(step, one, None) is not None), "")
        ):
            raise IkydError(_("{step} has no card to change.").format(step=quoted(step.name)))
        self._edit(lambda steps: setattr(steps[at], setting, name), is_of_clues=isinstance(step, CrossOut))

    def on_earlier(self, value: str) -> None:
        at = placed(value, self._form.steps)[0]
        self._edit(lambda steps: steps.insert(max(at - 1, 0), steps.pop(at)))

    def on_drop(self, value: str) -> None:
        at, step, _rest = placed(value, self._form.steps)
        self._edit(lambda steps: steps.pop(at), is_of_clues=isinstance(step, CrossOut))

    def take_photo(self, file: str, photo: PhotoForm | None, at: int) -> None:
        form, step = self._form, placed(str(at), self._form.steps)[1]
        if isinstance(step, Tell):
            form.photos = {name: one for name, one in form.photos.items() if name != step.picture}
            step.picture = next(one for n in count(1) if (one := f"{n} {file}") not in form.photos) * bool(
                photo
            )
            form.photos |= {step.picture: photo} if photo else {}
            self.bench.changed_steps()

    def on_no_picture(self, value: str) -> None:
        self.take_photo("", None, whole_number(value))
