"""These phrases are about what changes from each number of a row to the next, or from card to card."""

from itertools import combinations, pairwise
from typing import Any

from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.numbers import compared, compared_with, exceeds_by, power_of
from ikyd.english.reading.meaning.senses import (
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
)
from ikyd.english.reading.meaning.subjects import (
    earlier,
    exclude_each_other,
    is_of_each,
    of_a_group,
    of_a_term,
    of_so_many,
    of_the_card,
    reach,
    so_many_of,
)
from ikyd.rules import syntax as s
from ikyd.rules.cards import Number


def quality(span: Span, trait: Trait) -> Description:
    return Description(trait, "verb" if span.begins_with == "verb" else "quality")


def rise(_span: Span, more: str) -> Trait:
    return s.Compare(m.STEP, more, m.LAST_STEP)


def bare_comparison(span: Span, more: str) -> Choices:
    """Returns a bare "higher". It is dear, since that of "3 or higher" is seldom meant so."""
    return Choices({rise(span, more): 1})


def rise_by(_span: Span, more: str, amount: Description) -> Trait:
    return exceeds_by(amount.trait, more, m.STEP, m.LAST_STEP)


def rise_but_not_by(span: Span, more: str, amount: Description) -> Choices:
    """Returns "going up, but not in twos", which may forbid every such step or only all of them together."""
    by_that = rise_by(span, more, amount)
    not_all, never = m.opposite(by_that), of_so_many(m.NONE, by_that)
    return Choices({all_of([rise(span, more), not_all]): 0, all_of([rise(span, more), never]): 0.3})


def add(span: Span, more: str, amount: Description) -> Trait | Trait:
    """Returns "add 2"."""
    if any(isinstance(node, s.Compare) and node.sign == "<=" for node in s.nodes(amount.trait)):
        raise NoSense  # "Add up to 12" is about a total.
    return rise_by(span, more, amount)


def starts_over(span: Span, step: Trait) -> Trait:
    """Returns "goes up by 1, and then starts over"."""
    values = span.facts.values
    if not values:
        raise NoSense
    return goes_back(span, step, values[0], values[-1])


def wraps_from(span: Span, step: Trait, end: Number, start: Number) -> Trait:
    return goes_back(span, step, start, end)


def goes_back(span: Span, step: Trait, start: Number, end: Number) -> Trait:
    by_one = rise_by(span, ">" if start < end else "<", Description(m.equals(1)))
    if span.facts.row or step != by_one:
        raise NoSense
    return s.If(m.equals(end, m.LAST_STEP), m.equals(start, m.STEP), step)


def more_than_before(span: Span, amount: Description, *rest: Any) -> Trait:
    """Returns "one lower", or "one rank lower"."""
    *column, more = rest
    trait = rise_by(span, more, amount)
    return of_a_term(span.facts, trait, column[0]) if column else trait


def rise_to(span: Span, more: str, limit: Number) -> Choices:
    """Returns "going up to 6", which may have to reach it."""
    row = span.facts.row
    if not row:
        raise NoSense
    ends = (s.Compare(row[-1], sign, s.Constant(limit)) for sign in (f"{s.MIRRORED[more]}=", "="))
    return Choices({all_of([rise(span, more), end]): -0.2 for end in ends})


def rise_evenly(span: Span, more: str) -> Trait:
    row = span.facts.row
    if len(row) < 3:
        raise NoSense
    steps = [m.worked(later, "-", sooner) for sooner, later in pairwise(row)]
    return all_of([s.Compare(row[1], more, row[0]), of_a_group(span.facts, m.SAME, steps)])


def multiply(span: Span, sign: str, by: Number) -> Trait | Choices:
    """Returns "times 3". Of a card that is just a number, it is likelier to name a times table."""
    if not span.facts.has_digits:
        return _times(sign, by)
    if sign == "/" or by == 0:
        raise NoSense
    return Choices({s.is_multiple(m.EACH, by): 0, _times(sign, by): 0.3})


def _times(sign: str, by: Number) -> Trait:
    bigger, smaller = (m.STEP, m.LAST_STEP) if sign == "*" else (m.LAST_STEP, m.STEP)
    return s.Compare(bigger, "=", m.worked(s.Constant(by), "*", smaller))


def doubling(span: Span, by: Number) -> Trait | Choices:
    step = _times("*", by) if by > 1 else _times("/", 2)
    if not span.facts.has_digits or by < 1:
        return step
    return Choices({**{power.trait: cost for power, cost in m.options(power_of(span, by))}, step: 0.4})


def differ_by_at_most(span: Span, most: Number) -> Trait:
    return differ_by(span, compared_with(span, "<=", most))


def differ_by(_span: Span, amount: Description) -> Trait:
    return m.swapped(amount.trait, m.EACH, s.Call("abs", m.worked(m.STEP, "-", m.LAST_STEP)))


def count_in(span: Span, by: Number) -> Trait | Choices:
    """Returns "counting in fives", which are steps along a row, and otherwise the multiples of five."""
    if span.facts.row:
        return rise_by(span, ">", Description(m.equals(by)))
    if by == 0:
        raise NoSense
    return Choices({s.is_multiple(m.EACH, by): -0.3})


def totaling(span: Span, total: s.Cell, amount: Description) -> Description:
    """Returns "add up to 12". `total` is the hole for a group's sum, or for its product."""
    if not is_of_each(amount.trait):
        raise NoSense
    return quality(span, m.swapped(amount.trait, m.EACH, total))


def in_total(span: Span, description: Description) -> Description:
    """Returns "under 10 in total", which of a row is about its sum."""
    if span.facts.row and is_of_each(description.trait):
        return Description(m.swapped(description.trait, m.EACH, m.TOTAL))
    return description


def beyond(
    span: Span, comparative: tuple[s.Cell, str], number: Number, unit: s.Term | None = None
) -> Description:
    """Returns "heavier than 4 kg". `comparative` has the column that the word is about, and its sign."""
    column, sign = comparative
    if unit not in (None, column):
        raise NoSense
    return Description(s.Compare(column, sign, s.Constant(number)))


def beyond_another(span: Span, comparative: tuple[s.Cell, str], objects: Items) -> Description:
    column, sign = comparative
    return more_of_a_column(span, sign, column, objects)


def more_of_a_column(span: Span, more: str, column: s.Term, objects: Items) -> Description:
    return Description(of_a_term(span.facts, compared(span, more, objects).trait, column))


def like_the_last(span: Span, sign: str) -> Description:
    """Returns "the same as before", or "different from the last"."""
    before = m.LAST_LIKE if span.facts.row else m.ON_THE_PREVIOUS_CARD
    return quality(span, s.Compare(m.LIKE, sign, before))


def like_before(span: Span, sign: str, columns: Items) -> Description:
    """Returns "the same color or number", as on the previous card."""
    terms = [item.value for item in columns]
    if any(isinstance(term, s.Constant) or holes(term) or term in span.facts.row for term in terms):
        raise NoSense
    tests = [s.Compare(term, sign, earlier(term)) for term in terms]
    joints = {item.joint.removeprefix(", ") for item in columns[1:]} - {","}
    if joints - {"and"} not in (set(), {"or"}, {"nor"}) or len(joints) > 1:
        raise NoSense
    return quality(span, all_of(tests) if joints <= {"and"} else any_of(tests))


def features_shared(span: Span, sign: str, amount: Description) -> Description:
    """Returns "has one thing in common with the last card"."""
    facts = span.facts
    cells = [s.Cell(column.name) for column in facts.deck.columns]
    if facts.row or not 1 < len(cells) <= 6:
        raise NoSense
    tests = [s.Compare(cell, sign, earlier(cell)) for cell in cells]
    return quality(span, so_many_of(facts, amount.trait, tests))


def features_in_common(span: Span, amount: Description) -> Description:
    return features_shared(span, "=", amount)._replace(kind="part")


def features_alike(span: Span, amount: Description, sign: str) -> Description:
    """Returns "one thing is the same as on the last card"."""
    return features_shared(span, sign, amount)._replace(kind="clause")


def twice_running(span: Span, description: Description) -> Description:
    """Returns "two pinks in a row"."""
    trait = description.trait
    if description.kind == "part":
        raise NoSense  # "Two vowels in a row" are in one word.
    if span.facts.row:
        if not is_of_each(trait):
            raise NoSense
        pairs = pairwise(of_a_term(span.facts, trait, cell) for cell in span.facts.row)
        return Description(any_of(map(all_of, pairs)), "noun")
    formula = of_the_card(span.facts, trait)
    if isinstance(formula, s.Always):
        raise NoSense
    return Description(all_of([formula, earlier(formula)]), "noun")


def step_to_term(_span: Span, term: s.Term) -> Description:
    """Returns one step of "n, n + 2, n + 4"."""
    if isinstance(term, s.Constant):
        raise NoSense
    return Description(s.Compare(m.EACH, "=", term))


def two_steps(span: Span, first: Description, *rest: Any) -> Items:
    return next_step(span, (Item("", first),), *rest)


def next_step(span: Span, steps: Items, *rest: Any) -> Items:
    """Adds a step to a sequence, with what came before it: "then", a comma, or nothing."""
    facts = span.facts
    *between, step = rest
    joint = between[0] if between else ""
    neighbors = (steps[-1].value.trait, step.trait)
    if not facts.row:
        if not exclude_each_other(facts, *neighbors):
            raise NoSense
    elif len(steps) >= len(facts.row):
        raise NoSense
    elif not joint and any(cell in facts.row for trait in neighbors for cell in s.cells(trait)):
        raise NoSense  # "a + c = 2b" is an equation, and not three steps.
    return (*steps, Item(joint, step))


def in_turn(span: Span, steps: Items) -> Choices:
    """Returns a sequence. It gives each place of a row, or each step along it, or a cycle of cards."""
    facts = span.facts
    traits = [step.value.trait for step in steps]
    if facts.row and len(traits) == len(facts.row) and all(map(is_of_each, traits)):
        if any(step.value.kind == "plural" for step in steps):
            raise NoSense  # "2 evens and an odd" counts them.
        placed = zip(traits, facts.row, strict=True)
        tests = [
            of_a_term(facts, trait, cell) for trait, cell in placed if trait != s.Compare(m.EACH, "=", cell)
        ]
        if not tests:
            raise NoSense
        return Choices({Description(all_of(tests), "loose"): -2})
    if facts.row:
        if len(traits) != len(facts.row) - 1 or any(
            holes(trait) != {m.STEP, m.LAST_STEP} for trait in traits
        ):
            raise NoSense
        pairs = zip(traits, pairwise(facts.row), strict=True)
        return Choices({Description(all_of(of_a_group(facts, *pair) for pair in pairs), "loose"): -2})
    cycle = [*dict.fromkeys(traits)]
    is_a_cycle = all(trait == cycle[at % len(cycle)] for at, trait in enumerate(traits))
    says_so = len(cycle) < len(traits) or all(step.joint == "then" for step in steps[1:])
    if not (is_a_cycle and says_so):
        raise NoSense
    return Choices({Description(_cycle(span, cycle), "loose"): -2 * (len(steps) - 1)})


def in_turn_again(span: Span, steps: Items) -> Choices:
    """Returns a sequence that is said to repeat, and so is a cycle even if it has no "then"."""
    return in_turn(span, tuple(Item("then", step.value) for step in steps))


def in_turn_where(span: Span, steps: Items, condition: Description) -> Choices:
    """Returns "n, n + 2, n + 4, where n is even"."""
    sequences = m.options(in_turn(span, steps))
    return Choices(
        {one._replace(trait=all_of([one.trait, condition.trait])): cost for one, cost in sequences}
    )


def in_any_order(span: Span, description: Description) -> Description:
    """Takes "in any order" after what says nothing of order, such as "two evens"."""
    facts = span.facts
    if not facts.row:
        raise NoSense
    formula = of_the_card(facts, description.trait)
    for one, other in pairwise(facts.row):
        exchanged = m.rebuilt(formula, {one: other, other: one}.get)
        if facts.takes(exchanged) != facts.takes(formula):
            raise NoSense
    return description


def alternating(span: Span, items: Items) -> Choices:
    """Returns "red and black take turns"."""
    if any(item.joint not in ("", "and", ",", "or") for item in items):
        raise NoSense
    traits = [item.value.trait for item in items]
    if span.facts.row:
        if len(traits) != 2 or not all(map(is_of_each, traits)):
            raise NoSense
        places = [*enumerate(span.facts.row)]
        ways = [
            all_of(of_a_term(span.facts, traits[(at + shift) % 2], cell) for at, cell in places)
            for shift in (0, 1)
        ]
        return Choices({Description(any_of(ways), "verb"): -1})
    return Choices({Description(_cycle(span, traits), "verb"): -1})


def _cycle(span: Span, traits: list[Trait]) -> Trait:
    """Returns the rule that each kind of card is followed by the next, and the last by the first."""
    facts = span.facts
    if len(traits) < 2 or not all(exclude_each_other(facts, *pair) for pair in combinations(traits, 2)):
        raise NoSense
    kinds = [of_the_card(facts, trait) for trait in traits]
    left_out = reach(facts, m.opposite(any_of(kinds)))
    turns = [*pairwise([*kinds, kinds[0]])]
    # If the kinds leave some cards out, then any of the kinds may follow one of those.
    rule = any_of(kinds) if left_out and left_out[1] else turns.pop()[1]
    for before, after in reversed(turns):
        rule = s.If(earlier(before), after, rule)
    return rule
