"""A writer spells the Python values that an author gives as a lesson file would spell them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from numbers import Integral
from pathlib import Path
from typing import Any, ClassVar

from msgspec import Struct, structs, to_builtins

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.files.card_facts import with_facts
from ikyd.files.deck_forms import RuleForm
from ikyd.files.decks import unpacked
from ikyd.files.photos import photo_at
from ikyd.files.tables.cells import is_picture_file
from ikyd.inference.deduction.grids.grid_rule import GridRule
from ikyd.inference.deduction.logic.argument import Argument
from ikyd.rules.cards import Card, Photo
from ikyd.rules.deck import Deck
from ikyd.rules.functions import NamedFunction, PlainCard, free_name, name_of, numbered_title, own_title
from ikyd.rules.grids.grid import LogicGrid
from ikyd.rules.logic.propositions import Proposition
from ikyd.rules.rule import Rule, with_keys
from ikyd.rules.syntax import Function, nodes
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.steps.step import Step
from ikyd.teaching.steps.tell import NewSecret, Tell


class LessonWriter(ABC):
    """Each kind of what remains that a lesson can start from has a subclass.

    The lesson has its own copy of the deck, so that a function keeps its name when its cell is run again.
    """

    # What a lesson is called if its author gives no title. It has a blank for the name of the `deck`.
    usual_title: ClassVar[str]

    def __init__(self, deck: Deck, shown: Sequence[Rule] | None) -> None:
        """Gives the cards the facts that the `shown` rules need. With None, the lesson holds no deck."""
        self.packed = None if shown is None else with_facts(deck, shown)
        self.deck = unpacked(self.packed) if self.packed else deck
        self.photos: dict[str, object] = {}
        # Each Python function among its rules, in the order in which they came.
        self.functions: dict[Callable[..., object], NamedFunction] = {}
        # The rules that their author has said more of than the deck does, such as a title or a note.
        self._rule_cards: dict[Rule, RuleForm] = {}

    @abstractmethod
    def puzzle(self) -> dict[str, object]:
        """Returns the keys of a lesson file that say what its first puzzle begins with."""

    @abstractmethod
    def opening(self, text: str) -> Tell:
        """Returns a step that gives the clues that the lesson's start has had already."""

    @abstractmethod
    def check_opening(self, bare: LessonSetup) -> None:
        """Raises an IkydError if those clues go against the secret. `bare` has only the opening step."""

    @abstractmethod
    def drafted_steps(self, bare: LessonSetup, opening: Tell) -> list[Step]:
        """Returns steps for an author who gives none."""

    def text(self, rule: Rule | Callable[..., object]) -> str:
        """Returns a rule's text, and notes all that the text leaves out: a function, or a card's keys."""
        if not isinstance(rule, Rule):
            return self._function_text(rule, {})
        if isinstance(rule.formula, Function):
            return self._function_text(rule.formula.given, rule.card_keys)
        if any(isinstance(node, Function) for node in nodes(rule.formula)):
            cause = _("{text} joins a Python function to other tests. Write one function for all of it.")
            raise IkydError(cause.format(text=quoted(rule.label)))
        if self.packed and any(rule.card_keys.values()):
            adopted = self.deck.rule(rule)
            if adopted.card_keys != self.deck.rule(rule.text).card_keys:
                self._rule_cards.setdefault(adopted, RuleForm(adopted.text, **adopted.card_keys))
        return rule.text

    def _function_text(self, function: Callable[..., object], keys: dict[str, Any]) -> str:
        if function not in self.functions:
            others = self.functions.values()
            name = free_name(name_of(function), {f"{other.name}()" for other in others})
            titles = {other.title for other in others}
            numbered = next(
                title for title in map(numbered_title, count(len(others) + 1)) if title not in titles
            )
            keys = keys or {"title": own_title(function) or numbered}
            self.functions[function] = NamedFunction(function, name, **keys)
            if self.packed:
                self.deck.rule(self.functions[function])  # A mistake in it is blamed on the step that has it.
        return f"{self.functions[function].name}()"

    def entry(self, rule: Any) -> Any:
        """Returns an entry of a list of rules. A title goes with it, as another list may give another."""
        if not isinstance(rule, Rule) or isinstance(rule.formula, Function) or not rule.title:
            return self.plain(rule)
        text = self.text(with_keys(rule, {"title": ""}))
        return text if rule.title == self.deck.rule(text).title else {"rule": text, "title": rule.title}

    def add_rule_cards(self) -> None:
        """Makes a rule card of each rule that was given keys, since that is where a lesson file has them."""
        if not (self.packed and self._rule_cards):
            return
        cards = dict(zip(self.deck.rules, self.packed.rules or (), strict=True)) | self._rule_cards
        if [*cards.values()] != self.packed.rules:
            self.packed = structs.replace(self.packed, rules=[*cards.values()])
            self.deck = unpacked(self.packed)

    def picture(self, given: object) -> object:
        """Returns an emoji as it is. A photo is added to `photos`, and its name there is returned.

        A photo may be given as a path, or may come from another lesson's step.
        """
        if isinstance(given, str) and given in self.photos:
            return given
        name = f"picture {len(self.photos) + 1}"
        if isinstance(given, Photo):
            self.photos[name] = {"jpeg": given.partition(",")[2]}
        elif isinstance(given, Path) or is_picture_file(str(given)):
            self.photos[name] = to_builtins(photo_at(Path(str(given)).expanduser()))
        return name if name in self.photos else given

    def plain(self, value: Any) -> Any:
        """Returns any value that an author gives as the plain data that a lesson file would hold."""
        if isinstance(value, Step):
            fields = structs.asdict(value)
            if isinstance(value, Tell):
                fields["picture"] = self.picture(value.picture)
            if isinstance(value, NewSecret) and isinstance(value.rules, list | tuple):
                fields["rules"] = [*map(self.entry, value.rules)]
            return {"kind": value.kind, **self.plain(fields)}
        if isinstance(value, Deck) and value.worlds:
            return self.plain(value.worlds)
        if isinstance(value, LogicGrid):
            return to_builtins(value.form)
        if isinstance(value, Argument):
            return to_builtins(value.form)
        if isinstance(value, GridRule | Proposition):
            return value.text
        if isinstance(value, Struct | Mapping):
            pairs = structs.asdict(value) if isinstance(value, Struct) else value
            return {key: self.plain(item) for key, item in pairs.items()}
        if isinstance(value, type):
            raise IkydError(_("{name} needs its brackets: {name}()").format(name=value.__name__))
        if isinstance(value, Rule) or callable(value):
            return self.text(value)
        if isinstance(value, Card | PlainCard | str):
            return str(value)
        if isinstance(value, Integral) and not isinstance(value, bool):
            return int(value)
        if isinstance(value, Iterable):
            return [self.plain(item) for item in value]
        return value
