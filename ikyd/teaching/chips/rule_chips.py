"""Builds a rule from tapped chips. They come from the deck alone, so they say nothing of the secret."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, pairwise, product
from string import ascii_lowercase
from typing import NamedTuple

from ikyd.common.translation import _
from ikyd.rules import syntax as s
from ikyd.rules.cards import NAME, Card, Column, Value, shown
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.rules.syntax import gap, is_multiple, plus
from ikyd.teaching.chips.card_chips import chip_columns

JOINTS = {"and": _("and"), "or": _("or"), "xor": _("just one")}
# With more yes/no columns than this, each is one chip, and not a row.
_FEW_FEATURES, _MOST_FEATURES = 4, 16
# A chip is known by its row and its place there.
ChipPlace = tuple[int, int]


class Option(NamedTuple):
    word: str
    test: s.Formula
    # What to draw, if it has a picture.
    column: Column | None = None
    value: Value = ""


class ChipRow(NamedTuple):
    """Its chips are alternatives."""

    label: str
    options: tuple[Option, ...]
    # Whether the label can be left unsaid, as it can for colors.
    is_obvious: bool = False


def _equals(term: s.Term, value: Value) -> s.Formula:
    return s.Compare(term, "=", s.Constant(value))


def _values(column: Column) -> ChipRow:
    options = (
        Option(
            column.wording.marks.get(value) or shown(value),
            _equals(s.Cell(column.name), value),
            column,
            value,
        )
        for value in column.values
    )
    return ChipRow(column.label, tuple(options), column.wording.style != "plain" or column.name == "number")


def _features(columns: Sequence[Column]) -> ChipRow:
    options = (
        Option(one.wording.yes or one.label, _equals(s.Cell(one.name), True), one, True) for one in columns
    )
    return ChipRow(_("What it is like"), tuple(options)[:_MOST_FEATURES], is_obvious=True)


def _parity(column: Column, *, is_obvious: bool) -> ChipRow:
    kinds = {"odd": _("odd"), "even": _("even")}
    return ChipRow(
        column.name,
        tuple(Option(word, s.IsKind(s.Cell(column.name), kind)) for kind, word in kinds.items()),
        is_obvious,
    )


def _of_a_wide_number(column: Column) -> Iterator[ChipRow]:
    cell, values = s.Cell(column.name), column.values
    cuts = [values[len(values) * part // 4 - 1] for part in (1, 2, 3)]
    over = (Option(_("over {n}").format(n=shown(cut)), s.Compare(cell, ">", s.Constant(cut))) for cut in cuts)
    upto = (
        Option(_("up to {n}").format(n=shown(cut)), s.Compare(cell, "<=", s.Constant(cut))) for cut in cuts
    )
    yield ChipRow(column.label, (*upto, *over), column.name == "number")
    if column.name == "number" and all(isinstance(value, int) for value in values):
        kinds = {"odd": _("odd"), "even": _("even"), "prime": _("prime"), "square": _("square")}
        powers = Option(
            _("power of 2"), s.OneOf(cell, tuple(2**n for n in range(1, 20) if 2**n in values) or (2,))
        )
        yield ChipRow(
            _("Kind"), (*(Option(word, s.IsKind(cell, kind)) for kind, word in kinds.items()), powers), True
        )
        yield ChipRow(_("Multiple of"), tuple(Option(str(n), is_multiple(cell, n)) for n in (3, 4, 5, 10)))


def _compared(label: str, cell: s.Cell, other: s.Cell, *more: Option) -> ChipRow:
    words = {"<": _("lower"), "=": _("same"), ">": _("higher")}
    return ChipRow(
        label, (*(Option(word, s.Compare(cell, sign, other)) for sign, word in words.items()), *more)
    )


def _after_previous(column: Column) -> Iterator[ChipRow]:
    cell, before = s.Cell(column.name), s.Cell(column.name, True)
    if column.kind != "number":
        words = {"=": _("same"), "!=": _("different")}
        yield ChipRow(
            column.name, tuple(Option(word, s.Compare(cell, sign, before)) for sign, word in words.items())
        )
        return
    yield _compared(column.name, cell, before)
    near = Option(_("1 or less"), s.Compare(gap(column), "<=", s.Constant(1)))
    yield ChipRow(_("jump"), (near, Option(_("2 or more"), s.Compare(gap(column), ">=", s.Constant(2)))))


def _of_a_word() -> Iterator[ChipRow]:
    name, count = s.Cell(NAME), s.Call("letters", s.Cell(NAME))
    longest = Option(_("7 or more"), s.Compare(count, ">=", s.Constant(7)))
    yield ChipRow(_("Letters"), (*(Option(str(n), _equals(count, n)) for n in range(3, 7)), longest))
    starts = (Option(one.upper(), s.Spelling(name, "starts with", one)) for one in ascii_lowercase)
    yield ChipRow(_("Starts with"), tuple(starts))


@lru_cache(maxsize=32)
def chip_rows(deck: Deck, looks_back: bool = False, columns: tuple[str, ...] = ()) -> tuple[ChipRow, ...]:
    """With `columns`, only theirs. For rules on the previous card, every chip compares with that."""
    wanted = [*map(deck.column, columns)] or deck.columns
    few = [column for column in chip_columns(deck) if column in wanted]
    numbers = [column for column in deck.number_columns if column in wanted]
    if looks_back:
        return tuple(row for column in few for row in _after_previous(column))
    if 1 < len(numbers) <= 3 and len({column.values for column in numbers}) == 1:
        rows = [_parity(column, is_obvious=False) for column in numbers]
        for earlier, later in combinations((s.Cell(column.name) for column in numbers), 2):
            label = _("{earlier} → {later}").format(earlier=earlier.column, later=later.column)
            rows.append(
                _compared(label, later, earlier, Option(_("up 2"), s.Compare(later, "=", plus(earlier, 2))))
            )
        steps = [s.Arithmetic(s.Cell(b.name), (("-", s.Cell(a.name)),)) for a, b in pairwise(numbers)]
        rows += [
            ChipRow(_("Steps"), (Option(_("equal steps"), s.Compare(steps[0], "=", step)),), True)
            for step in steps[1:]
        ]
        return (*(_values(column) for column in few if column not in numbers), *rows)
    features = [column for column in few if column.kind == "yes/no"]
    features *= len(features) > _FEW_FEATURES
    rows = [_values(column) for column in few if column not in features] + [_features(features)] * bool(
        features
    )
    for column in numbers:
        if column not in few and len(column.values) > 1:
            rows += _of_a_wide_number(column)
        elif column.name == "number" and all(isinstance(value, int) for value in column.values):
            rows.append(_parity(column, is_obvious=True))
    return (*rows, *(_of_a_word() if deck.column(NAME) in wanted else ()))


def _either(options: Sequence[Option]) -> s.Formula:
    tests = [option.test for option in options]
    same = [
        t
        for t in tests
        if isinstance(t, s.Compare) and t.sign == "=" and t.term == getattr(tests[0], "term", None)
    ]
    values = tuple(test.other.value for test in same if isinstance(test.other, s.Constant))
    if len(values) == len(tests) > 1:
        return s.OneOf(same[0].term, values)
    return s.Or(tuple(tests)) if tests[1:] else tests[0]


def built_rule(deck: Deck, rows: Sequence[ChipRow], chips: Collection[ChipPlace], joint: str) -> Rule | None:
    """Any of the chips within a row, and across rows as `joint` says. "just one" joins only two."""
    chosen = ([one for n, one in enumerate(row.options) if (at, n) in chips] for at, row in enumerate(rows))
    tests = [_either(options) for options in chosen if options]
    if joint == "xor" and len(tests) == 2:
        return deck.rule(s.spelled(s.If(tests[0], s.Not(tests[1]), tests[1])))
    return deck.rule(s.spelled((s.And if joint == "and" else s.Or)(tuple(tests)))) if tests else None


def _unlike_previous_cards(deck: Deck, formulas: Iterable[s.Formula]) -> Sequence[Card | None]:
    """Returns one previous card of each kind that the formulas can tell apart, or just None."""
    read = {cell.column for formula in formulas for cell in s.cells(formula) if cell.previous}
    if not read:
        return [None]
    return [*{tuple(card.cells[name] for name in read): card for card in deck}.values()]


def chips_for(rule: Rule, rows: Sequence[ChipRow]) -> tuple[set[ChipPlace], str] | None:
    """Chips and a joint that build the same meaning, if any do."""
    deck = rule.deck
    befores = _unlike_previous_cards(deck, [rule.formula, *(one.test for row in rows for one in row.options)])
    width = (len(deck) + 7) // 8

    def side_by_side(bitsets: Iterable[int]) -> int:
        return int.from_bytes(b"".join(bits.to_bytes(width, "little") for bits in bitsets), "little")

    known = side_by_side(one.yes | one.no for one in map(rule.answers, befores))

    def taken(one: Rule) -> int:
        return known & side_by_side(one.answers(before).yes for before in befores)

    def is_alike(one: Rule | None) -> bool:
        """Most tries differ after the very first card, so it stops there."""
        truths = ((before, rule.answers(before)) for before in befores)
        return one is not None and all(
            one.answers(before).yes & (yes | no) == yes for before, (yes, no) in truths
        )

    wanted = taken(rule)
    takes = {
        (at, n): taken(deck.rule_of(one.test))
        for at, row in enumerate(rows)
        for n, one in enumerate(row.options)
    }
    inside = {place for place, cards in takes.items() if cards and not cards & ~wanted}
    # For "and", each row gives the least that still holds every card that fits.
    needed = []
    for at in range(len(rows)):
        row = {place: cards for place, cards in takes.items() if place[0] == at and cards & wanted}
        whole = sorted(
            (place for place in row if not wanted & ~row[place]), key=lambda place: row[place].bit_count()
        )
        needed.append(set(whole[:1] or row))
    tries = [({place}, "and") for place, cards in takes.items() if cards == wanted]
    tries += [
        (set[ChipPlace]().union(*some), "and")
        for size in (1, 2, 3)
        for some in combinations(needed, size)
        if all(some)
    ]
    tries += [(inside, "or")]
    tries += [
        ({a, b}, "xor") for a, b in product(takes, takes) if a[0] < b[0] and takes[a] ^ takes[b] == wanted
    ]
    return next((one for one in tries if is_alike(built_rule(deck, rows, *one))), None)
