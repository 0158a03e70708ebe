"""A deck of possible worlds: a card for every way of giving some columns their values."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice, permutations, product
from math import perm, prod
from typing import NamedTuple

import msgspec

from ikyd.common.bitsets import Answers, packed
from ikyd.common.errors import IkydError, hint
from ikyd.common.translation import _, and_list, capitalized, quoted
from ikyd.rules import syntax as s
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
from ikyd.rules.human_language import with_wording
from ikyd.rules.world_form import Worlds

# These are stored values, and so are the same in every language.
KNIGHT, KNAVE = "knight", "knave"
MOST_COLUMNS = 64
_ISLANDERS = {KNIGHT: "🛡️", KNAVE: "🎭"}


class Block(NamedTuple):
    """Columns with the same values, which are the rows of one part of a logic grid."""

    columns: tuple[Column, ...]
    values: tuple[Value, ...]
    is_distinct: bool


def box(column: Column, value: Value) -> s.Compare:
    return s.Compare(s.Cell(column.name, noun=column.noun), "=", s.Constant(value))


def is_an_islander(column: Column) -> bool:
    return {*column.values} == {KNIGHT, KNAVE}


def blocks_of(deck: Deck) -> list[Block]:
    groups = [{*map(column_key, group)} for group in deck.worlds.distinct] if deck.worlds else []
    found: dict[tuple[tuple[Value, ...], int | None], list[Column]] = {}
    for column in deck.columns:
        group = next((at for at, names in enumerate(groups) if column_key(column.name) in names), None)
        found.setdefault((column.values, group), []).append(column)
    return [Block(tuple(columns), values, group is not None) for (values, group), columns in found.items()]


def worlds_deck(worlds: Worlds) -> Deck:
    return _built(msgspec.msgpack.encode(worlds))


@lru_cache(maxsize=16)
def _built(encoded: bytes) -> Deck:
    worlds = msgspec.msgpack.decode(encoded, type=Worlds)
    if len(worlds.columns) > MOST_COLUMNS:
        raise IkydError(_("Worlds can have up to {most} columns. Take some away.").format(most=MOST_COLUMNS))
    _check_names([NAME, *worlds.columns], _("Each column needs a name of its own, and not “name”: {word}."))
    ranges = {name: _range(name, given) for name, given in worlds.columns.items()}
    groups = [_group(group, [*ranges]) for group in worlds.distinct]
    parts = _parts(ranges, groups)
    _check_size(ranges, groups, parts)
    names = [name for part in parts for name in part]
    columns = [_column(name, values, worlds, groups) for name, values in ranges.items()]
    # A world's name is stored, as a secret and in answers, so only its caption is translated.
    stored, captions = _facts(columns, written), _facts(columns, shown)
    cards = []
    for at, chosen in enumerate(product(*(_fillings(part, ranges, groups) for part in parts))):
        values = dict(zip(names, sum(chosen, ()), strict=True))
        name = ", ".join([facts[values[column]] for column, facts in stored.items()])
        caption = "\n".join([facts[values[column]] for column, facts in captions.items()])
        cards.append(Card(at, name, values | {NAME: name}, Face(caption)))
    deck = Deck("worlds", columns, cards)
    deck.worlds, deck.known = worlds, dict(_plain_tests(deck))
    return deck


def _facts(columns: list[Column], said: Callable[[Value], str]) -> dict[str, dict[Value, str]]:
    """Returns a line such as "Ann’s pet: cat" for each column and each of its values."""
    return {one.name: {value: f"{one.label}: {said(value)}" for value in one.values} for one in columns}


def _plain_tests(deck: Deck) -> Iterator[tuple[s.Formula, Answers]]:
    everything = (1 << len(deck)) - 1
    for column in deck.columns:
        cells = [card.cells[column.name] for card in deck]
        for value in column.values if len(column.values) <= MOST_COLUMNS else ():
            test, yes = box(column, value), packed(cell == value for cell in cells)
            yield test, Answers(yes, everything ^ yes)
            yield s.Compare(test.term, "!=", test.other), Answers(everything ^ yes, yes)


def _check_names(words: list[str], refusal: str) -> None:
    word, count = Counter(map(column_key, words)).most_common(1)[0]
    if count > 1 or not all(map(column_key, words)):
        raise IkydError(refusal.format(word=quoted(word if count > 1 else "")))


def _range(name: str, given: list[str | bool | int | float]) -> tuple[Value, ...]:
    if not given or len(given) > MOST_CARDS:
        cause = _("The column {name} needs from 1 to {most:,} values.")
        raise IkydError(cause.format(name=quoted(name), most=MOST_CARDS))
    values: list[Value | None] = [to_number(repr(one)) if isinstance(one, float) else one for one in given]
    known = [one for one in values if one is not None]
    if len(known) < len(values) or len({*map(_kind, known)}) > 1:
        cause = _("The values of {name} must be all text, all numbers, or all true and false.")
        raise IkydError(cause.format(name=quoted(name)))
    if len({folded(written(one)) for one in known} - {""}) < len(known):
        raise IkydError(_("The column {name} has a value twice, or an empty one.").format(name=quoted(name)))
    return tuple(known)


def _kind(value: Value) -> ColumnKind:
    return "text" if isinstance(value, str) else "yes/no" if isinstance(value, bool) else "number"


def _group(given: list[str], names: list[str]) -> set[str]:
    known = {column_key(name): name for name in names}
    for name in given:
        if column_key(name) not in known:
            cause = _("distinct: there is no column {name}.").format(name=quoted(name))
            raise IkydError(f"{cause} {hint(name, names)}")
    return {known[column_key(name)] for name in given}


Ranges = dict[str, tuple[Value, ...]]


def _parts(ranges: Ranges, groups: list[set[str]]) -> list[list[str]]:
    """The columns, in sets whose values don't depend on those of any other set."""
    parts = [{name} for name in ranges]
    for group in filter(None, groups):
        parts = [
            set[str]().union(*(part for part in parts if part & group)),
            *(p for p in parts if not p & group),
        ]
    return sorted(
        ([name for name in ranges if name in part] for part in parts),
        key=lambda part: [*ranges].index(part[0]),
    )


def _is_a_shuffle(part: list[str], ranges: Ranges, groups: list[set[str]]) -> bool:
    return len({ranges[name] for name in part}) == 1 and (len(part) == 1 or {*part} in groups)


def _fillings(part: list[str], ranges: Ranges, groups: list[set[str]]) -> list[tuple[Value, ...]]:
    """It stops once there are plainly too many."""
    if _is_a_shuffle(part, ranges, groups):
        return [*permutations(ranges[part[0]], len(part))]
    rows: list[tuple[Value, ...]] = [()]
    order = sorted(part, key=lambda name: len(ranges[name]))  # The fewest dead ends.
    for at, name in enumerate(order):
        rivals = [n for n in range(at) if any({name, order[n]} <= group for group in groups)]
        longer = (
            (*row, value) for row in rows for value in ranges[name] if all(row[n] != value for n in rivals)
        )
        if len(rows := [*islice(longer, 2 * MOST_CARDS + 1)]) > 2 * MOST_CARDS:
            raise _too_many(_("over {n:,}").format(n=MOST_CARDS), ranges)
    places = [order.index(name) for name in part]
    return [tuple(row[at] for at in places) for row in rows]


def _check_size(ranges: Ranges, groups: list[set[str]], parts: list[list[str]]) -> None:
    sizes = []
    for part in parts:
        is_plain = _is_a_shuffle(part, ranges, groups)
        sizes.append(
            perm(len(ranges[part[0]]), len(part)) if is_plain else len(_fillings(part, ranges, groups))
        )
        if not sizes[-1]:
            cause = _("There are too few values for {names} all to differ. Add some, or take a column away.")
            raise IkydError(cause.format(names=and_list([*map(quoted, part)])))
    if (count := prod(sizes)) > MOST_CARDS:
        raise _too_many(f"{count:,}" if count < 10**15 else _("over {n:,}").format(n=10**15), ranges)


def _too_many(count: str, ranges: Ranges) -> IkydError:
    widest = max(ranges, key=lambda name: len(ranges[name]))
    cause = _(
        "That makes {count} worlds, and a deck holds up to {most:,}. Reduce the number of columns "
        "({columns}), or of their values: {name} has {values:,}."
    )
    facts = {"columns": len(ranges), "name": quoted(widest), "values": len(ranges[widest])}
    return IkydError(cause.format(count=count, most=MOST_CARDS, **facts))


def _column(name: str, values: tuple[Value, ...], worlds: Worlds, groups: list[set[str]]) -> Column:
    """In a group such as "ann pet" and "bo pet", the subjects are Ann and Bo."""
    kind, group = _kind(values[0]), next((group for group in groups if name in group), set())
    words = [one.replace("_", " ").split() for one in (name, *group)]
    topic = words[0][-1] if group and all(one[1:] and one[-1] == words[0][-1] for one in words) else ""
    subject = capitalized(" ".join(words[0][:-1] if topic else words[0]))
    pictures = {value: one for value in values if (one := (_ISLANDERS | worlds.pictures).get(written(value)))}
    column = Column(name, kind, values, Wording(pictures=pictures, verb=worlds.verb))
    return with_wording(
        column, lambda one: one.world_wording(column, subject, topic, is_in_a_group=bool(group))
    )


def by_subject(deck: Deck) -> dict[str, list[Column]]:
    """The columns about each person or thing."""
    found: dict[str, list[Column]] = {}
    for column in deck.columns:
        found.setdefault(column.wording.subject or capitalized(column.label), []).append(column)
    return found
