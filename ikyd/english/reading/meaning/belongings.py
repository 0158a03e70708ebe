"""These phrases say what a card has, as "has horns" and "with a 7 in it" do."""

from itertools import product

from ikyd.english.reading.facts import DeckFacts
from ikyd.english.reading.meaning import lists
from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.pieces import owned
from ikyd.english.reading.meaning.senses import (
    Choices,
    Description,
    Item,
    Items,
    Span,
    holes,
    opposite,
)


def _owned_lists(facts: DeckFacts, items: Items) -> list[tuple[Items, float]]:
    """Returns each way to have the things on a list."""
    ways = []
    for chosen in product(*(m.options(_owned_or_lacked(facts, item.value)) for item in items)):
        owned_items = tuple(
            Item(item.joint, option) for item, (option, _cost) in zip(items, chosen, strict=True)
        )
        ways.append((owned_items, sum(cost for _option, cost in chosen)))
        if len(ways) == 4:
            break
    return ways


def _owned_or_lacked(facts: DeckFacts, description: Description) -> Choices:
    if description.kind != "denied" or not holes(description.trait):
        return owned(facts, description)
    # This is the "not a 5" of "has a 2 but not a 5".
    thing = Description(opposite(description.trait), "number")
    return Choices(
        {
            Description(opposite(option.trait), "denied"): cost
            for option, cost in m.options(owned(facts, thing))
        }
    )


def had(span: Span, items: Items) -> Choices:
    choices = Choices()
    for owned_items, cost in _owned_lists(span.facts, items):
        for description, extra in m.options(lists.grouped(span, owned_items)):
            choices.setdefault(description, cost + extra)
    return choices


def had_not_both(span: Span, items: Items) -> Choices:
    return Choices({lists.not_both(span, way): cost for way, cost in _owned_lists(span.facts, items)})


def containing(span: Span, items: Items) -> Choices:
    return Choices({option._replace(kind="part"): cost for option, cost in m.options(had(span, items))})


def in_it(span: Span, description: Description) -> Choices:
    return owned(span.facts, description)


def with_(_span: Span, belongings: Description) -> Description:
    return belongings if belongings.kind == "loose" else belongings._replace(kind="quality")
