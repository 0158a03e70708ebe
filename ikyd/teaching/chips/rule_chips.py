"""This module builds a rule from chips. They come from the deck alone, so say nothing of the secret."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, pairwise, product
from string import ascii_lowercase
from typing import NamedTuple

from ikyd.common.translation import _
from ikyd.rules import syntax as s
from ikyd.rules.cards import NAME, Card, Column, Value
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.rules.syntax import gap, is_multiple, plus
from ikyd.rules.words.scripts import Orthography
from ikyd.teaching.chips.card_chips import chip_columns

JOINTS = {"and": _("and"), "or": _("or"), "xor": _("just one")}
# With more yes/no columns than this, each is one chip, and not a row.
_FEW_FEATURES = 4
_MOST_FEATURES = 16
_MOST_LETTERS = 36
_NAMES_READ = 1000
# A chip is known by its row and its place there.
ChipPlace = tuple[int, int]


class Option(NamedTuple):
    """An option is one chip: the word on it, and the test that it stands for."""

    word: str
    test: s.Formula
    # What to draw, if it has a picture.
    column: Column | None = None
    value: Value = ""


class ChipRow(NamedTuple):
    """A row holds chips that are alternatives: a card needs to pass only one of those that are tapped."""

    label: str
    options: tuple[Option, ...]
    # Whether the label can be left unsaid, as it can for colors.
    is_obvious: bool = False


def _equals(term: s.Term, value: Value) -> s.Formula:
    return s.Compare(term, "=", s.Constant(value))


def _values(column: Column) -> ChipRow:
    """Returns a row with a chip for each of a column's values."""
    options = []
    for value in column.values:
        word = column.wording.marks.get(value) or column.shown(value)
        options.append(Option(word, _equals(s.Cell(column.name), value), column, value))
    is_obvious = column.wording.style != "plain" or column.name == "number"
    return ChipRow(column.label, tuple(options), is_obvious)


def _features(columns: Sequence[Column]) -> ChipRow:
    """Returns a row with a chip for each of these yes/no columns."""
    options = (
        Option(column.wording.yes or column.label, _equals(s.Cell(column.name), True), column, True)
        for column in columns
    )
    return ChipRow(_("What it is like"), tuple(options)[:_MOST_FEATURES], is_obvious=True)


def _parity(column: Column, *, is_obvious: bool) -> ChipRow:
    kinds = {"odd": _("odd"), "even": _("even")}
    options = [Option(word, s.IsKind(s.Cell(column.name), kind)) for kind, word in kinds.items()]
    return ChipRow(column.name, tuple(options), is_obvious)


def _is_a_whole_number(column: Column) -> bool:
    """Says whether the column is the card's own number, and has no fractions."""
    return column.name == "number" and all(isinstance(value, int) for value in column.values)


def _of_a_wide_number(column: Column) -> Iterator[ChipRow]:
    """Yields the rows for a column of numbers that has too many values to give each a chip."""
    cell = s.Cell(column.name)
    values = column.values
    quartiles = [values[len(values) * part // 4 - 1] for part in (1, 2, 3)]
    up_to = [
        Option(_("up to {n}").format(n=column.shown(cut)), s.Compare(cell, "<=", s.Constant(cut)))
        for cut in quartiles
    ]
    over = [
        Option(_("over {n}").format(n=column.shown(cut)), s.Compare(cell, ">", s.Constant(cut)))
        for cut in quartiles
    ]
    yield ChipRow(column.label, (*up_to, *over), is_obvious=column.name == "number")
    if _is_a_whole_number(column):
        kinds = {"odd": _("odd"), "even": _("even"), "prime": _("prime"), "square": _("square")}
        options = [Option(word, s.IsKind(cell, kind)) for kind, word in kinds.items()]
        powers = tuple(2**n for n in range(1, 20) if 2**n in values)
        options.append(Option(_("power of 2"), s.OneOf(cell, powers or (2,))))
        yield ChipRow(_("Kind"), tuple(options), is_obvious=True)
        yield ChipRow(_("Multiple of"), tuple(Option(str(n), is_multiple(cell, n)) for n in (3, 4, 5, 10)))


def _compared(label: str, cell: s.Cell, other: s.Cell, *more: Option) -> ChipRow:
    """Returns a row that asks whether one cell is lower than, the same as or higher than the other."""
    words = {"<": _("lower"), "=": _("same"), ">": _("higher")}
    options = [Option(word, s.Compare(cell, sign, other)) for sign, word in words.items()]
    return ChipRow(label, (*options, *more))


def _after_previous(column: Column) -> Iterator[ChipRow]:
    """Yields the rows that compare a card's value in this column with the previous card's."""
    cell = s.Cell(column.name)
    before = s.Cell(column.name, previous=True)
    if column.kind == "number":
        yield _compared(column.name, cell, before)
        near = Option(_("1 or less"), s.Compare(gap(column), "<=", s.Constant(1)))
        far = Option(_("2 or more"), s.Compare(gap(column), ">=", s.Constant(2)))
        yield ChipRow(_("jump"), (near, far))
    else:
        same = Option(_("same"), s.Compare(cell, "=", before))
        different = Option(_("different"), s.Compare(cell, "!=", before))
        yield ChipRow(column.name, (same, different))


def _of_a_word(deck: Deck) -> Iterator[ChipRow]:
    """Yields the rows about how a card's name is spelled, as far as they make sense in its script."""
    name = s.Cell(NAME)
    writing = Orthography([card.name for card in deck.cards[:_NAMES_READ]])
    is_latin = writing.scripts <= {"LATIN"}
    if is_latin or "letters" in writing.questions:
        yield _lengths(_("Letters"), s.Call("letters", name), range(3, 7))
    elif "length" in writing.questions:
        yield _lengths(_("Length"), s.Call("length", name), range(1, 5))
    question = "first" if is_latin or "first" in writing.questions else "contains"
    alphabet = ascii_lowercase if "LATIN" in writing.scripts or is_latin else ""
    used = Counter(
        letter for word in writing.letters_for(question) for letter in word if not letter.isascii()
    )
    own = sorted(letter for letter, _count in used.most_common(_MOST_LETTERS - len(alphabet)))
    how = "starts with" if question == "first" else "contains"
    options = [Option(_capital(letter), s.Spelling(name, how, letter)) for letter in (*alphabet, *own)]
    yield ChipRow(_("Starts with") if question == "first" else _("Contains"), tuple(options))


def _lengths(label: str, length: s.Term, exact: range) -> ChipRow:
    options = [Option(str(n), _equals(length, n)) for n in exact]
    longest = Option(_("{n} or more").format(n=exact.stop), s.Compare(length, ">=", s.Constant(exact.stop)))
    return ChipRow(label, (*options, longest))


def _capital(letter: str) -> str:
    """Returns a letter's capital, unless that would be read as another letter, as with a dotless i."""
    return letter.title() if letter.title().lower() == letter else letter


def _of_a_sequence(numbers: Sequence[Column]) -> Iterator[ChipRow]:
    """Yields the rows for two or three numbers that are read in order, as in 2, 4, 6."""
    for column in numbers:
        yield _parity(column, is_obvious=False)
    cells = [s.Cell(column.name) for column in numbers]
    for earlier, later in combinations(cells, 2):
        label = _("{earlier} → {later}").format(earlier=earlier.column, later=later.column)
        up_two = Option(_("up 2"), s.Compare(later, "=", plus(earlier, 2)))
        yield _compared(label, later, earlier, up_two)
    steps = [s.Arithmetic(later, (("-", earlier),)) for earlier, later in pairwise(cells)]
    for step in steps[1:]:
        equal_steps = Option(_("equal steps"), s.Compare(steps[0], "=", step))
        yield ChipRow(_("Steps"), (equal_steps,), is_obvious=True)


def _of_narrow_columns(columns: Sequence[Column]) -> list[ChipRow]:
    """Returns a row of values for each column, except that many yes/no columns share one row."""
    features = [column for column in columns if column.kind == "yes/no"]
    if len(features) <= _FEW_FEATURES:
        return [_values(column) for column in columns]
    rows = [_values(column) for column in columns if column not in features]
    return [*rows, _features(features)]


@lru_cache(maxsize=32)
def chip_rows(deck: Deck, looks_back: bool = False, columns: tuple[str, ...] = ()) -> tuple[ChipRow, ...]:
    """Returns the rows of chips for a deck, or only those about `columns` if any are given.

    With `looks_back`, every chip compares a card with the previous card.
    """
    wanted = [*map(deck.column, columns)] or deck.columns
    narrow = [column for column in chip_columns(deck) if column in wanted]
    numbers = [column for column in deck.number_columns if column in wanted]
    if looks_back:
        return tuple(row for column in narrow for row in _after_previous(column))
    is_a_sequence = 1 < len(numbers) <= 3 and len({column.values for column in numbers}) == 1
    if is_a_sequence:
        other_rows = [_values(column) for column in narrow if column not in numbers]
        return (*other_rows, *_of_a_sequence(numbers))
    rows = _of_narrow_columns(narrow)
    for column in numbers:
        if column not in narrow and len(column.values) > 1:
            rows += _of_a_wide_number(column)
        elif _is_a_whole_number(column):
            rows.append(_parity(column, is_obvious=True))
    if deck.column(NAME) in wanted:
        rows += _of_a_word(deck)
    return tuple(rows)


def _either(options: Sequence[Option]) -> s.Formula:
    """Returns a test that any of the options holds. If all are values of one term, it lists the values."""
    tests = [option.test for option in options]
    if len(tests) == 1:
        return tests[0]
    terms = []
    values = []
    for test in tests:
        if isinstance(test, s.Compare) and test.sign == "=" and isinstance(test.other, s.Constant):
            terms.append(test.term)
            values.append(test.other.value)
    if len(values) == len(tests) and all(term == terms[0] for term in terms):
        return s.OneOf(terms[0], tuple(values))
    return s.Or(tuple(tests))


def built_rule(deck: Deck, rows: Sequence[ChipRow], chips: Collection[ChipPlace], joint: str) -> Rule | None:
    """Returns the rule that these chips make, or None if there are no chips.

    Within a row, any chip will do. Rows are joined as `joint` says, but "xor" joins only two.
    """
    tests = []
    for at, row in enumerate(rows):
        chosen = [option for place, option in enumerate(row.options) if (at, place) in chips]
        if chosen:
            tests.append(_either(chosen))
    if not tests:
        return None
    formula: s.Formula
    if joint == "xor" and len(tests) == 2:
        formula = s.just_one(*tests)
    elif joint == "and":
        formula = s.And(tuple(tests))
    else:
        formula = s.Or(tuple(tests))
    return deck.rule(s.spelled(formula))


def _unlike_previous_cards(deck: Deck, formulas: Iterable[s.Formula]) -> Sequence[Card | None]:
    """Returns one previous card of each kind that the formulas can tell apart, or just None."""
    columns = {cell.column for formula in formulas for cell in s.cells(formula) if cell.previous}
    if not columns:
        return [None]
    by_values = {tuple(card.cells[name] for name in columns): card for card in deck}
    return [*by_values.values()]


def chips_for(rule: Rule, rows: Sequence[ChipRow]) -> tuple[set[ChipPlace], str] | None:
    """Returns chips and a joint that build a rule with the same meaning, or None if it finds none."""
    deck = rule.deck
    tests = [option.test for row in rows for option in row.options]
    previous_cards = _unlike_previous_cards(deck, [rule.formula, *tests])
    width = (len(deck) + 7) // 8

    def side_by_side(bitsets: Iterable[int]) -> int:
        """Joins a bitset of cards for each previous card into one bitset of plays."""
        return int.from_bytes(b"".join(bits.to_bytes(width, "little") for bits in bitsets), "little")

    known = side_by_side(answers.yes | answers.no for answers in map(rule.answers, previous_cards))

    def plays_taken(taker: Rule) -> int:
        return known & side_by_side(taker.answers(previous).yes for previous in previous_cards)

    def is_alike(built: Rule) -> bool:
        # Most candidates differ after the very first previous card, so this stops at the first difference.
        for previous in previous_cards:
            yes, no = rule.answers(previous)
            if built.answers(previous).yes & (yes | no) != yes:
                return False
        return True

    takes = {}
    for at, row in enumerate(rows):
        for place, option in enumerate(row.options):
            takes[at, place] = plays_taken(deck.rule_of(option.test))
    for chips, joint in _candidates(plays_taken(rule), takes, len(rows)):
        built = built_rule(deck, rows, chips, joint)
        if built is not None and is_alike(built):
            return chips, joint
    return None


def _candidates(
    wanted: int, takes: dict[ChipPlace, int], row_count: int
) -> Iterator[tuple[set[ChipPlace], str]]:
    """Yields chips and joints that might take just the `wanted` plays. `takes` has the plays of each chip."""
    for chip, plays in takes.items():
        if plays == wanted:
            yield {chip}, "and"
    needed = [_needed_in_row(row, wanted, takes) for row in range(row_count)]
    for size in (1, 2, 3):
        for chips_by_row in combinations(needed, size):
            if all(chips_by_row):
                yield set[ChipPlace]().union(*chips_by_row), "and"
    yield {chip for chip, plays in takes.items() if plays and not plays & ~wanted}, "or"
    for first, second in product(takes, takes):
        is_in_an_earlier_row = first[0] < second[0]
        if is_in_an_earlier_row and takes[first] ^ takes[second] == wanted:
            yield {first, second}, "xor"


def _needed_in_row(row: int, wanted: int, takes: dict[ChipPlace, int]) -> set[ChipPlace]:
    """Returns a row's narrowest chip that takes every wanted play, or else all its chips that take any."""
    useful = [chip for chip, plays in takes.items() if chip[0] == row and plays & wanted]
    enough = [chip for chip in useful if not wanted & ~takes[chip]]
    if enough:
        return {min(enough, key=lambda chip: takes[chip].bit_count())}
    return set(useful)
