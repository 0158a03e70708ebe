"""A list of rules and a secret, as a lesson writes them."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

from ikyd.common.errors import IkydError, within
from ikyd.common.form import Form
from ikyd.common.translation import _, quoted
from ikyd.inference.induction.generated.enumeration import SEAT
from ikyd.inference.induction.spaces import Space, listed_space
from ikyd.rules.deck import Deck
from ikyd.rules.rule import GivenRule, Rule
from ikyd.teaching.scenes.scene import Scene


class TitledRule(Form):
    rule: str
    title: str = ""
    weight: Annotated[float, Meta(ge=0, le=1e100)] = 1.0


# Python may hand a step a rule or a function. It is text by the time that the lesson is checked.
if TYPE_CHECKING:
    RuleText = GivenRule
else:
    RuleText = str


class Worded(Form):
    """A statement in its author's own words, which may be a question."""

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
    if isinstance(written, str):
        from ikyd.inference.induction.generated.builders import conjunction_space

        return conjunction_space(deck, deck.columns, SEAT)
    if written is None:
        return listed_space(deck, None)
    rules: dict[Rule, float] = {}
    for number, one in enumerate(written, 1):
        with within(_("rule {number}").format(number=number)):
            rule = deck.rule(one.rule if isinstance(one, TitledRule) else one)
            if isinstance(one, TitledRule) and one.title:
                rule = replace(rule, title=one.title)
            if rule in rules:
                raise IkydError(_("{text} is on the list twice.").format(text=quoted(rule.text)))
        rules[rule] = one.weight if isinstance(one, TitledRule) else 1
    return listed_space(deck, [*rules] if {*rules.values()} == {1} else rules)


def worded(written: WrittenClue) -> Worded:
    return written if isinstance(written, Worded) else Worded(written)
