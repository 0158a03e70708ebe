"""In this part of the maker's lesson stage, a teacher adds a step of any kind, and edits its settings."""

from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _, capitalized
from ikyd.inference.induction.rule_lookup import read_rule
from ikyd.maker.steps import menus
from ikyd.maker.steps.effects import WalkedLesson
from ikyd.maker.steps.offers import KINDS, LINES, addition, offers, spot_in
from ikyd.maker.steps.reading import in_the_editors_words, step_of
from ikyd.maker.steps.settings import OpenStep, Rows, StepSetting, opened_step, settings_of
from ikyd.rules.cards import NAME
from ikyd.screens.maker.stage import Workbench, placed
from ikyd.screens.maker.step_list import SpoiledLesson, StepList, replacing
from ikyd.screens.screen import Confirm, whole_number
from ikyd.teaching.scenes.card_scene import CardScene
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.scenes.told_scene import ToldScene
from ikyd.teaching.steps import AnyStep
from ikyd.teaching.steps.cross_out import CrossOut
from ikyd.teaching.steps.tell import NewSecret


class SettingBoxes(NamedTuple):
    """This has what the editor shows of one setting."""

    setting: StepSetting
    rows: Rows
    menu: dict[str, str]
    # Whether a row has a box to type in, besides any menu.
    is_typed: bool
    fault: str


class StepEditor(StepList):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        # While the teacher is choosing a kind of step to add, this is how many steps will come before it.
        self._adding: int | None = None
        # The lesson as it was before the open step was changed.
        self._unedited: WalkedLesson | None = None
        # What takes the keyboard once a step's page is opened or closed.
        self.focus = "step"

    @property
    def _open(self) -> OpenStep | None:
        """Returns the step that is being edited, unless the lesson has since been changed elsewhere."""
        step = self.project.open_step
        return step if step and self._form.steps[step.at : step.at + 1] == [step.latest] else None

    @property
    def _after_the_clues(self) -> int:
        """Returns the place where another clue would go."""
        first_puzzle = takewhile(lambda step: not step.begins_puzzle, self._form.steps)
        return 1 + max((at for at, step in enumerate(first_puzzle) if isinstance(step, CrossOut)), default=0)

    @property
    def _usual_place(self) -> int:
        return len(self._form.steps) if self._form.is_deduction else self._after_the_clues

    def _playable(self) -> WalkedLesson:
        if self._played is None:
            raise IkydError(_("Mend the lesson before you add a step to it."))
        return self._played

    def _scene_of(self, step: OpenStep) -> Scene | None:
        """Returns the scene that the step's cards and rules are about."""
        if not self._walked:
            return None
        walked = self._walked[step.at]
        scene: Scene = walked.after if isinstance(step.latest, NewSecret) else walked.before
        return scene

    def _menu(self, setting: StepSetting, step: OpenStep, scene: Scene | None) -> dict[str, str]:
        meaning = setting.caption.meaning
        if meaning == "option":
            return {text.strip(): text for text, _second in step.rows["options"] if text.strip()}
        if scene is None or setting.choices:
            return setting.choices
        if meaning == "column":
            return {column.name: column.label for column in scene.deck.columns} | {NAME: _("Spelling")}
        is_a_clue = isinstance(step.latest, CrossOut) or setting.name == "clues"
        if isinstance(scene, RuleScene) and meaning == "card" and is_a_clue:
            return self._offered(scene)
        if meaning == "card" or (meaning == "secret" and isinstance(scene, CardScene)):
            return {card.name: card.name for card in scene.deck.cards[: menus.MOST_LISTED]}
        if isinstance(scene, RuleScene) and meaning in ("rule", "listed", "secret"):
            rules = menus.deck_rules(scene) if meaning == "rule" else menus.listed_rules(scene)
            return {rule.text: rule.label for rule in rules[: menus.MOST_LISTED]}
        if isinstance(scene, ToldScene) and meaning == "rule":
            texts = islice(menus.statements(scene), menus.MOST_LISTED)
            return {text: _reading(text, scene) for text in texts}
        return {}

    def _boxes(self, step: OpenStep) -> list[SettingBoxes]:
        scene = self._scene_of(step)
        boxes = []
        for setting in settings_of(type(step.first)):
            rows, meaning = step.rows[setting.name], setting.caption.meaning
            is_empty = all(row[0] in ("", "no") for row in rows) and not setting.field.required
            if is_empty and scene and not isinstance(scene, setting.caption.scenes):
                continue
            menu = self._menu(setting, step, scene)
            is_whole = bool(setting.choices) or meaning in ("option", "column", "listed")
            if meaning == "card" and scene:
                is_whole = len(scene.deck) <= menus.MOST_LISTED
            if menu:
                is_rule = meaning in ("rule", "listed", "secret")
                own = (text for text, _second in rows if text and text not in menu)
                menu = {text: _reading(text, scene) if is_rule else text for text in own} | menu
            fault = step.faults.get(setting.name, "")
            boxes.append(SettingBoxes(setting, rows, menu, not (menu and is_whole), fault))
        return boxes

    def _places(self, without: int | None = None) -> dict[str, str]:
        """Returns a label for each place that a step can take, by how many steps come before it."""
        others = [(at, step) for at, step in enumerate(self._form.steps) if at != without]
        labels = [_("After {n}. {name}").format(n=at + 1, name=step.name) for at, step in others]
        return {str(at): label for at, label in enumerate([_("At the start"), *labels])}

    def _editor_names(self) -> dict[str, object]:
        """Returns what the page for adding or editing a step needs, or nothing if neither is open."""
        if self._adding is not None and self._played and self._adding <= len(self._walked):
            listed = offers(spot_in(self._played, self._adding))
            return {"offers": listed, "places": self._places(), "place": str(self._adding)}
        step = self._open
        if step is None:
            return {}
        walked = self._walked[step.at] if self._walked else None
        flaw = walked.step.flaw(walked.before).format(number=step.at + 1) if walked else ""
        return {
            "edited": step,
            "line": LINES[step.latest.kind],
            "boxes": self._boxes(step),
            "walked": walked,
            "effects": [*filter(None, [capitalized(flaw)]), *self._effects],
            "places": self._places(step.at),
            "place": str(step.at),
        }

    def on_add_step(self, place: str) -> None:
        """Offers the kinds of step that can come after so many others."""
        at = whole_number(place) if place else self._usual_place
        self._adding = placed(str(at), [None, *self._playable().walked])[0]

        self.focus = "step"

    def on_add_where(self, place: str) -> None:
        """Changes the place within a turn, so that its menu keeps the keyboard."""
        self.on_add_step(place)

    def on_insert(self, kind: str) -> Confirm | None:
        lesson = self._playable()
        at = min(self._usual_place if self._adding is None else self._adding, len(lesson.walked))
        new = addition(KINDS[one_of("step", kind, KINDS)], lesson, at, self.bench.deck)

        def insert(steps: list[AnyStep]) -> None:
            steps[at:at] = new.steps

        def add() -> None:
            self._edit(insert)
            self.on_edit_step(str(at + len(new.steps) - 1))
            self._unedited = lesson

        remarks = [*new.effects]
        if new.steps[1:]:
            remarks.insert(0, _("Here it comes as two steps: a new puzzle, and a task about that."))
        if remarks:
            return Confirm(_("Add it here anyway?"), " ".join(remarks), _("Yes, add it"), add)
        add()
        return None

    def on_edit_step(self, place: str) -> None:
        at, step, _rest = placed(place, self._form.steps)
        self.bench.forget("lesson")  # It may lag behind the step's words.
        self._adding = None
        self._unedited = self._played
        self.focus = "step"
        self.project.open_step = opened_step(step, at)

    def _rows_of(self, value: str) -> tuple[OpenStep, StepSetting, str]:
        """Reads a value such as "cards:1", and returns the open step, that setting of it, and the rest."""
        step = self._open
        if step is None:
            raise IkydError(_("That is no longer there."))
        settings = {setting.name: setting for setting in settings_of(type(step.first))}
        name, _colon, rest = value.partition(":")
        return step, settings[one_of("setting", name, settings)], rest

    def _take(self, step: OpenStep, changed: str) -> None:
        """Puts the edited step into the lesson, or else notes why not beside the setting that was changed."""
        at = step.at
        step.faults = {}
        self.project.unsaved.add("lesson")
        last = spot_in(self._played, at).scene if self._played else None
        try:
            new = step_of(step, self._scene_of(step), last)
            if new is not None and new != step.latest:
                self._edit(replacing(at, new), since=self._unedited)
                step.latest = new
        except SpoiledLesson as error:
            step.faults[changed] = in_the_editors_words(error.fault, step)
        except IkydError as error:
            step.faults[changed] = in_the_editors_words(error, step)

    def on_step_text(self, value: str) -> None:
        """Changes one box. The value is "setting:row:box:text"."""
        step, setting, rest = self._rows_of(value)
        _row, row, rest = placed(rest, step.rows[setting.name])
        box, old, text = placed(rest, row)
        # The right answer stays the right one when it is reworded.
        is_only_one = [one[0] for one in step.rows[setting.name]].count(old) == 1
        if setting.name == "options" and is_only_one and step.rows["answer"][0][0] == old.strip():
            step.rows["answer"][0][0] = text.strip()
        row[box] = text
        self._take(step, setting.name)

    def on_step_choice(self, value: str) -> None:
        """Fills a box from its menu, which is an action of its own since the box must be drawn afresh."""
        self.on_step_text(value)

    def on_add_row(self, name: str) -> None:
        step, setting, _rest = self._rows_of(name)
        if setting.is_a_list and len(step.rows[setting.name]) < setting.most_rows:
            step.rows[setting.name].append(["", ""])

    def on_drop_row(self, value: str) -> None:
        step, setting, rest = self._rows_of(value)
        if setting.is_a_list:
            step.rows[setting.name].pop(placed(rest, step.rows[setting.name])[0])
            self._take(step, setting.name)

    def on_move_step(self, place: str) -> None:
        if step := self._open:
            to = placed(place, self._form.steps)[0]
            self._edit(lambda steps: steps.insert(to, steps.pop(step.at)))
            step.at = to
            self._unedited = self._played

    def on_undo_step(self, _value: str) -> None:
        if step := self._open:
            step.rows = opened_step(step.first, step.at).rows
            self._take(step, "panel")

    def on_close_step(self, _value: str) -> Confirm | None:
        self.focus = f"edit-{self._open.at}" if self._open else "add-step"

        def close() -> None:
            self._adding = self.project.open_step = None

        if self._adding is None and self._open and self._open.faults:
            text = _("The step will stay as it was before that mistake.")
            return Confirm(_("Leave without mending it?"), text, _("Yes, leave it"), close)
        close()
        return None


def _reading(text: str, scene: Scene | None) -> str:
    """Returns a rule as students would read it, or else as it was typed."""
    with suppress(IkydError):
        if isinstance(scene, RuleScene):
            return read_rule(text, scene.deck, scene.listed_rules).label
        if isinstance(scene, ToldScene):
            return str(scene.remaining.rule(text))
    return text
