"""This module works out what a list can mean: which items go together, and what each joint does."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, product

from ikyd.english.reading.facts import DeckFacts
from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.senses import (
    Description,
    Item,
    Items,
    Kind,
    NoSense,
    Trait,
    all_of,
    any_of,
    opposite,
)
from ikyd.english.reading.meaning.subjects import (
    earlier,
    exclude_each_other,
    is_of_each,
    of_so_many,
    of_the_card,
    reach,
)
from ikyd.english.reading.meaning.verdicts import verdict_in, with_the_rest
from ikyd.rules import syntax as s

# A list is cut first at the joints on the first of these rows, which hold it together most loosely.
_LOOSENESS = (
    (";", "otherwise"),
    (", or",),
    (", and", ", but", ", except"),
    (",",),
    ("but", "except", "but not"),
    ("plus",),
    ("xor", "nand"),
    ("∨",),
    ("∧",),
)
WHOLE_STATEMENTS = ("predicate", "clause", "case")
_MOST_GROUPINGS = 4

Grouping = tuple[Trait, float]


def kind_of(items: Items) -> Kind:
    kinds = {item.value.kind for item in items}
    if not kinds.isdisjoint(WHOLE_STATEMENTS):
        return "predicate" if kinds == {"predicate"} else "clause"
    if any(item.joint not in ("", "and", "or", "nor") for item in items):
        return "loose"
    if not kinds.isdisjoint({"denied", "none", "loose", "only"}):
        return "loose"
    if items[0].value.kind == "verb":
        return "verb"
    return "plural" if kinds <= {"plural", "all"} else "list"


def groupings(facts: DeckFacts, items: Sequence[Item]) -> list[Grouping]:
    """Returns what a list can mean, with each meaning's cost. The first item's joint is no part of it."""
    if len(items) == 1:
        if items[0].value.kind in ("head", "one", "letter") and items[0].value.trait == m.ANYTHING:
            raise NoSense
        return [(items[0].value.trait, 0)]
    joints = {item.joint for item in items[1:]}
    for loose in _LOOSENESS:
        if not joints.isdisjoint(loose):
            return _cut_at(facts, items, loose)
    if "nor" in joints:
        return [(_neither(items), 0)]
    if len(joints) == 1:
        return _cut_at(facts, items, tuple(joints))
    # Nothing shows whether "and" or "or" holds its neighbors more tightly.
    and_is_tighter = _cut_at(facts, items, ("or",))
    or_is_tighter = _cut_at(facts, items, ("and",))
    rivals = [
        exclude_each_other(facts, before.value.trait, item.value.trait)
        for before, item in pairwise(items)
        if item.joint == "or"
    ]
    bias = -0.2 if all(rivals) else 0.2
    return [*and_is_tighter, *((trait, cost + bias) for trait, cost in or_is_tighter)]


def _neither(items: Sequence[Item]) -> Trait:
    """Returns "not A nor B"."""
    first, *rest = items
    if not isinstance(first.value.trait, s.Not | s.And) or any(item.joint != "nor" for item in rest):
        raise NoSense
    if first.value.kind not in ("denied", "none", *WHOLE_STATEMENTS):
        raise NoSense
    return all_of([first.value.trait, *(opposite(item.value.trait) for item in rest)])


def _cut_at(facts: DeckFacts, items: Sequence[Item], joints: Sequence[str]) -> list[Grouping]:
    starts = [at for at, item in enumerate(items) if at == 0 or item.joint in joints]
    runs = [items[start:end] for start, end in pairwise([*starts, len(items)])]
    may_be_a_head = runs[1][0].joint.endswith(("but", "except")) and len(runs[0]) == 1
    of_runs = [
        [(run[0].value.trait, 0.0)] if at == 0 and may_be_a_head else groupings(facts, run)
        for at, run in enumerate(runs)
    ]
    found: list[Grouping] = []
    for chosen in product(*of_runs):
        parts = [
            Item(run[0].joint.removeprefix(", "), Description(trait, _kind_of_run(run)))
            for run, (trait, _cost) in zip(runs, chosen, strict=True)
        ]
        cost = sum(cost for _trait, cost in chosen)
        found += [(trait, cost + extra) for trait, extra in _joined(facts, parts)]
        if len(found) >= _MOST_GROUPINGS:
            break
    return found


def _kind_of_run(run: Sequence[Item]) -> Kind:
    kind: Kind = run[0].value.kind
    if len(run) == 1 or kind in ("denied", "none"):
        return kind
    return kind_of((Item("", run[0].value), *run[1:]))


def _joined(facts: DeckFacts, parts: Sequence[Item]) -> Iterator[Grouping]:
    """Yields the meanings of parts whose joints are all equally loose."""
    descriptions: list[Description] = [part.value for part in parts]
    joints = {part.joint for part in parts[1:]}
    traits = [description.trait for description in descriptions]
    if any(description.kind in WHOLE_STATEMENTS[1:] for description in descriptions):
        traits = [of_the_card(facts, trait) for trait in traits]
    if joints <= {"or", "∨"}:
        if m.ANYTHING in traits:
            raise NoSense  # "Any color" rules nothing out, so it can't have been meant as a choice.
        yield from _either(facts, traits)
    elif not joints.isdisjoint({"xor", "nand"}):
        if len(traits) != 2:
            raise NoSense
        yield s.just_one(*traits) if joints == {"xor"} else opposite(all_of(traits)), 0
    elif joints == {"∧"}:
        yield all_of(traits), 0
    elif joints.isdisjoint({"but", "except", "but not"}):
        yield from _all_or_any(facts, descriptions, traits)
    else:
        yield _with_exceptions(facts, parts, traits), 0


def _either(facts: DeckFacts, traits: list[Trait]) -> Iterator[Grouping]:
    """Yields the meanings of "or". A row that "goes up or stays the same" may choose afresh at each step."""
    either = any_of(traits)
    steps = ({m.STEP, m.LAST_STEP}, {m.LIKE, m.LAST_LIKE})
    if facts.row and all(m.holes(trait) in steps and isinstance(trait, s.Compare) for trait in traits):
        yield of_so_many(m.NONE, opposite(either)), -1 if m.SAME in traits else 0.3
    yield either, 0


def _all_or_any(facts: DeckFacts, descriptions: list[Description], traits: list[Trait]) -> Iterator[Grouping]:
    """Yields the meanings of "and". Between rivals, as in "cats and goats", it means that either will do."""
    kinds = {description.kind for description in descriptions}
    if not kinds.isdisjoint(WHOLE_STATEMENTS[1:]):
        statements = _with_verbs_supplied(facts, descriptions, traits)
        yield with_the_rest(_about_the_same_card(facts, statements)), 0
        return
    clusters: list[list[Trait]] = []
    for trait in traits:
        if clusters and all(exclude_each_other(facts, other, trait) for other in clusters[-1]):
            clusters[-1].append(trait)
        else:
            clusters.append([trait])
    meaning = all_of(map(any_of, clusters))
    are_things = kinds <= {"plural", "all", "noun"} and kinds != {"noun"}
    if len(clusters) < len(traits):
        rivals = {trait for cluster in clusters if len(cluster) > 1 for trait in cluster}
        if not kinds <= {"plural", "all", "noun", "only"} and any(map(_are_rivals_by_chance, clusters)):
            raise NoSense
        _check_rivals(facts, {one.kind for one in descriptions if one.trait in rivals}, meaning)
        # "Blue and green triangles" is hardly "blue things, and green triangles".
        is_lopsided = "quality" in kinds and not kinds.isdisjoint({"noun", "plural"}) and len(clusters) == 1
        yield meaning, float(is_lopsided)
    else:
        yield meaning, 0.3 if are_things else 0
    if are_things and len(clusters) > 1 and m.ANYTHING not in traits:
        yield any_of(traits), 0
    elif any(exclude_each_other(facts, one, other) for one, other in combinations(map(any_of, clusters), 2)):
        raise NoSense


def _with_verbs_supplied(
    facts: DeckFacts, descriptions: list[Description], traits: list[Trait]
) -> list[Trait]:
    """Returns the statements of "black cards are even and red cards odd", as if each had its verb."""
    first, *rest = traits
    statements = [first]
    for description, trait in zip(descriptions[1:], rest, strict=True):
        if description.kind not in WHOLE_STATEMENTS:
            if isinstance(first, s.Implies) and exclude_each_other(facts, first.condition, trait):
                if not isinstance(trait, s.And) or not exclude_each_other(
                    facts, first.condition, trait.parts[0]
                ):
                    raise NoSense
                trait = s.Implies(trait.parts[0], all_of(trait.parts[1:]))
            elif any(exclude_each_other(facts, earlier_one, trait) for earlier_one in statements):
                raise NoSense
        statements.append(trait)
    return statements


def _about_the_same_card(facts: DeckFacts, cases: list[Trait]) -> list[Trait]:
    """Mends the "it" of "if the last card is red, play high, and if it is black, play low"."""
    first, *rest = cases
    if not isinstance(first, s.Implies) or not all(cell.previous for cell in s.cells(first.condition)):
        return cases
    as_of_now = m.rebuilt(
        first.condition, lambda node: s.Cell(node.column) if isinstance(node, s.Cell) else None
    )
    mended: list[Trait] = [first]
    for case in rest:
        if isinstance(case, s.Implies) and exclude_each_other(facts, as_of_now, case.condition):
            case = s.Implies(earlier(case.condition), case.then)
        mended.append(case)
    return mended


def _are_rivals_by_chance(rivals: Sequence[Trait]) -> bool:
    """Says whether rivals are about different columns, as "alive" and "made of metal" are.

    A student may not know that no card is both, and so may well mean both.
    """
    columns = [{*s.cells(trait)} for trait in rivals]
    return any(one.isdisjoint(other) for one, other in combinations(columns, 2))


def _check_rivals(facts: DeckFacts, kinds: set[Kind], meaning: Trait) -> None:
    """Refuses rivals that "and" can't turn into a choice, such as "not pink and pink".

    A list of every rival, such as "red and black", would rule nothing out, and must be about something else.
    """
    if not kinds.isdisjoint({"denied", "none", "predicate", "part"}):
        raise NoSense
    left_out = reach(facts, opposite(meaning))
    if left_out and not left_out[1]:
        raise NoSense


def _with_exceptions(facts: DeckFacts, parts: Sequence[Item], traits: list[Trait]) -> Trait:
    """Returns the meaning of parts that "but" and "except" join."""
    meaning = traits[0]
    first: Description = parts[0].value
    for part, trait in zip(parts[1:], traits[1:], strict=True):
        if part.joint == "and":
            meaning = all_of([meaning, trait])
        elif part.joint == "but not":
            meaning = all_of([meaning, opposite(trait)])
        elif part.joint == "except" or _is_an_exception(facts, first, meaning, part.value):
            meaning = excepting(facts, first._replace(trait=meaning), trait)
        elif exclude_each_other(facts, meaning, trait):
            raise NoSense
        else:
            meaning = with_the_rest([meaning, trait])
    return meaning


def _is_an_exception(facts: DeckFacts, first: Description, so_far: Trait, after_but: Description) -> bool:
    """Says whether a "but" means "except", as it does in "anything but cats" and "even numbers but 4"."""
    if after_but.kind in ("denied", "none", "only", *WHOLE_STATEMENTS):
        return False
    verdict = verdict_in(so_far)
    if so_far == m.ANYTHING or verdict or first.kind in ("all", "none"):
        return True
    return first.kind == "plural" and after_but.kind in ("number", "noun", "plural", "list")


def forbids(rule: Description) -> bool:
    """Says whether a rule forbids some cards, as "no cats" does. "Non-red shapes" names those that fit."""
    return isinstance(rule.trait, s.Not) and rule.kind not in ("all", "plural", "noun", "quality", "only")


def excepting(facts: DeckFacts, rule: Description, exception: Trait) -> Trait:
    """Returns "A except B". An exception to "no cats" lets some cats in."""
    meaning = rule.trait
    if exception == m.ANYTHING:
        raise NoSense
    if facts.row and is_of_each(exception) and not is_of_each(meaning):
        exception = of_the_card(facts, m.swapped(m.SOME, m.EACH, s.HowMany((exception,))))
    if verdict := verdict_in(meaning):
        if not verdict.fit:
            return any_of([opposite(verdict.cards), exception])
        meaning = verdict.cards
    if meaning == m.NOTHING:
        return exception
    if forbids(rule):
        return any_of([meaning, exception])
    if isinstance(meaning, s.If) or exclude_each_other(facts, meaning, exception):
        raise NoSense
    return all_of([meaning, opposite(exception)])
