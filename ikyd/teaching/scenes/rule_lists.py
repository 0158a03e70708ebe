"""A list of rules and a secret, as a lesson writes them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Literal
from weakref import WeakKeyDictionary

from msgspec import Meta

from ikyd.common.errors import IkydError, within
from ikyd.common.form import Form
from ikyd.common.translation import _, quoted
from ikyd.inference.deduction.suspects import Suspects
from ikyd.inference.induction.generated.enumeration import SEAT
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.spaces import GivenRule, Space, listed_space
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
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
_BUILT: WeakKeyDictionary[Space, dict[str, Space]] = WeakKeyDictionary()


def own_space(scene: Scene, written: RuleList) -> Space:
    """A step's own rules, built once for as long as its puzzle lives."""
    built = _BUILT.setdefault(scene.seen.space, {})
    if repr(written) not in built:
        built[repr(written)] = space_of(scene.seen.deck, written)
    return built[repr(written)]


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


def puzzle_of(space: Space, text: RuleText, *, is_listed: bool) -> Scene:
    with within("“secret”"):
        secret = space.deck.rule(text)
        place = space.find(secret)
        if place is None and is_listed:
            cause = _(
                "{text} is not among the lesson's rules. Add it to them, or if you mean that, write: {line}"
            )
            raise IkydError(cause.format(text=quoted(secret.text), line="secret_is_listed = false"))
        if place is not None and not is_listed:
            cause = _("{text} is among the lesson's rules, so remove the line: {line}")
            raise IkydError(cause.format(text=quoted(secret.text), line="secret_is_listed = false"))
    return Scene(secret if place is None else space.rules[place], Hypotheses.of(space))


def worded(written: WrittenClue) -> Worded:
    return written if isinstance(written, Worded) else Worded(written)


def hearing(scene: Scene, clues: Iterable[WrittenClue]) -> Scene:
    for one in map(worded, clues):
        scene = scene.told(one.rule, one.text)
    return scene


def mystery_of(deck: Deck, suspects: SuspectList | None, secret: RuleText) -> Scene:
    """The secret is a card's name, or a rule that just one suspect fits."""
    with within("“suspects”"):
        left = Suspects.of(
            deck, [deck.card(str(one)) for one in suspects] if isinstance(suspects, list) else None
        )
    with within("“secret”"):
        is_a_name = isinstance(secret, str) and (secret in deck or not (deck.worlds or "=" in secret))
        found = [deck.card(str(secret))] if is_a_name else [*left.told(secret)]
        if len(found) != 1:
            raise IkydError(_("it must fit just one card, but it fits {n:,}.").format(n=len(found)))
        if found[0] not in left:
            raise IkydError(_("{name} is not among the suspects.").format(name=quoted(found[0].name)))
    return Scene.of_card(found[0], left)
