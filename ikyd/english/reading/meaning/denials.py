"""These phrases deny or lack something. How far a "not" reaches is settled here."""

from itertools import combinations

from ikyd.english.reading.facts import DeckFacts
from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.pieces import owned
from ikyd.english.reading.meaning.senses import (
    HEADS,
    Choices,
    Description,
    Item,
    Items,
    NoSense,
    Span,
    Trait,
    all_of,
    any_of,
    holes,
    opposite,
)
from ikyd.english.reading.meaning.subjects import (
    exclude_each_other,
    is_of_each,
    of_so_many,
)
from ikyd.rules import syntax as s

_ORS = ("or", "nor")


def non(_span: Span, description: Description) -> Description:
    if description.kind in HEADS:
        raise NoSense
    return Description(opposite(description.trait))


def denied(span: Span, negation: str, description: Description) -> Description | Choices:
    """Returns "not pink". `negation` is "not", "never", or the "except" of "anything but pink"."""
    if description.kind in (*HEADS, "run-on", "only", "denied", "none", "loose"):
        raise NoSense
    if description.kind == "all":
        if not holes(description.trait) or is_of_each(description.trait):
            raise NoSense  # "Not all cats" says nothing of any one card.
        return Description(opposite(description.trait), "denied")
    return Choices(
        {
            Description(trait, "denied"): cost
            for trait, cost in denials(span.facts, negation, description.trait)
        }
    )


def denials(facts: DeckFacts, negation: str, trait: Trait) -> list[tuple[Trait, float]]:
    """Returns what denying a trait can mean. Of a row, it may deny it of each number, or of all together."""
    if not facts.row:
        return [(opposite(trait), 0)]
    if is_of_each(trait):
        return [(opposite(trait), 0), (opposite(of_so_many(m.ALL, trait)), 0.4)]
    if trait == m.SAME:
        return [(opposite(trait), 0), (m.DIFFERENT, -0.1 if negation == "never" else 0.4)]
    if isinstance(trait, s.Compare) and not holes(trait).isdisjoint({m.LAST_STEP, m.BEFORE}):
        at_no_step = s.negated(trait)
        return [(at_no_step, 0)] if negation == "never" else [(at_no_step, 0), (opposite(trait), 0.2)]
    return [(opposite(trait), 0)]


def denied_layer(span: Span, _negation: str, description: Description) -> Choices:
    """Returns the "not pink" of "cats not pink"."""
    return Choices({non(span, description)._replace(kind="denied"): 0.5})


def denied_list(span: Span, negation: str, items: Items) -> Choices:
    """Returns "not pink or blue" with the "not" reaching over the whole list."""
    if negation == "except":
        # "Anything but clubs and jacks" keeps out each, as "no" does.
        are_nouns = all(item.value.kind in ("noun", "plural") for item in items)
        items = tuple(
            item._replace(joint="or") if are_nouns and item.joint == "and" else item for item in items
        )
        if all(item.joint in ("", ",", *_ORS) for item in items):
            return _none_of(span, items, "no")
    return _none_of(span, items, "not")


def _none_of(span: Span, items: Items, negation: str) -> Choices:
    """Returns the meanings of a list that "not" or "no" denies. The narrow reading costs nothing."""
    descriptions: list[Description] = [item.value for item in items]
    kinds = [description.kind for description in descriptions]
    joints = {item.joint.removeprefix(", ") if len(items) > 2 else item.joint for item in items[1:]}
    if not {"denied", "none", "loose", "only", *HEADS}.isdisjoint(kinds):
        raise NoSense
    if "verb" in kinds and {*kinds} != {"verb"}:
        raise NoSense
    traits = [description.trait for description in descriptions]
    are_rivals = all(exclude_each_other(span.facts, *pair) for pair in combinations(traits, 2))
    neither = Description(opposite(any_of(traits)), "denied" if negation == "not" else "none")
    surely = -1.5 * (len(items) - 1)
    if are_rivals and joints <= {",", "and", *_ORS}:
        return Choices({neither: surely})
    if joints - {","} and joints <= {",", *_ORS}:
        is_sure = negation == "no" or "nor" in joints or {*kinds} <= {"part", "verb"}
        return Choices({neither: surely if is_sure else surely / 3})
    if joints == {","} and {*kinds} == {"part"}:
        return Choices({neither: 0.3})
    if joints - {","} == {"and"}:
        not_all = Description(opposite(all_of(traits)), "denied")
        return Choices({neither: 0.4} if negation == "no" else {not_all: 0.4})
    raise NoSense


def _lacked(facts: DeckFacts, description: Description) -> list[tuple[Trait, float]]:
    """Returns what it means to have none of a thing. "No 7s" may be about a digit, or about the number."""
    if description.kind in ("run-on", "denied", "none", "only", "loose"):
        raise NoSense
    if description.kind == "verb":
        return denials(facts, "never", description.trait)
    if description.kind == "both" and isinstance(description.trait, s.And):
        return [(opposite(any_of(description.trait.parts)), 0), (opposite(description.trait), 0.3)]
    thing, _cost = m.options(owned(facts, description))[0]
    if thing.trait != description.trait and facts.has_digits and description.kind == "plural":
        return [(opposite(thing.trait), 0), (opposite(description.trait), 0.3)]
    return [(opposite(thing.trait), 0)]


def none(span: Span, description: Description) -> Choices:
    return Choices({Description(trait, "none"): cost for trait, cost in _lacked(span.facts, description)})


def nothing_that(_span: Span, predicate: Description) -> Description:
    return Description(opposite(predicate.trait), "none")


def none_of_a_list(span: Span, items: Items) -> Choices:
    things = [opposite(_lacked(span.facts, item.value)[0][0]) for item in items]
    owned_items = tuple(
        Item(item.joint, item.value._replace(trait=thing)) for item, thing in zip(items, things, strict=True)
    )
    return _none_of(span, owned_items, "no")


def without(span: Span, items: Items) -> Choices:
    if len(items) == 1:
        return none(span, items[0].value)
    return Choices({option: cost - 0.7 for option, cost in none_of_a_list(span, items).items()})


def neither(span: Span, items: Items) -> Choices:
    """Returns "neither A nor B". One phrase may hold the list, as "a multiple of 2 nor of 5" does."""
    joints = {item.joint.removeprefix(", ") for item in items[1:]}
    if not joints <= {",", *_ORS} or (len(items) == 1 and not isinstance(items[0].value.trait, s.Or)):
        raise NoSense
    if any(item.value.kind in ("denied", "none", *HEADS) for item in items):
        raise NoSense
    trait = opposite(any_of(item.value.trait for item in items))
    return Choices({Description(trait, "denied"): -1.5 * (len(items) - 1)})
