"""These phrases depend on a deck's shape: whether its cards are rows of numbers, numbers, or anything else.

In a row, "the last" is the last number. In any other deck, it is the card that was played before.
"""

from collections.abc import Iterable, Iterator
from itertools import count, islice, pairwise, takewhile
from string import ascii_lowercase

from ikyd.english.reading import facts as cells
from ikyd.english.reading.facts import DeckFacts
from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.pieces import VOWEL
from ikyd.english.reading.meaning.senses import Description, Subject, all_of, any_of, opposite, worked
from ikyd.english.reading.meaning.subjects import earlier, of_a_group
from ikyd.english.reading.vocabulary.table import Table
from ikyd.rules import syntax as s
from ikyd.rules.cards import NAME

_PLACES = ("first/1st", "second/2nd", "third/3rd", "fourth/4th", "fifth/5th", "sixth/6th")
_NUMBERS = "numbers/digits/terms/values/integers"
_A_NUMBER = "number/one/digit/term/value"
_GAPS = "gap(s)/difference(s)/step(s)/jump(s)/interval(s)/space(s)/spacing/increment(s)/distance(s)"
_SAME = "same | equal | identical | alike | exactly same | constant"
_DIFFERENT = "different | distinct | unique | unequal"
_LONGEST_SEQUENCE = 200


def shape_table(facts: DeckFacts) -> Table:
    """Returns the phrases for a deck of this shape."""
    table = Table()
    _add_the_previous_card(table, facts)
    _add_spelling(table, facts)
    _add_sequences(table, facts)
    table.add("TRAIT", _SAME, Description(m.SAME))
    table.add("TRAIT", "match~ each_other? | same as each other | equal to each other", Description(m.SAME))
    table.add("TRAIT", f"{_DIFFERENT} | different from/to each other", Description(m.DIFFERENT))
    if facts.row:
        _add_places(table, facts.row)
        _add_patterns(table, facts)
        _add_gaps(table, facts.row)
    else:
        _add_lines(table, facts)
    if facts.number:
        table.add("VARIABLE", "n/x/k", facts.number)
        table.add("COLUMN", "this/next/new/current? number/value/# | this card/one | it", facts.number)
        table.add("VALUE", "whole? number(s)/integer(s)/value(s)", Description(m.ANYTHING, "head"))
    if facts.has_digits:
        _add_digits(table, facts)
    table.verbs |= {"doubles", "triples"}
    return table


def _add_the_previous_card(table: Table, facts: DeckFacts) -> None:
    nouns = "/".join({"card", "word", "thing", "day", "_".join(facts.deck.noun.split()) or "card"})
    card = f"previous/last/prior/preceding {nouns} played? | {nouns} before it? | card that came/was/went before it?"
    before = "previous/last/prior/preceding one? | one before it? | before it? | last time | what came/was before"
    if not facts.row:
        card = f"{card} | {before} | last one played | one that came/was before it?"
    else:
        numbers = "previous/preceding number/term | number/term/digit before it? | one before it? | previous one?"
        table.add("BEFORE", numbers, m.BEFORE)
        table.add("BEFORE", "last number/one?", m.BEFORE, 2)
    table.add("_PREVIOUS", card)
    table.add("BEFORE", card, m.ON_THE_PREVIOUS_CARD)
    table.add("_PREVIOUS_ONES", "previous/last card(s)/word(s)/one(s) | previous .?" + ("" if facts.row else " | last"))
    for pattern in f"{card} | {before}".split("|"):
        table.add("_AS_BEFORE", f"as/from/to/than/like/with/of? on? {pattern}")
        table.add("BEFORE", f"on {pattern}", m.ON_THE_PREVIOUS_CARD)
    table.add("_AS_BEFORE", "twice/2_times/two_times in_row/running | in row | back to back | twice")
    table.add("LIKENESS", "same/matching | match~/share~/follow~/repeat~/copy~ on/in/same? | keep~ same? | stay~/stick~ on/with/to? same", "=")
    table.add("LIKENESS", "different/new/opposite/another/other | in different | change~/switch~/swap~ of?", "!=")
    table.add("LIKENESS", "alternate~/differ~ in?", "!=")
    table.add("_FEATURES", "way(s)/feature(s)/thing(s)/attribute(s)/property/properties/respect(s) in_common?")


def _add_lines(table: Table, facts: DeckFacts) -> None:
    """Adds what is said of cards that are played one after another."""
    changed, kept = (s.Compare(m.LIKE, sign, m.ON_THE_PREVIOUS_CARD) for sign in ("!=", "="))
    table.add("TRAIT", "change~/switch~/swap~/alternate~ | keep~ changing | take~ turns", Description(changed), 1)
    table.add("TRAIT", "stay~/remain~ same | repeat~", Description(kept), 1)
    table.add("TRAIT", f"{_SAME} | match~", Description(kept), 1)
    table.add("TRAIT", "different/new", Description(changed), 1)
    table.add("GROUP", "them/they", m.THE_CARD)
    likenesses = [s.Compare(s.Cell(column.name), "=", s.Cell(column.name, True)) for column in facts.deck.columns]
    with_the_last = "with/as/to last/previous card/one? | with/as/to card/one before it?"
    if 1 < len(likenesses) <= 6:
        for tail in ("", *with_the_last.split("|")):
            shares = f"something/anything in common {tail} | share~ something/anything {tail}"
            table.add("TRAIT", shares, Description(any_of(likenesses)))
            nothing = f"nothing in common {tail} | share~ nothing {tail} | completely/totally different {tail}"
            table.add("TRAIT", nothing, Description(opposite(any_of(likenesses))))
    number = facts.number
    if number is None:
        return
    last = earlier(number)
    gap = s.Call("abs", worked(number, "-", last))
    neighbors = "consecutive/adjacent/neighboring? cards/numbers | two/2 cards/numbers in_row? | it and last/previous card/one?"
    table.add("COLUMN", "gap/difference/jump", gap)
    for pattern in f"{neighbors} | them".split("|"):
        table.add("COLUMN", f"gap/difference/jump between {pattern}", gap)
    table.add("COLUMN", "gap/difference/jump with/from/to last/previous card/one/number?", gap)
    table.add("COLUMN", "sum/total with last/previous card/one/number?", worked(number, "+", last))
    table.add("GROUP", "consecutive/adjacent cards/numbers | two/2 cards/numbers in row", Subject("terms", (number, last)))
    table.add("GROUP", "last two/2 cards/numbers | neighbors/neighbours", Subject("terms", (number, last)))
    table.add("_DIFFER_BY", "differ~/change~ from last/previous/preceding card/one/number? by")
    table.add("BEFORE", "number before it/yours?", last)
    table.add("COLUMN", "parity", worked(number, "mod", s.Constant(2)))
    table.add("TRAIT", "double/doubles/doubling", Description(s.Compare(m.STEP, "=", worked(s.Constant(2), "*", m.LAST_STEP))), 1)


def _add_places(table: Table, row: tuple[s.Cell, ...]) -> None:
    places: list[tuple[str, s.Cell]] = [*zip(_PLACES, row, strict=False)]
    places += [("last/final/end/ending/right", row[-1]), ("starting/start/beginning/left", row[0])]
    if len(row) % 2:
        places.append(("middle/center/centre", row[len(row) // 2]))
    for place, cell in places:
        table.add("COLUMN", f"{place} {_A_NUMBER}? | {_A_NUMBER} in/at/on {place}", cell)
        table.add("POSITION", f"in/at/on {place} place/position/spot? | come~/go~ {place} | go~ in/at {place}", cell)
        table.add("POSITION", place, cell, 1)
    table.add("POSITION", "at/in front", row[0])
    for names in ("abcdef", "xyz", "n"):
        for name, cell in zip(names, row, strict=False):
            table.add("VARIABLE", name, cell)
    size = len(row)
    how_many = {2: "2/two", 3: "3/three", 4: "4/four", 5: "5/five", 6: "6/six"}[size]
    table.add("GROUP", f"{how_many}? {_NUMBERS} | them/they/these | three | all {how_many} {_NUMBERS}?", m.THE_CARD)
    table.add("MEMBER", "number/digit/term/value", m.THE_CARD)
    table.add("GROUP", f"all {_NUMBERS} | them all | all of them | everything", m.THE_CARD)
    table.add("VALUE", f"{how_many}? whole? {_NUMBERS} | number/sequence(s)/row(s)/set/triple(s)", Description(m.ANYTHING, "head"))
    table.add("GROUP", f"first two/2 {_NUMBERS}?", Subject("terms", row[:2]))
    table.add("GROUP", f"last two/2 {_NUMBERS}?", Subject("terms", row[-2:]))
    table.add("GROUP", f"two? outside/outer/end {_NUMBERS}/ones/two | two? ends", Subject("terms", (row[0], row[-1])))
    if size == 3:
        table.add("GROUP", f"other two/2 {_NUMBERS}? | others | other {_NUMBERS}/ones | rest", Subject("terms", m.THE_OTHERS))
    table.add("COLUMN", "range/spread", worked(m.BIGGEST, "-", m.SMALLEST))


def _add_patterns(table: Table, facts: DeckFacts) -> None:
    row = facts.row
    up, down = s.Compare(m.STEP, ">", m.LAST_STEP), s.Compare(m.STEP, "<", m.LAST_STEP)

    def by(amount: int) -> s.Formula:
        return s.Compare(m.STEP, "=", s.plus(m.LAST_STEP, amount))

    def add(patterns: str, trait: s.Formula, cost: float = 0) -> None:
        table.add("TRAIT", patterns, Description(trait), cost)

    in_a_row = "consecutive/sequential/successive | in row/sequence | follow~ each other | one after another/other | count~"
    add(in_a_row, by(1))
    add("up", up, 1)
    add("down", down, 1)
    add("end~/finish~ higher/bigger than it/they start(s)/started/began", s.Compare(row[-1], ">", row[0]))
    add("end~/finish~ lower/smaller than it/they start(s)/started/began", s.Compare(row[-1], "<", row[0]))
    add("next to each other", by(1), 1)
    add("stay~/remain~ same", m.SAME)
    for kind in ("odd", "even"):
        add(f"consecutive/successive {kind}(s) | {kind}(s) {_NUMBERS}? in row", all_of([s.IsKind(row[0], kind), by(2)]), -2)
    add("go~/put? in order | sorted/ordered | in numerical/number/size order | in order of size", up)
    add("go~/put? in order | count~ up/upward(s)/forward(s)", by(1), 0.3)
    add("count~ down/backward(s)/back", by(-1), 0.3)
    add("small/little/low/smallest/lowest ,? medium/middle/mid/bigger ,? big/large/high/biggest/highest", up)
    add("big/large/high/biggest/highest ,? medium/middle/mid/smaller ,? small/little/low/smallest/lowest", down)
    add("non decreasing/descending", s.negated(down), -1)
    add("non increasing/ascending", s.negated(up), -1)
    for verb, times in (("double", 2), ("triple", 3)):
        add(f"{verb}(s)/{verb[:-1]}ing it? | keep~ {verb[:-1]}ing", s.Compare(m.STEP, "=", worked(s.Constant(times), "*", m.LAST_STEP)))
    add("halve~/half it? | keep~ halving", s.Compare(m.LAST_STEP, "=", worked(s.Constant(2), "*", m.STEP)))
    repeats = opposite(of_a_group(facts, m.DIFFERENT, row))
    add(f"repeat(s)/duplicate(s)/repetition(s)/pair | repeated/repeating/duplicate {_NUMBERS}/number?", repeats)
    add("same number/digit twice | number/digit twice/more_than_once | double(s) number(s)/digit(s)", repeats)
    add("doubles", repeats, -0.1)
    parities = [worked(cell, "mod", s.Constant(2)) for cell in row]
    add("same parity", s.IsKind(worked(m.LAST_LIKE, "+", m.LIKE), "even"))
    add("different/opposite/alternating parity/parities", s.IsKind(worked(m.LAST_LIKE, "+", m.LIKE), "odd"))
    add("mix/mixture/mixed of? odd(s)/even(s) and odd(s)/even(s)", opposite(of_a_group(facts, m.SAME, parities)))
    mirrored = all_of(s.Compare(cell, "=", row[-1 - at]) for at, cell in enumerate(row[: len(row) // 2]))
    add("palindrome(s)/palindromic/symmetrical/symmetric | read~? same backwards and/as forwards", mirrored)
    add("read~? same forwards and/as backwards | read~? same backwards/both_ways", mirrored)
    triples = [*zip(row, row[1:], row[2:], strict=False)]
    if triples:
        steps = [worked(later, "-", sooner) for sooner, later in pairwise(row)]
        even_steps = "form~? arithmetic/linear sequence(s)/progression(s)/series/pattern? | evenly/equally spaced out?"
        add(f"{even_steps} | same distance apart | equally far apart", of_a_group(facts, m.SAME, steps))
        ratios = all_of(s.Compare(worked(b, "*", b), "=", worked(a, "*", c)) for a, b, c in triples)
        add("form~? geometric sequence(s)/progression(s)/series? | common/constant/same ratio", ratios)
        add("fibonacci like/style? sequence/pattern", all_of(s.Compare(worked(a, "+", b), "=", c) for a, b, c in triples))


def _add_gaps(table: Table, row: tuple[s.Cell, ...]) -> None:
    """Adds the gaps of a row. People may or may not mean them to have a sign, so each has two meanings."""
    steps = tuple(worked(later, "-", sooner) for sooner, later in pairwise(row))
    gaps = tuple(s.Call("abs", step) for step in steps)
    between = f"between_them/between_each/between_{_NUMBERS.replace('/', '/between_')}/between_each_number/between_each_one?"
    patterns = f"two/2? {_GAPS} {between} | {_GAPS} between consecutive/adjacent {_NUMBERS}"
    table.add("GROUP", patterns, Subject("steps", steps))
    table.add("GROUP", patterns, Subject("gaps", gaps), 0.2)
    table.add("GROUP", "steps from first to second to third/last", Subject("steps", steps[:2]))
    if len(steps) > 1:
        are_equal = all_of(s.Compare(one, "=", other) for one, other in pairwise(steps))
        table.add("GROUP", "common difference", Subject("steps", steps[:1], taken_for_granted=are_equal))
        table.add("GROUP", "common difference", Subject("gaps", gaps[:1], taken_for_granted=are_equal), 0.2)
    for place, gap in zip(_PLACES, gaps, strict=False):
        table.add("COLUMN", f"{place} {_GAPS}", gap)


def _add_digits(table: Table, facts: DeckFacts) -> None:
    assert facts.number
    digits = Subject("digits")
    table.add("GROUP", "it_is/their/two/2? digits", digits)
    table.add("MEMBER", "digit", digits)
    table.add("GROUP", "two/2? numbers", digits, 1)
    table.add("QUANTIFIER", "both", all_of([m.ALL, m.equals(2)]))
    ones = worked(facts.number, "mod", s.Constant(10))
    places = {"ones/units/unit/1s/last/final/end/right": ones, "tens/10s": cells.TENS, "hundreds": cells.HUNDREDS}
    places |= {"first/1st/front/left/leading": cells.DIGITS[0], "second/2nd": cells.DIGITS[1]}
    for place, term in places.items():
        table.add("COLUMN", f"{place} digit/place/column | digit/number in {place} place/column", term)
        table.add("COLUMN", f"{place} number/one?", term, 0.5)
        table.add("POSITION", f"in/as {place} place/column/digit", term)
    table.add("COLUMN", "digit/digital sum/total", cells.DIGIT_SUM)
    table.add("COLUMN", "digit product", cells.DIGIT_PRODUCT)
    table.add("UNIT", "digit(s)/figure(s)", cells.DIGIT_COUNT)
    table.add("UNIT", "factor(s)/divisor(s)", cells.FACTOR_COUNT)
    table.add("TRAIT", "single digit(s)/figure(s)", Description(m.equals(1, cells.DIGIT_COUNT)))
    table.add("TRAIT", "double digit(s)/figure(s)", Description(m.equals(2, cells.DIGIT_COUNT)))
    table.add("TRAIT", "triple digit(s)/figure(s)", Description(m.equals(3, cells.DIGIT_COUNT)))
    twins = tuple(value for value in facts.values if value > 9 and len({*str(value)}) == 1)
    patterns = "twin number(s)/digits | same digit/number twice | repeated/repeating/matching digit(s) | repdigit(s)"
    table.add("TRAIT", f"{patterns} | double number(s) | doubles", Description(s.OneOf(m.EACH, twins or (11,))))
    table.add("TRAIT", "double digit(s)", Description(s.OneOf(m.EACH, twins or (11,))), 0.3)
    mirrored = tuple(value for value in facts.values if str(value) == str(value)[::-1])
    palindromes = "palindrome(s)/palindromic | read~? same backwards and_forwards?"
    table.add("TRAIT", palindromes, Description(s.OneOf(m.EACH, mirrored or (1,))))
    table.add("TRAIT", palindromes, Description(s.OneOf(m.EACH, twins or (11,))), 0.3)
    table.add("TRAIT", "round number(s) | whole? tens", Description(s.is_multiple(m.EACH, 10), "plural"), 0.5)
    table.add("_COUNT_IN", "go~ up in | you? say/get when/if you skip? count in/by | when you count in/by")


def _add_sequences(table: Table, facts: DeckFacts) -> None:
    """Adds the kinds of number that the rule language has no word for, as lists that are long enough."""
    largest = max(facts.largest * max(1, len(facts.row)), 10)

    def listed(numbers: Iterable[int]) -> s.Formula | None:
        values = [*islice(takewhile(lambda number: number <= largest, numbers), _LONGEST_SEQUENCE)]
        return s.OneOf(m.EACH, tuple(values)) if len(values) < _LONGEST_SEQUENCE else None

    for patterns, numbers in (
        ("perfect? cube(s) | cubed/cubic", (n**3 for n in count(1))),
        ("triangular | triangle number(s)", (n * (n + 1) // 2 for n in count(1))),
        ("fibonacci | in? fibonacci sequence", _fibonacci()),
    ):
        if facts.deck.number_columns and (trait := listed(numbers)):
            table.add("KIND", patterns, trait)


def _fibonacci() -> Iterator[int]:
    one, other = 1, 2
    while True:
        yield one
        one, other = other, one + other


def _add_spelling(table: Table, facts: DeckFacts) -> None:
    name = s.Cell(NAME)
    letters, vowels = s.Call("letters", name), s.Call("vowels", name)
    units = {
        "letter(s)": letters,
        "vowel(s)": vowels,
        "consonant(s)": worked(letters, "-", vowels),
        "double/doubled letter(s)": s.Call("doubles", name),
        "repeated/repeating letter(s)": s.Call("repeats", name),
        "pair(s) of vowels | vowel pair(s)/team(s)/digraph(s)": s.Call("vowel_pairs", name),
    }
    for patterns, unit in units.items():
        table.add("UNIT", patterns, unit)
        if unit != letters:
            table.add("COUNTED", patterns, unit)
    table.add("COLUMN", "letters | word/name? length | length of name/word | letter count", letters)
    table.add("COLUMN", "vowels | vowel count", vowels)
    for place, function in (("first/1st/starting", "first"), ("second/2nd", "second"), ("last/final/ending", "last")):
        table.add("COLUMN", f"{place} letter of_name/of_word/of_it_is_name?", s.Call(function, name))
        table.add("POSITION", f"as/for it_is? {place} letter", s.Call(function, name))
    table.add("GROUP", "first and last letter(s)", Subject("terms", (s.Call("first", name), s.Call("last", name))))
    table.add("_LETTER", "letter(s)")
    table.add("LETTERS", "zed/zee", "z")
    table.add("LETTER_KIND", "vowel", VOWEL)
    table.add("LETTER_KIND", "consonant", s.Not(VOWEL))
    for half, run in (("first", ascii_lowercase[:13]), ("second/last", ascii_lowercase[13:])):
        table.add("LETTER_KIND", f"letter? in/from? {half} half of alphabet", s.OneOf(m.EACH, tuple(run)))

    def has(function: str) -> Description:
        return Description(s.Compare(s.Call(function, name), ">=", s.Constant(1)), "part")

    together = "in_row/next_to_each_other/side_by_side/together/stuck_together/touching"
    table.add("TRAIT", f"two/2 vowels {together} | two/2? consecutive/adjacent/back_to_back vowels | double vowel(s)", has("vowel_pairs"))
    table.add("TRAIT", f"same letter twice {together} | two/2 of? same letter(s) {together}", has("doubles"))
    again = "twice/more_than_once"
    table.add("TRAIT", f"same? letter {again} | two/2 of? same letter(s)", has("repeats"))
    table.add("TRAIT", "letter(s) that? repeat(s)/is_repeated/are_repeated | repeat~ letter", has("repeats"))
    table.add("TRAIT", f"letter that? appears/occurs/comes/is_used/used {again}", has("repeats"))
    table.add("TRAIT", "all letters are? different/unique | every/each letter is different", Description(opposite(has("repeats").trait)))
    start, end = "start~/begin~ off?", "end~/finish~"
    table.add("EDGE", f"{start} with/in/by" + ("/at/on/from" if facts.row else ""), ("first",))
    table.add("EDGE", f"{end} with/in/by/on/at", ("last",))
    table.add("EDGE", f"{start} and {end} with/in/on", ("first", "last"))
    table.add("_SAME_PIECE", "same letter/number/digit")
    if not facts.row:
        table.add("POSITION", "at/in/on start/beginning/front", "first")
        table.add("POSITION", "at/on end/back", "last")
