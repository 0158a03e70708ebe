"""This module turns any step's settings into rows of text for a teacher to edit, and reads those back.

The step's own fields and their types give each setting its shape. The table here adds only a label, and what
its text stands for.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from msgspec import Struct, inspect, to_builtins

from ikyd.common.translation import _
from ikyd.teaching.scenes.card_scene import CardScene
from ikyd.teaching.scenes.column_scene import ColumnScene
from ikyd.teaching.scenes.knowledge_scene import KnowledgeScene
from ikyd.teaching.scenes.logic.argument_scene import ArgumentScene
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.scenes.scene import Scene, SecretScene
from ikyd.teaching.scenes.suspect_scene import SuspectScene
from ikyd.teaching.scenes.told_scene import ToldScene
from ikyd.teaching.steps import AnyStep
from ikyd.teaching.steps.step import Step

Meaning = Literal[
    "words", "line", "card", "rule", "listed", "secret", "formula", "column", "option", "values"
]
# Each row has a text, and then any second text: a rule's own words, or what a name stands for.
Rows = list[list[str]]


class Caption(NamedTuple):
    label: str
    meaning: Meaning = "line"
    # A setting that is empty is shown only in these kinds of puzzle.
    scenes: tuple[type[Scene], ...] = (Scene,)
    # These label the two boxes of a row.
    parts: tuple[str, str] = ("", _("In your own words"))


_WITH_CARDS = (RuleScene, SuspectScene)
# In these kinds of step, the prompt is the question itself.
_ASKED = ("multiple-choice", "explain")
_KEY = (_("Letter"), _("It stands for"))
# A setting is found by its kind and name, or else by its name alone.
CAPTIONS = {
    "prompt": Caption(_("Your own prompt"), "words"),
    "multiple-choice.prompt": Caption(_("Question"), "words"),
    "explain.prompt": Caption(_("Question"), "words"),
    "text": Caption(_("In your own words"), "words"),
    "tell.text": Caption(_("What students read"), "words"),
    "new-secret.text": Caption(_("What students read"), "words"),
    "symbolize.text": Caption(_("Sentence"), "words"),
    "why": Caption(_("Afterward"), "words"),
    "starter": Caption(_("Sentence starter"), "words"),
    "sample": Caption(_("Sample answer"), "words"),
    "card": Caption(_("Card"), "card"),
    "cards": Caption(_("Cards"), "card", _WITH_CARDS),
    "run": Caption(_("Or a run of cards"), "card"),
    "clues": Caption(_("Cards given as clues"), "card", (RuleScene,)),
    "placed": Caption(_("Cards already placed"), "card"),
    "suspects": Caption(_("New suspects"), "card", (CardScene,)),
    "told": Caption(_("Clues"), "rule", (ToldScene,)),
    "clue": Caption(_("Clue"), "rule"),
    "claim": Caption(_("Claim"), "rule"),
    "suppose": Caption(_("First suppose"), "rule"),
    "questions": Caption(_("Questions"), "rule"),
    "rings": Caption(_("Rings"), "rule"),
    "secret_ring": Caption(_("A ring for the secret")),
    "rows": Caption(_("The table’s rows"), "rule"),
    "count.columns": Caption(_("The table’s columns"), "rule"),
    "count.rule": Caption(_("Rule to count"), "rule"),
    "look_for": Caption(_("Or mark it on testing a card like this"), "rule"),
    "weigh.rules": Caption(_("Rules"), "listed"),
    "rules": Caption(_("A new list of rules"), "rule", (RuleScene,)),
    "secret": Caption(_("Secret"), "secret", (SecretScene, ColumnScene)),
    "sees": Caption(
        _("Who sees what"), "values", (KnowledgeScene,), (_("Person"), _("Columns, with commas"))
    ),
    "columns": Caption(_("Facts on the chips"), "column"),
    "ways": Caption(_("Ways to answer")),
    "skill": Caption(_("Mark it on")),
    "sampling": Caption(_("The examples were")),
    "options": Caption(_("Answers to pick from")),
    "answer": Caption(_("Right answer"), "option"),
    "sides": Caption(_("The two sides"), "values", parts=(_("Side"), _("What it shows, with commas"))),
    "rule": Caption(_("Rule")),
    "pictures": Caption(_("Pictures"), parts=(_("Card"), _("Emoji"))),
    "formulas": Caption(_("Formulas"), "formula"),
    "given": Caption(_("Columns filled in already"), "formula"),
    "parts": Caption(_("A column for each part")),
    "one": Caption(_("First formula"), "formula"),
    "other": Caption(_("Second formula"), "formula"),
    "symbolize.answer": Caption(_("Its formula"), "formula"),
    "letters": Caption(_("Letters"), parts=_KEY),
    "premise": Caption(_("A new premise to draw")),
    "conclusion": Caption(_("Another conclusion to ask about")),
    "argument.premises": Caption(_("A new argument’s premises"), scenes=(ArgumentScene,)),
    "argument.conclusion": Caption(_("A new argument’s conclusion"), scenes=(ArgumentScene,)),
    "argument.key": Caption(_("A new argument’s letters"), scenes=(ArgumentScene,), parts=_KEY),
    "argument.existential_import": Caption(_("Take every term to have members"), scenes=(ArgumentScene,)),
    "panel": Caption(_("Show what is left")),
}
# These are changed in the list of steps or at another stage, or else follow from the rest.
ELSEWHERE = (
    *("talk", "say", "do", "watch", "picture", "alt", "secret_is_listed", "grid", "worlds"),
    *("argument.formulas", "argument.parts"),
)
CHOICES = {
    "yes": _("Yes"),
    "no": _("No"),
    "pick": _("Pick it from the list"),
    "build": _("Build it from chips"),
    "type": _("Type it"),
    "strong": _("Drawn from the cards that fit"),
    "weak": _("Picked, and then tested"),
    "list": _("All of it"),
    "count": _("Only how many"),
    "off": _("Nothing"),
    "use-clues": _("Keeping to the clues"),
    "be-sure": _("Making sure before announcing"),
    "expect-no": _("Testing a card that should not fit"),
    "change-one": _("Changing one thing at a time"),
    "split": _("Testing cards that their rules disagree about"),
    "start-small": _("Starting with a narrow rule"),
}


class OpenStep(Struct):
    """This is the step that is being edited, with all that was typed for it, even what can't be used yet."""

    at: int
    # The step as it was when it was opened, and as the lesson has it.
    first: AnyStep
    latest: AnyStep
    rows: dict[str, Rows]
    # The message for a mistake, by the name of the setting that it stands beside.
    faults: dict[str, str] = {}


def _members(kind: inspect.Type) -> list[inspect.Type]:
    if isinstance(kind, inspect.Metadata):
        return _members(kind.type)
    if isinstance(kind, inspect.UnionType):
        return [member for one in kind.types for member in _members(one)]
    return [kind]


@dataclass(frozen=True)
class StepSetting:
    # A setting of the step's own argument is named as in "argument.premises".
    name: str
    caption: Caption
    field: inspect.Field

    def _first(self, wanted: Any, among: list[inspect.Type] | None = None) -> Any:
        return next((one for one in among or _members(self.field.type) if isinstance(one, wanted)), None)

    @property
    def _items(self) -> list[inspect.Type]:
        """Returns the types that one of its rows may have."""
        listed = self._first(inspect.ListType)
        return _members(listed.item_type if listed else self.field.type)

    @property
    def is_a_table(self) -> bool:
        return bool(self._first(inspect.DictType))

    @property
    def is_a_list(self) -> bool:
        return self.is_a_table or bool(self._first(inspect.ListType))

    @property
    def most_rows(self) -> int:
        return getattr(self._first(inspect.ListType), "max_length", None) or 60

    @property
    def may_be_unset(self) -> bool:
        return not self.is_a_list and not self.field.required and self.field.default in (None, "")

    @property
    def choices(self) -> dict[str, str]:
        """Returns a label for each of its values, if it has just a few."""
        literal = self._first(inspect.LiteralType, self._items)
        values = ("yes", "no") if self._first(inspect.BoolType) else literal.values if literal else ()
        return {value: CHOICES[value] for value in values}

    @property
    def second(self) -> str:
        """Returns the field that holds a rule's own words, if a row can have any."""
        struct = self._first(inspect.StructType, self._items)
        return str(struct.fields[1].name) if struct else ""

    def items_in(self, step: Step) -> list[Any]:
        """Returns the plain data of each of its rows."""
        value: Any = step
        for name in self.name.split("."):
            value = getattr(value, name, None)
        value = to_builtins(value)
        if self.is_a_table:
            return [*(value or {}).items()]
        if self.is_a_list:
            return value if isinstance(value, list) else []
        return [False if value is None and self.field.default is False else value]

    def row_of(self, item: Any) -> list[str]:
        if isinstance(item, bool):
            return ["yes" if item else "no", ""]
        if isinstance(item, tuple):
            return [item[0], ", ".join(map(str, item[1])) if isinstance(item[1], list) else item[1]]
        if isinstance(item, dict):
            return [item["rule"], item.get(self.second, "")]
        if isinstance(item, list):
            return [" → ".join(map(str, item)), ""]
        return ["" if item is None else str(item), ""]

    def item_of(self, text: str, second: str) -> Any:
        if self._first(inspect.BoolType):
            return text == "yes"
        if self.caption.meaning == "values":
            values = filter(None, map(str.strip, second.split(",")))
            return text, [int(one) if one.isdecimal() and one == str(int(one)) else one for one in values]
        if self.is_a_table:
            return text, second
        if self.second and (second or not self._first(inspect.StrType, self._items)):
            return {"rule": text, self.second: second}
        return text

    def put(self, items: list[Any], data: dict[str, Any]) -> None:
        """Puts these rows' data into a step's. With none, the setting is left out if it may be."""
        *outer, name = self.name.split(".")
        for key in outer:
            data = data.setdefault(key, {})
        if self.is_a_list:
            data[name] = dict(items) if self.is_a_table else items
        else:
            data[name] = items[0] if items else ""
        if not (items or self.field.required):
            del data[name]


def settings_of(kind: type[Step]) -> Iterator[StepSetting]:
    """Yields the settings of a kind of step, with what matters most first."""
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    named: dict[str, inspect.Field] = {}
    for field in info.fields:
        if field.name == "argument":
            form = next(one for one in _members(field.type) if isinstance(one, inspect.StructType))
            named |= {f"argument.{inner.name}": inner for inner in form.fields}
        else:
            named[field.name] = field
    for name in sorted(
        named, key=lambda name: (name == "panel", name == "prompt" and info.tag not in _ASKED)
    ):
        if name not in ELSEWHERE:
            caption = CAPTIONS.get(f"{info.tag}.{name}") or CAPTIONS[name]
            yield StepSetting(name, caption, named[name])


def opened_step(step: Step, at: int) -> OpenStep:
    rows = {one.name: [*map(one.row_of, one.items_in(step))] for one in settings_of(type(step))}
    return OpenStep(at, step, step, rows)
