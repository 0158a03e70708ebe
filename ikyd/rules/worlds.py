"""A deck of possible worlds has a card for every way of giving some columns their values."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice, permutations, product
from math import perm, prod
from typing import NamedTuple

import msgspec

from ikyd.common.bitsets import Answers, bitset_of
from ikyd.common.errors import IkydError, hint
from ikyd.common.translation import _, and_list, capitalized, quoted
from ikyd.rules import syntax as s
from ikyd.rules.card_set import CardSet
from ikyd.rules.cards import (
    NAME,
    Card,
    Column,
    ColumnKind,
    Face,
    Value,
    Wording,
    column_key,
    folded,
    shown,
    to_number,
    written,
)
from ikyd.rules.deck import MOST_CARDS, Deck
from ikyd.rules.grids.column_grids import ColumnGrid, column_grid
from ikyd.rules.human_language import with_wording
from ikyd.rules.world_form import Worlds

# These are stored values, and so are the same in every language.
KNIGHT, KNAVE = "knight", "knave"
MOST_COLUMNS = 64
_ISLANDERS = {KNIGHT: "🛡️", KNAVE: "🎭"}


class Block(NamedTuple):
    """A block is a set of columns with the same values, which are the rows of one part of a logic grid."""

    columns: tuple[Column, ...]
    values: tuple[Value, ...]
    is_distinct: bool


def box(column: Column, value: Value) -> s.Compare:
    """Returns the test that one box of a logic grid stands for: that the column has this value."""
    return s.Compare(s.Cell(column.name, noun=column.noun), "=", s.Constant(value))


def is_an_islander(column: Column) -> bool:
    """Says whether the column tells of someone who is either a knight or a knave."""
    return {*column.values} == {KNIGHT, KNAVE}


def blocks_of(deck: Deck) -> list[Block]:
    """Returns the deck's columns in blocks. Those of a block share their values and any `distinct` group."""
    groups = [{*map(column_key, group)} for group in deck.worlds.distinct] if deck.worlds else []
    blocks: dict[tuple[tuple[Value, ...], int | None], list[Column]] = {}
    for column in deck.columns:
        group = next((place for place, names in enumerate(groups) if column_key(column.name) in names), None)
        blocks.setdefault((column.values, group), []).append(column)
    return [Block(tuple(columns), values, group is not None) for (values, group), columns in blocks.items()]


def worlds_deck(worlds: Worlds) -> Deck:
    """Returns the deck of these worlds. They are encoded first, since a form can't be a cache's key."""
    return _built(msgspec.msgpack.encode(worlds))


def worlds_beyond_a_deck(worlds: Worlds) -> tuple[CardSet, ColumnGrid] | None:
    """Returns a set with these worlds' columns and no cards, and their grid, if only a grid can hold them."""
    blank, columns = _laid_out(msgspec.msgpack.encode(worlds))
    return (blank, columns) if columns and columns.grid.world_count > MOST_CARDS else None


@lru_cache(maxsize=16)
def _laid_out(encoded: bytes) -> tuple[CardSet, ColumnGrid | None]:
    worlds = msgspec.msgpack.decode(encoded, type=Worlds)
    if len(worlds.columns) > MOST_COLUMNS:
        cause = _("Worlds can have up to {most} columns. Take some away.").format(most=MOST_COLUMNS)
        raise IkydError(f"{cause} {_use_a_grid()}")
    _check_names([NAME, *worlds.columns], _("Each column needs a name of its own, and not “name”: {word}."))
    ranges = {name: _range(name, given) for name, given in worlds.columns.items()}
    groups = [_group(group, [*ranges]) for group in worlds.distinct]
    blank = CardSet("worlds", [_column(name, ranges, worlds, groups) for name in ranges], (), None, "")
    blank.worlds = worlds
    has_islanders = any(map(is_an_islander, blank.columns))
    return blank, None if has_islanders else column_grid(worlds, blank.columns)


@lru_cache(maxsize=16)
def _built(encoded: bytes) -> Deck:
    blank, as_a_grid = _laid_out(encoded)
    worlds, columns = blank.worlds, [*blank.columns]
    assert worlds
    ranges = {column.name: column.values for column in columns}
    groups = [_group(group, [*ranges]) for group in worlds.distinct]
    parts = _parts(ranges, groups)
    _check_size(ranges, groups, parts)
    names = [name for part in parts for name in part]
    # A world's name is stored, as a secret and in answers, so only its caption is translated.
    stored_facts = _facts(columns, written)
    shown_facts = _facts(columns, shown)
    fillings = [_fillings(part, ranges, groups) for part in parts]
    cards = []
    for place, chosen in enumerate(product(*fillings)):
        values = dict(zip(names, sum(chosen, ()), strict=True))
        name = ", ".join([facts[values[column]] for column, facts in stored_facts.items()])
        caption = "\n".join([facts[values[column]] for column, facts in shown_facts.items()])
        cards.append(Card(place, name, values | {NAME: name}, Face(caption)))
    deck = Deck("worlds", columns, cards)
    deck.worlds = worlds
    deck.as_a_grid = as_a_grid
    deck.known = dict(_plain_tests(deck))
    return deck


def _facts(columns: list[Column], spell: Callable[[Value], str]) -> dict[str, dict[Value, str]]:
    """Returns a line such as "Ann’s pet: cat" for each column and each of its values."""
    facts = {}
    for column in columns:
        facts[column.name] = {value: f"{column.label}: {spell(value)}" for value in column.values}
    return facts


def _plain_tests(deck: Deck) -> Iterator[tuple[s.Formula, Answers]]:
    """Yields the tests "column = value" and "column != value", each with its answers for the whole deck."""
    everything = (1 << len(deck)) - 1
    for column in deck.columns:
        if len(column.values) > MOST_COLUMNS:
            continue
        cells = [card.cells[column.name] for card in deck]
        for value in column.values:
            test = box(column, value)
            yes = bitset_of(cell == value for cell in cells)
            yield test, Answers(yes, everything ^ yes)
            yield s.Compare(test.term, "!=", test.other), Answers(everything ^ yes, yes)


def _check_names(words: list[str], refusal: str) -> None:
    """Raises the refusal if two of the names are alike, or if one is empty."""
    keys = [column_key(word) for word in words]
    commonest, count = Counter(keys).most_common(1)[0]
    if count > 1:
        raise IkydError(refusal.format(word=quoted(commonest)))
    if "" in keys:
        raise IkydError(refusal.format(word=quoted("")))


def _range(name: str, given: list[str | bool | int | float]) -> tuple[Value, ...]:
    """Returns a column's values, once they are checked, with any decimals made exact."""
    if not given or len(given) > MOST_CARDS:
        cause = _("The column {name} needs from 1 to {most:,} values.")
        raise IkydError(cause.format(name=quoted(name), most=MOST_CARDS))
    values: list[Value | None] = [to_number(repr(raw)) if isinstance(raw, float) else raw for raw in given]
    known = [value for value in values if value is not None]
    if len(known) < len(values) or len({*map(_kind, known)}) > 1:
        cause = _("The values of {name} must be all text, all numbers, or all true and false.")
        raise IkydError(cause.format(name=quoted(name)))
    spellings = {folded(written(value)) for value in known} - {""}
    if len(spellings) < len(known):
        raise IkydError(_("The column {name} has a value twice, or an empty one.").format(name=quoted(name)))
    return tuple(known)


def _kind(value: Value) -> ColumnKind:
    if isinstance(value, str):
        return "text"
    if isinstance(value, bool):
        return "yes/no"
    return "number"


def _group(given: list[str], names: list[str]) -> set[str]:
    """Returns the columns that a `distinct` group names, spelled as the columns themselves are."""
    known = {column_key(name): name for name in names}
    for name in given:
        if column_key(name) not in known:
            cause = _("distinct: there is no column {name}.").format(name=quoted(name))
            raise IkydError(f"{cause} {hint(name, names)}")
    return {known[column_key(name)] for name in given}


# Each column's values, by its name.
Ranges = dict[str, tuple[Value, ...]]


def _parts(ranges: Ranges, groups: list[set[str]]) -> list[list[str]]:
    """Returns the columns, in sets whose values don't depend on those of any other set."""
    parts = [{name} for name in ranges]
    for group in groups:
        if not group:
            continue
        touched = [part for part in parts if part & group]
        untouched = [part for part in parts if not part & group]
        parts = [set[str]().union(*touched), *untouched]
    # The parts, and the columns in each, keep the order in which the columns were given.
    names = list(ranges)
    ordered = [sorted(part, key=names.index) for part in parts]
    return sorted(ordered, key=lambda part: names.index(part[0]))


def _is_a_shuffle(part: list[str], ranges: Ranges, groups: list[set[str]]) -> bool:
    """Says whether the ways to fill these columns are just the permutations of one list of values."""
    return len({ranges[name] for name in part}) == 1 and (len(part) == 1 or {*part} in groups)


def _fillings(part: list[str], ranges: Ranges, groups: list[set[str]]) -> list[tuple[Value, ...]]:
    """Returns each way to give these columns values, or raises an IkydError if there are far too many."""
    if _is_a_shuffle(part, ranges, groups):
        return [*permutations(ranges[part[0]], len(part))]
    rows: list[tuple[Value, ...]] = [()]
    # Filling the columns with the fewest values first makes for the fewest dead ends.
    order = sorted(part, key=lambda name: len(ranges[name]))
    for place, name in enumerate(order):
        rivals = [earlier for earlier in range(place) if _must_differ(name, order[earlier], groups)]
        rows = [*islice(_extended(rows, ranges[name], rivals), 2 * MOST_CARDS + 1)]
        if len(rows) > 2 * MOST_CARDS:
            raise _too_many(_("over {n:,}").format(n=MOST_CARDS), ranges)
    places = [order.index(name) for name in part]
    return [tuple(row[place] for place in places) for row in rows]


def _must_differ(name: str, other: str, groups: list[set[str]]) -> bool:
    return any({name, other} <= group for group in groups)


def _extended(
    rows: list[tuple[Value, ...]], values: tuple[Value, ...], rivals: list[int]
) -> Iterator[tuple[Value, ...]]:
    """Yields each row with each value added that the row does not have at any of the places in `rivals`."""
    for row in rows:
        for value in values:
            if all(row[place] != value for place in rivals):
                yield (*row, value)


def _check_size(ranges: Ranges, groups: list[set[str]], parts: list[list[str]]) -> None:
    """Raises an IkydError if there would be no worlds, or more than a deck can hold."""
    sizes = []
    for part in parts:
        if _is_a_shuffle(part, ranges, groups):
            size = perm(len(ranges[part[0]]), len(part))
        else:
            size = len(_fillings(part, ranges, groups))
        if size == 0:
            cause = _("There are too few values for {names} all to differ. Add some, or take a column away.")
            raise IkydError(cause.format(names=and_list([*map(quoted, part)])))
        sizes.append(size)
    count = prod(sizes)
    if count >= 10**15:
        raise _too_many(_("over {n:,}").format(n=10**15), ranges)
    if count > MOST_CARDS:
        raise _too_many(f"{count:,}", ranges)


def _too_many(count: str, ranges: Ranges) -> IkydError:
    widest = max(ranges, key=lambda name: len(ranges[name]))
    cause = _(
        "That makes {count} worlds, and a deck holds up to {most:,}. Reduce the number of columns "
        "({columns}), or of their values: {name} has {values:,}."
    )
    facts = {"columns": len(ranges), "name": quoted(widest), "values": len(ranges[widest])}
    return IkydError(f"{cause.format(count=count, most=MOST_CARDS, **facts)} {_use_a_grid()}")


def _use_a_grid() -> str:
    return _(
        "If each person has a different thing of each kind, use a logic grid, which counts its worlds and so "
        "holds far more: ikyd.grid in Python, or [grid] in a lesson file."
    )


def _column(name: str, ranges: Ranges, worlds: Worlds, groups: list[set[str]]) -> Column:
    """Returns a column with its wording. In the group "ann pet" and "bo pet", the subjects are Ann and Bo."""

    def about(name: str) -> tuple[str, str]:
        return _subject_and_topic(name, next((group for group in groups if name in group), set()))

    values = ranges[name]
    subject, topic = about(name)
    # "Ann wears red" would not say whether that is her shirt or her hat.
    is_shared = bool(topic) and any(
        other != name and about(other)[0] == subject and not {*values}.isdisjoint(ranges[other])
        for other in ranges
    )
    is_in_a_group = any(name in group for group in groups)
    emojis = _ISLANDERS | worlds.pictures
    pictures = {value: emojis[written(value)] for value in values if emojis.get(written(value))}
    column = Column(
        name, _kind(values[0]), values, Wording(pictures=pictures, verb="" if is_shared else worlds.verb)
    )
    return with_wording(
        column, lambda language: language.world_wording(column, subject, topic, is_in_a_group=is_in_a_group)
    )


def _subject_and_topic(name: str, group: set[str]) -> tuple[str, str]:
    """Splits a column's name. The topic is its last word if the whole group shares that, or else is empty."""
    words = name.replace("_", " ").split()
    group_words = [member.replace("_", " ").split() for member in group]
    if group and words and all(len(member) > 1 and member[-1] == words[-1] for member in group_words):
        return capitalized(" ".join(words[:-1])), words[-1]
    return capitalized(" ".join(words)), ""


def by_subject(deck: Deck) -> dict[str, list[Column]]:
    """Returns the columns about each person or thing, by that subject's name."""
    columns: dict[str, list[Column]] = {}
    for column in deck.columns:
        columns.setdefault(column.wording.subject or capitalized(column.label), []).append(column)
    return columns
