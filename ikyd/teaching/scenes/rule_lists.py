"""This module has the forms in which a lesson writes rules, clues and suspects, and builds its lists."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

from ikyd.common.errors import IkydError, within
from ikyd.common.form import Form
from ikyd.common.translation import _, quoted
from ikyd.inference.induction.generated.enumeration import SEAT
from ikyd.inference.induction.spaces import Space, listed_space
from ikyd.rules.deck import Deck
from ikyd.rules.rule import GivenRule, Rule, with_keys
from ikyd.teaching.scenes.scene import Scene


class TitledRule(Form):
    """A lesson may give a rule a title to be shown by, and a weight that makes it likelier from the start."""

    rule: str
    title: str = ""
    weight: Annotated[float, Meta(ge=0, le=1e100)] = 1.0


# Python may hand a step a rule or a function. It is text by the time that the lesson is checked.
if TYPE_CHECKING:
    RuleText = GivenRule
else:
    RuleText = str


class Worded(Form):
    """This is a statement in its author's own words, which may be a question."""

    rule: RuleText
    text: str = ""


WrittenClue = RuleText | Worded
SuspectList = Annotated[list[str | int], Meta(min_length=2)] | Literal["all"]
WrittenRule = RuleText | TitledRule
RuleList = Annotated[list[WrittenRule], Meta(min_length=1)] | Literal["conjunctions"]


def own_space(scene: Scene, written: RuleList) -> Space:
    """Returns a step's own rules, which are built once for as long as its lesson lives."""
    key = (scene.deck, repr(written))
    if key not in scene.own_spaces:
        scene.own_spaces[key] = space_of(scene.deck, written)
    return scene.own_spaces[key]


def space_of(deck: Deck, written: RuleList | None) -> Space:
    """Returns the space of the rules that a lesson lists. With no list, it has the deck's rule cards."""
    if isinstance(written, str):
        from ikyd.inference.induction.generated.builders import conjunction_space

        return conjunction_space(deck, deck.columns, SEAT)
    if written is None:
        return listed_space(deck, None)
    weights: dict[Rule, float] = {}
    for number, entry in enumerate(written, 1):
        with within(_("rule {number}").format(number=number)):
            rule, weight = _rule_and_weight(deck, entry)
            if rule in weights:
                raise IkydError(_("{text} is on the list twice.").format(text=quoted(rule.as_given)))
        weights[rule] = weight
    is_unweighted = set(weights.values()) == {1}
    return listed_space(deck, list(weights) if is_unweighted else weights)


def _rule_and_weight(deck: Deck, entry: WrittenRule) -> tuple[Rule, float]:
    if not isinstance(entry, TitledRule):
        return deck.rule(entry), 1
    rule = deck.rule(entry.rule)
    if entry.title:
        rule = with_keys(rule, {"title": entry.title})
    return rule, entry.weight


def worded(written: WrittenClue) -> Worded:
    """Returns a clue in its long form. A bare rule has no text of its own."""
    return written if isinstance(written, Worded) else Worded(written)


def meanings(rules: Sequence[Rule]) -> list[str]:
    """Returns a line for each rule whose title doesn't say what it means, for a step that shows titles."""
    return [
        _("{title}: {meaning}").format(title=quoted(rule.label), meaning=rule.meaning)
        for rule in dict.fromkeys(rules)
        if rule.meaning and not rule.title_says_enough
    ]
