"""A description says what a card is like without a subject, as "pink cats" and "not over 3" do."""

from ikyd.english.reading.meaning import lists
from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.pieces import is_a_digit, owned
from ikyd.english.reading.meaning.senses import (
    HEADS,
    Choices,
    Description,
    Item,
    Items,
    Kind,
    NoSense,
    Span,
    Subject,
    Trait,
    all_of,
    any_of,
    holes,
    opposite,
)
from ikyd.english.reading.meaning.subjects import (
    about,
    exclude_each_other,
    of_so_many,
    of_the_card,
    so_many_of,
)
from ikyd.english.reading.meaning.terms import quantity
from ikyd.rules import syntax as s


def value(span: Span, description: Description) -> Description:
    """Returns a phrase of the vocabulary, as the kind of phrase that its first word shows it to be."""
    if span.begins_with == "verb" and description.kind == "quality":
        return description._replace(kind="verb")
    if span.begins_with == "participle" and description.kind == "verb":
        return description._replace(kind="quality")
    if span.begins_with == "plural" and description.kind in ("noun", "quality"):
        return description._replace(kind="plural")
    return description


def verb_with_object(span: Span, description: Description) -> Description:
    """Returns a deck's phrase that ends in "it", such as "needs lessons to use it"."""
    if description.kind != "verb":
        raise NoSense
    return value(span, description)


def any_listed(span: Span, items: Items) -> Description | Choices:
    """Returns "found on a farm or in a zoo", from the traits of its places, materials or uses."""
    kind: Kind = "verb" if span.begins_with == "verb" else "quality"
    listed = lists.grouped(span, tuple(Item(joint, Description(trait)) for joint, trait in items))
    return Choices({option._replace(kind=kind): cost for option, cost in m.options(listed)})


def none_listed(span: Span, items: Items) -> Choices:
    return Choices(
        {
            Description(opposite(option.trait), "denied"): cost
            for option, cost in m.options(any_listed(span, items))
        }
    )


def bracketed(_span: Span, inner: Description) -> Description:
    if inner.kind in ("clause", "case") and inner.trait != m.ANYTHING:
        raise NoSense
    return Description(inner.trait)


def either(_span: Span, items: Items) -> Choices:
    if not {item.joint for item in items[1:]} <= {",", "or", ", or"}:
        raise NoSense
    return Choices({Description(any_of(item.value.trait for item in items), "list"): -1.2})


def both(span: Span, items: Items) -> Description:
    traits = [item.value.trait for item in items]
    if [item.joint for item in items] != ["", "and"]:
        raise NoSense
    if all(item.value.kind == "plural" for item in items) and exclude_each_other(span.facts, *traits):
        return Description(any_of(traits), "plural")
    return Description(all_of(traits), "letter" if items[0].value.kind == "letter" else "both")


def only(span: Span, description: Description) -> Choices:
    """Returns "only cats". Of a part, "only horns" may also deny the other parts."""
    trait = description.trait
    if description.kind in (*HEADS, "letter", "only") or (
        any(isinstance(node, s.Spelling) for node in s.nodes(trait)) and description.kind == "part"
    ):
        raise NoSense
    plainly = Description(trait, "only", says_only=True)
    parts = [
        m.equals(True, s.Cell(column.name))
        for column in span.facts.deck.columns
        if column.wording.yes.startswith("has ")
    ]
    if description.kind == "part" and trait in parts and len(parts) <= 6:
        and_nothing_else = all_of(part if part == trait else opposite(part) for part in parts)
        return Choices({plainly._replace(trait=and_nothing_else): 0, plainly: 0.3})
    # The "only" of "only one odd number" belongs to the "one".
    return Choices({plainly: 1 if description.kind == "part" else 0})


def only_listed(span: Span, items: Items) -> Choices:
    """Returns "only cats and goats", with the "only" reaching over the whole list."""
    if any(item.value.kind == "number" for item in items):
        raise NoSense  # In "only numbers that end in 0 or 5", the 5 is no kind of card.
    choices = Choices()
    for listed, cost in m.options(lists.grouped(span, items)):
        if listed.kind in ("list", "plural"):
            choices[Description(listed.trait, "only", says_only=True)] = cost - (
                0.1 if listed.kind == "list" and not isinstance(listed.trait, s.Or) else 1.2
            )
    return choices


def any_such(_span: Span, description: Description) -> Description:
    if description.kind in ("verb", "none", "only", "all"):
        raise NoSense
    if description.kind in ("letter", "part"):
        return description
    return Description(description.trait, "all")


def any_value(span: Span, topic: object = None) -> Description:
    """Returns "any color". "Any food" and "any eyes" are descriptions instead."""
    column = span.facts.deck.find_column(topic.column) if isinstance(topic, s.Cell) else None
    if column and (column.kind == "yes/no" or column.wording.one):
        raise NoSense
    return Description(m.ANYTHING, "all")


def whatever(_span: Span, description: Description) -> Description:
    """Returns "anything that is red"."""
    if description.kind == "verb":
        raise NoSense
    return Description(description.trait, "all")


def quantified(span: Span, amount: Trait, description: Description) -> Description:
    """Returns "all even" or "some odd numbers". Of anything but a row's numbers, "all cats" is just cats."""
    if description.kind in ("none", "only", "all", "loose", "run-on", "letter"):
        raise NoSense
    if holes(description.trait):
        return Description(of_so_many(amount, description.trait), "none" if amount == m.NONE else "all")
    if amount == m.NONE:
        return Description(opposite(description.if_had or description.trait), "none")
    if amount not in (m.ALL, m.SOME):
        raise NoSense
    return Description(description.trait, "all" if amount == m.ALL else description.kind)


def so_many_of_these(span: Span, amount: Trait, items: Items) -> Choices:
    """Returns "at least two of: big, red, solid". The longest list is the likeliest."""
    joints = {item.joint.removeprefix(", ") for item in items[1:]}
    is_serial = joints <= {",", "and", "or"} and all(item.joint == "," for item in items[1:-1])
    if not joints or not (is_serial or joints in ({";"}, {"and"}, {"or"})):
        raise NoSense
    listed: list[Description] = [item.value for item in items]
    if any(one.kind in ("number", "run-on", "loose") or one.trait == m.ANYTHING for one in listed):
        raise NoSense
    listed = [m.options(owned(span.facts, one))[0][0] if one.kind == "letter" else one for one in listed]
    parts = [of_the_card(span.facts, one.trait) for one in listed]
    return Choices({Description(so_many_of(span.facts, amount, parts), "part"): -1.5 * len(items)})


def one_of_those(span: Span, description: Description) -> Description:
    """Returns "one of the pink ones"."""
    if span.facts.row or description.kind != "plural":
        raise NoSense
    return description._replace(kind="noun")


def counted(span: Span, counts: Description, description: Description) -> Choices:
    """Returns "two even numbers", of a row, or "two 7s" of a number."""
    facts, trait = span.facts, description.trait
    if facts.row and counts.trait == m.equals(len(facts.row)) and m.STEP in holes(trait):
        return Choices({description: 0})  # "Three consecutive numbers" are the whole row.
    if (
        not holes(trait)
        or not holes(trait).isdisjoint({m.STEP, m.BEFORE})
        or description.kind in ("verb", "number")
    ):
        raise NoSense
    amounts = m.options(quantity(span, counts))
    if facts.has_digits and description.kind == "plural" and is_a_digit(trait):
        of_digits = {about(facts, Subject("digits", amount=amount), trait): cost for amount, cost in amounts}
        return Choices({Description(formula, "part"): cost for formula, cost in of_digits.items()})
    if not facts.row:
        raise NoSense
    return Choices(
        {Description(of_so_many(amount, description.trait), "part"): cost for amount, cost in amounts}
    )
