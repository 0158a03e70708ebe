"""This module reads the rows that a teacher has edited as a step, and finds where a mistake is."""

from typing import Any

from msgspec import to_builtins

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, capitalized, quoted
from ikyd.files.schema import converted
from ikyd.inference.induction.rule_lookup import read_rule
from ikyd.maker.steps.settings import OpenStep, StepSetting, settings_of
from ikyd.rules.logic.reading import read_proposition
from ikyd.teaching.scenes.rule_lists import own_space
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.scenes.suspect_scene import SuspectScene
from ikyd.teaching.scenes.told_scene import ToldScene
from ikyd.teaching.steps.step import Step
from ikyd.teaching.steps.tell import NewSecret


def _as_written(setting: StepSetting, text: str, scene: Scene | None) -> str:
    """Returns a text as a lesson writes it. A rule about cards may have been typed in plain English."""
    meaning = setting.caption.meaning
    if meaning == "formula":
        read_proposition(text)
    elif meaning == "card" and scene:
        return scene.deck.card(text).name
    elif meaning in ("rule", "listed", "secret") and isinstance(scene, RuleScene):
        return read_rule(text, scene.deck, scene.listed_rules).text
    elif meaning == "rule" and isinstance(scene, ToldScene):
        try:
            scene.remaining.rule(text)
        except IkydError:
            if not isinstance(scene, SuspectScene) or scene.remaining.sights:
                raise
            return read_rule(text, scene.deck).text
    return text


def _items(setting: StepSetting, step: OpenStep, scene: Scene | None) -> list[Any] | None:
    """Returns the data of a setting's rows, or None if they are as they were. A blank row is passed over."""
    old = setting.items_in(step.first)
    old_rows = [*map(setting.row_of, old)]
    rows = step.rows[setting.name]
    if rows == old_rows:
        return None
    items = []
    for row in rows:
        text, second = (part.strip() for part in row)
        if text and row in old_rows:  # It may have more than its boxes show, such as a weight.
            items.append(old[old_rows.index(row)])
        elif text:
            items.append(setting.item_of(_as_written(setting, text, scene), second))
    if setting.is_a_table and len(dict(items)) < len(items):
        raise IkydError(_("Two of these have the same name."))
    if setting.field.required and not items:
        raise IkydError(_("This can’t be left empty."))
    return items


def step_of(step: OpenStep, scene: Scene | None, last: Scene | None) -> Step | None:
    """Returns the step that the rows describe, or None once it has noted the faults of single settings.

    scene: the one that the step's rules are about. last: the one that the step before it leaves.
    """
    data = to_builtins(step.first)
    for setting in settings_of(type(step.first)):
        try:
            if (items := _items(setting, step, scene)) is not None:
                setting.put(items, data)
        except IkydError as error:
            step.faults[setting.name] = capitalized(str(error))
    if step.faults:
        return None
    if not any(data.get("argument", {}).values()) and type(step.first) is not NewSecret:
        data.pop("argument", None)
    new = converted(data, type(step.first))
    if isinstance(new, NewSecret) and new.secret and isinstance(scene, RuleScene):
        listing = last if isinstance(last, RuleScene) else scene
        space = own_space(scene, new.rules) if new.rules else listing.remaining.space
        new.secret_is_listed = space.find(scene.deck.rule(new.secret)) is not None
    return new


def in_the_editors_words(error: IkydError, step: OpenStep) -> str:
    """Returns a fault with the editor's labels in place of the names that a file gives the settings."""
    own_place = _("step {number}").format(number=step.at + 1) + ": "
    message = str(error)
    if message.startswith(own_place):
        message = message.removeprefix(own_place)
        for setting in settings_of(type(step.first)):
            message = message.replace(quoted(setting.name), quoted(setting.caption.label))
    elif not message.startswith("“"):
        return _("That would break another part of the lesson: {why}").format(why=message)
    for setting in settings_of(type(step.first)):
        message = message.removeprefix(f"{quoted(setting.name)}: ")
    return capitalized(message)
