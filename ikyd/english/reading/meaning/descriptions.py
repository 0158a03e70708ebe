"""A description says what a card is like without a subject, as "pink cats" and "not over 3" do."""

from collections.abc import Sequence
from itertools import combinations, product

from ikyd.english.reading.facts import DeckFacts
from ikyd.english.reading.meaning import lists
from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.pieces import owned
from ikyd.english.reading.meaning.senses import (
    Choices, Description, Item, Items, Kind, NoSense, Span, Subject, Trait, all_of, any_of, holes, opposite,
)
from ikyd.english.reading.meaning.subjects import (
    about, exclude_each_other, is_of_each, of_a_term, of_so_many, of_the_card, so_many_of,
)
from ikyd.english.reading.meaning.terms import quantity
from ikyd.rules import syntax as s

_HEADS = ("head", "one")
_ORS = ("or", "nor")


def value(span: Span, description: Description) -> Description:
    """Returns a phrase of the vocabulary, as the kind of phrase that its first word shows it to be."""
    if span.begins_with == "verb" and description.kind == "quality":
        return description._replace(kind="verb")
    if span.begins_with == "plural" and description.kind in ("noun", "quality"):
        return description._replace(kind="plural")
    return description


def any_listed(span: Span, items: Items) -> Description | Choices:
    """Returns "found on a farm or in a zoo", from the traits of its places, materials or uses."""
    kind: Kind = "verb" if span.begins_with == "verb" else "quality"
    listed = lists.grouped(span, tuple(Item(joint, Description(trait)) for joint, trait in items))
    return Choices({option._replace(kind=kind): cost for option, cost in m.options(listed)})


def none_listed(span: Span, items: Items) -> Choices:
    return Choices({Description(opposite(option.trait)): cost for option, cost in m.options(any_listed(span, items))})


def bracketed(_span: Span, inner: Description) -> Description:
    if inner.kind in ("clause", "case") and inner.trait != m.ANYTHING:
        raise NoSense
    return Description(inner.trait)


def non(_span: Span, description: Description) -> Description:
    if description.kind in _HEADS:
        raise NoSense
    return Description(opposite(description.trait))


def denied(span: Span, negation: str, description: Description) -> Description | Choices:
    """Returns "not pink". `negation` is "not" or "never"."""
    if description.kind in (*_HEADS, "run-on", "only", "denied", "none", "loose"):
        raise NoSense
    if description.kind == "all":
        if not holes(description.trait):
            raise NoSense  # "Not all cats" says nothing of any one card.
        return Description(opposite(description.trait), "denied")
    return Choices({Description(trait, "denied"): cost for trait, cost in denials(span.facts, negation, description.trait)})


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
        return [(at_no_step, 0)] if negation == "never" else [(at_no_step, 0), (opposite(trait), 0.3)]
    return [(opposite(trait), 0)]


def denied_layer(span: Span, _negation: str, description: Description) -> Choices:
    """Returns the "not pink" of "cats not pink"."""
    return Choices({non(span, description)._replace(kind="denied"): 0.5})


def denied_list(span: Span, _negation: str, items: Items) -> Choices:
    """Returns "not pink or blue" with the "not" reaching over the whole list."""
    return _none_of(span, items, "not")


def _none_of(span: Span, items: Items, negation: str) -> Choices:
    """Returns the meanings of a list that "not" or "no" denies. Their costs are set against the narrow one."""
    descriptions: list[Description] = [item.value for item in items]
    kinds = [description.kind for description in descriptions]
    joints = {item.joint.removeprefix(", ") if len(items) > 2 else item.joint for item in items[1:]}
    if not {"denied", "none", "loose", "only", *_HEADS}.isdisjoint(kinds):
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
    if joints - {","} == {"and"}:
        not_all = Description(opposite(all_of(traits)), "denied")
        return Choices({neither: 0.4} if negation == "no" else {not_all: 0.4})
    raise NoSense


def _owned_lists(facts: DeckFacts, items: Items) -> list[tuple[Items, float]]:
    """Returns each way to have the things on a list."""
    ways = []
    for chosen in product(*(m.options(_owned_or_lacked(facts, item.value)) for item in items)):
        owned_items = tuple(Item(item.joint, option) for item, (option, _cost) in zip(items, chosen, strict=True))
        ways.append((owned_items, sum(cost for _option, cost in chosen)))
        if len(ways) == 4:
            break
    return ways


def _owned_or_lacked(facts: DeckFacts, description: Description) -> Choices:
    if description.kind != "denied" or not holes(description.trait):
        return owned(facts, description)
    # This is the "not a 5" of "has a 2 but not a 5".
    thing = Description(opposite(description.trait), "number")
    return Choices({Description(opposite(option.trait), "denied"): cost for option, cost in m.options(owned(facts, thing))})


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


def none_of_a_list(span: Span, items: Items) -> Choices:
    things = [opposite(_lacked(span.facts, item.value)[0][0]) for item in items]
    owned_items = tuple(Item(item.joint, item.value._replace(trait=thing)) for item, thing in zip(items, things, strict=True))
    return _none_of(span, owned_items, "no")


def without(span: Span, items: Items) -> Choices:
    if len(items) == 1:
        return none(span, items[0].value)
    return Choices({option: cost - 0.7 for option, cost in none_of_a_list(span, items).items()})


def neither(span: Span, items: Items) -> Choices:
    """Returns "neither A nor B". The list may be inside one phrase, as in "neither a multiple of 2 nor of 5"."""
    joints = {item.joint.removeprefix(", ") for item in items[1:]}
    if not joints <= {",", *_ORS} or (len(items) == 1 and not isinstance(items[0].value.trait, s.Or)):
        raise NoSense
    if any(item.value.kind in ("denied", "none", *_HEADS) for item in items):
        raise NoSense
    trait = opposite(any_of(item.value.trait for item in items))
    return Choices({Description(trait, "denied"): -1.5 * (len(items) - 1)})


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


def only(span: Span, description: Description) -> Description | Choices:
    """Returns "only cats". Of a part, "only horns" may also deny the other parts."""
    trait = description.trait
    if description.kind in (*_HEADS, "letter", "only") or any(isinstance(node, s.Spelling) for node in s.nodes(trait)) and description.kind == "part":
        raise NoSense
    plainly = Description(trait, "only")
    parts = [m.equals(True, s.Cell(column.name)) for column in span.facts.deck.columns if column.wording.yes.startswith("has ")]
    if description.kind == "part" and trait in parts and len(parts) <= 6:
        and_nothing_else = all_of(part if part == trait else opposite(part) for part in parts)
        return Choices({Description(and_nothing_else, "only"): 0, plainly: 0.3})
    return plainly


def any_such(_span: Span, description: Description) -> Description:
    if description.kind in ("verb", "none", "only", "all"):
        raise NoSense
    if description.kind in ("letter", "part"):
        return description
    return Description(description.trait, "all")


def any_value(_span: Span, *_column: s.Term) -> Description:
    return Description(m.ANYTHING, "all")


def whatever(_span: Span, description: Description) -> Description:
    """Returns "anything that is red"."""
    if description.kind == "verb":
        raise NoSense
    return Description(description.trait, "all")


def quantified(span: Span, amount: Trait, description: Description) -> Description:
    """Returns "all even" or "some odd numbers". Of anything but a row's numbers, "all cats" is just cats."""
    if description.kind in ("none", "only", "all", "loose"):
        raise NoSense
    if holes(description.trait):
        return Description(of_so_many(amount, description.trait), "none" if amount == m.NONE else "all")
    if amount == m.NONE:
        return Description(opposite(description.trait), "none")
    if amount not in (m.ALL, m.SOME):
        raise NoSense
    return Description(description.trait, "all" if amount == m.ALL else description.kind)


def so_many_of_these(span: Span, amount: Trait, items: Items) -> Choices:
    """Returns "at least two of: big, red, solid". The longest list is the likeliest."""
    joints = {item.joint.removeprefix(", ") for item in items[1:]}
    is_serial = joints <= {",", "and", "or"} and all(item.joint == "," for item in items[1:-1])
    if not joints or not (is_serial or joints in ({";"}, {"and"}, {"or"})):
        raise NoSense
    if any(item.value.kind in (*_HEADS, "number") for item in items):
        raise NoSense
    parts = [of_the_card(span.facts, item.value.trait) for item in items]
    return Choices({Description(so_many_of(span.facts, amount, parts), "part"): -1.5 * len(items)})


def one_of_those(span: Span, description: Description) -> Description:
    """Returns "one of the pink ones"."""
    if span.facts.row or description.kind != "plural":
        raise NoSense
    return description._replace(kind="noun")


def counted(span: Span, counts: Description, description: Description) -> Choices:
    """Returns "two even numbers", which is about a row."""
    if not span.facts.row or not holes(description.trait) or description.kind in ("verb", "number"):
        raise NoSense
    amounts = m.options(quantity(span, counts))
    return Choices({Description(of_so_many(amount, description.trait), "part"): cost for amount, cost in amounts})


def alternatives(span: Span, items: Items) -> Choices:
    """Returns the "blue and green" of "blue and green triangles"."""
    descriptions: list[Description] = [item.value for item in items]
    traits = [description.trait for description in descriptions]
    joints = {item.joint.removeprefix(", ") for item in items[1:]}
    kinds = {description.kind for description in descriptions}
    if not kinds.isdisjoint({"verb", "letter", "part", *_HEADS}) or len({*traits}) < len(traits):
        raise NoSense
    are_rivals = all(exclude_each_other(span.facts, *pair) for pair in combinations(traits, 2))
    if are_rivals and joints <= {",", "and", "or"}:
        return Choices({Description(any_of(traits), descriptions[-1].kind): -0.3})
    if kinds == {"quality"} and joints - {","} == {"or"}:
        return Choices({Description(any_of(traits)): -0.3})
    if kinds == {"quality"} and joints <= {",", "and"}:
        return Choices({Description(all_of(traits)): 0})
    raise NoSense


def stacked(span: Span, first: Description, second: Description) -> Description:
    """Returns two descriptions side by side, as in "pink cats" and "numbers over 5"."""
    facts = span.facts
    if "letter" in (first.kind, second.kind) and first.trait != m.ANYTHING or second.kind == "verb":
        raise NoSense
    if first.kind in ("denied", "none", "one") or (first.kind == "verb" and second.kind in _HEADS):
        raise NoSense
    if m.mentions(first.trait, m.FITS):
        raise NoSense
    if m.mentions(second.trait, m.FITS):
        return _with_a_verdict(first, second.trait)
    if first.kind == "number":
        # "2 goats" is a card whose number is 2, but "2 horns" counts what the deck doesn't.
        is_the_cards_number = facts.number == s.Cell("number") and not facts.has_digits
        if not is_the_cards_number or holes(second.trait) or second.kind in ("part", *_HEADS):
            raise NoSense
    if second.kind == "number" and (first.kind in _HEADS and facts.row or holes(first.trait)):
        raise NoSense
    if m.STEP in holes(first.trait) & holes(second.trait):
        raise NoSense  # "In order from least to greatest" is one phrase, and not two.
    if facts.row and is_of_each(first.trait) and _is_a_bound(first.trait) and is_of_each(second.trait):
        raise NoSense  # "At least one even number" counts the even numbers.
    if exclude_each_other(facts, first.trait, second.trait) or first.trait == second.trait != m.ANYTHING:
        raise NoSense
    return Description(all_of([first.trait, second.trait]), _kind_of_stack(first.kind, second.kind))


def _is_a_bound(trait: Trait) -> bool:
    return isinstance(trait, s.Compare) and trait.term == m.EACH and isinstance(trait.other, s.Constant)


def _with_a_verdict(description: Description, verdict: Trait) -> Description:
    """Returns "cats allowed", or "cats not allowed"."""
    if verdict == m.FITS:
        return description
    if verdict != opposite(m.FITS) or description.trait == m.ANYTHING:
        raise NoSense
    return Description(opposite(description.trait), "none")


def _kind_of_stack(first: Kind, second: Kind) -> Kind:
    if second in _HEADS and first in _HEADS:
        return "head"
    if second == "head" or "plural" in (first, second) or first == "head":
        return "plural" if first != "part" or second == "head" else "run-on"
    if first in ("part", "verb", "run-on") and second != "one":
        return "run-on"
    return "noun" if {first, second} & {"noun", "one"} else "quality"


def one_of_a_kind(span: Span, first: Description, second: Description) -> Description:
    """Returns "the queen of hearts"."""
    if first.kind not in ("number", "noun", "plural") or second.kind != "plural" or holes(second.trait):
        raise NoSense
    return stacked(span, first, second)._replace(kind="noun" if first.kind != "plural" else "plural")


def restricted(span: Span, phrase: Description, restriction: Description) -> Description:
    """Returns "cats that are pink", or "cats with an odd number"."""
    if phrase.kind in ("verb", "letter") or restriction.kind in ("letter", *_HEADS):
        raise NoSense
    if m.mentions(restriction.trait, m.FITS):
        return _with_a_verdict(phrase, restriction.trait)
    check_parts(span.facts, phrase.trait, restriction.trait)
    kind: Kind = "plural" if phrase.kind in _HEADS else phrase.kind
    return Description(all_of([phrase.trait, restriction.trait]), "noun" if kind in ("number", "part") else kind)


def check_parts(facts: DeckFacts, subject: Trait, said: Trait) -> None:
    """Refuses to say of cats that they are "pink or goats". The goats must belong further out."""
    parts: Sequence[Trait] = said.parts if isinstance(said, s.Or) else [said]
    if any(exclude_each_other(facts, subject, part) for part in parts):
        raise NoSense


def lacking(span: Span, phrase: Description, items: Items) -> Choices:
    return Choices({restricted(span, phrase, option): cost for option, cost in m.options(without(span, items))})


def of_a_column(span: Span, description: Description, column: s.Term) -> Description:
    """Returns "strong wind", or "an odd total"."""
    if description.kind in ("verb", "number", *_HEADS) or description.trait in (m.SAME, m.DIFFERENT):
        raise NoSense
    if column == span.facts.number:
        return Description(of_a_term(span.facts, description.trait, column), "plural")
    return Description(of_a_term(span.facts, description.trait, column), "quality")


def term_first(span: Span, term: s.Term, description: Description) -> Choices:
    """Returns a column and what it is, with no verb between them: "number 3", or "first < second"."""
    if isinstance(term, s.Constant) or description.kind in ("verb", *_HEADS):
        raise NoSense
    return Choices({Description(of_a_term(span.facts, description.trait, term)): 0.1})


def term_first_denied(span: Span, term: s.Term, _negation: str, description: Description) -> Choices:
    return term_first(span, term, non(span, description))


def term_is_not(span: Span, term: s.Term, description: Description) -> Choices:
    return term_first(span, term, non(span, description))


def of_a_group(span: Span, description: Description, group: Subject) -> Description:
    """Returns "equal gaps", or "even digits"."""
    if description.kind in ("verb", "number", *_HEADS) or group.kind == "card":
        raise NoSense
    if _is_a_bound(description.trait) and description.trait.other != s.Constant(0):  # type: ignore[union-attr]
        raise NoSense
    return Description(about(span.facts, group, description.trait))


def group_first(span: Span, group: Subject, description: Description) -> Choices:
    if description.kind in ("verb", *_HEADS) or (group.kind == "card" and group.amount == m.ALL):
        raise NoSense
    return Choices({Description(about(span.facts, group, description.trait)): 0.1})


def so_many_in_a_group(span: Span, counts: Description, description: Description, group: Subject) -> Choices:
    """Returns "one even digit"."""
    amounts = m.options(quantity(span, counts))
    if group.kind == "card":
        raise NoSense
    return Choices({of_a_group(span, description, group._replace(amount=amount)): cost for amount, cost in amounts})
