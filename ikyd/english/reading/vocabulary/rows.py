"""These are the phrases for a deck whose cards are rows of numbers, such as 2-4-6."""

from itertools import pairwise

from ikyd.english.reading.facts import DeckFacts
from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.senses import Description, Subject, all_of, opposite, worked
from ikyd.english.reading.meaning.subjects import of_a_group
from ikyd.english.reading.vocabulary.table import PhraseTable, patterns_in
from ikyd.rules import syntax as s

_PLACES = ("first/1st", "second/2nd", "third/3rd", "fourth/4th", "fifth/5th", "sixth/6th")


_NUMBERS = "numbers/digits/terms/values/integers"


_A_NUMBER = "number/one/digit/term/value"


_GAPS = "gap(s)/difference(s)/step(s)/jump(s)/interval(s)/space(s)/spacing/increment(s)/distance(s)"


def add_places(table: PhraseTable, row: tuple[s.Cell, ...]) -> None:
    places: list[tuple[str, s.Cell]] = [*zip(_PLACES, row, strict=False)]
    places += [("last/final/end/ending/right/back", row[-1]), ("starting/start/beginning/left/front", row[0])]
    if len(row) % 2:
        places.append(("middle/center/centre", row[len(row) // 2]))
    for place, cell in places:
        table.add("COLUMN", f"{place} {_A_NUMBER}? | {_A_NUMBER} in/at/on {place}", cell)
        table.add(
            "POSITION", f"in/at/on {place} place/position/spot? | come~/go~ {place} | go~ in/at {place}", cell
        )
        table.add("POSITION", place, cell, 1)
    table.add("POSITION", "at/in front", row[0])
    for names in ("abcdef", "xyz", "n"):
        for name, cell in zip(names, row, strict=False):
            table.add("VARIABLE", name, cell)
    for number, cell in enumerate(row, 1):
        table.add("COLUMN", f"t/term/# {number}", cell)
    table.add("GROUP", f"two/ones/{_NUMBERS} at/on ends/outside", Subject("terms", (row[0], row[-1])))
    table.add("VALUE", "answer/result", Description(m.ANYTHING, "head"))
    neighbors = f"no two/2 adjacent/neighboring/neighbouring/consecutive {_NUMBERS}"
    apart = f"{neighbors} | no two/2 {_NUMBERS} next_to/beside each other"
    for pattern in patterns_in(apart):
        table.add(
            "TRAIT", f"{pattern} are same/equal", Description(s.Compare(m.LIKE, "!=", m.LAST_LIKE), "clause")
        )
    size = len(row)
    how_many = {2: "2/two", 3: "3/three", 4: "4/four", 5: "5/five", 6: "6/six"}[size]
    table.add(
        "GROUP", f"{how_many}? {_NUMBERS} | them/they/these | three | all {how_many} {_NUMBERS}?", m.THE_CARD
    )
    table.add("MEMBER", "number/digit/term/value", m.THE_CARD)
    table.add("GROUP", f"all {_NUMBERS} | them all | all of them | everything", m.THE_CARD)
    table.add(
        "VALUE",
        f"{how_many}? whole? {_NUMBERS} | number/sequence(s)/row(s)/set/triple(s)",
        Description(m.ANYTHING, "head"),
    )
    table.add("GROUP", f"first two/2 {_NUMBERS}?", Subject("terms", row[:2]))
    table.add("GROUP", f"last two/2 {_NUMBERS}?", Subject("terms", row[-2:]))
    table.add(
        "GROUP",
        f"two? outside/outer/end {_NUMBERS}/ones/two | two ends",
        Subject("terms", (row[0], row[-1])),
    )
    table.add("GROUP", "ends", Subject("terms", (row[0], row[-1])), 0.3)
    table.add("MEMBER", "end", Subject("terms", (row[0], row[-1])))
    no_two = f"no two/2 of_them/{_NUMBERS}/of_numbers? are/can_be? same/equal/alike"
    table.add("TRAIT", no_two, Description(m.DIFFERENT, "clause"))
    table.add("_THE_REST", f"other two/2 {_NUMBERS}? | others | other {_NUMBERS}/ones/one | rest")
    if size == 3:
        table.add(
            "GROUP",
            f"other two/2 {_NUMBERS}? | others | other {_NUMBERS}/ones | rest",
            Subject("terms", m.THE_OTHERS),
        )
    table.add("COLUMN", "range/spread", worked(m.BIGGEST, "-", m.SMALLEST))


def add_patterns(table: PhraseTable, facts: DeckFacts) -> None:
    row = facts.row
    up, down = s.Compare(m.STEP, ">", m.LAST_STEP), s.Compare(m.STEP, "<", m.LAST_STEP)

    def by(amount: int) -> s.Formula:
        return s.Compare(m.STEP, "=", s.plus(m.LAST_STEP, amount))

    def add(patterns: str, trait: s.Formula, cost: float = 0) -> None:
        table.add("TRAIT", patterns, Description(trait), cost)

    in_a_row = """consecutive/sequential/successive | in row/sequence | follow~ each other
        one after another/other | count~"""
    add(in_a_row, by(1))
    add("backward(s) | in reverse", down)
    add("single/one digit(s)", s.Compare(m.EACH, "<", s.Constant(10)))
    add("up", up, 1)
    add("down", down, 1)
    add("end~/finish~ higher/bigger than it/they start(s)/started/began", s.Compare(row[-1], ">", row[0]))
    add("end~/finish~ lower/smaller than it/they start(s)/started/began", s.Compare(row[-1], "<", row[0]))
    add("next to each other", by(1), 1)
    add("stay~/remain~ same", m.SAME)
    for kind in ("odd", "even"):
        add(
            f"consecutive/successive {kind}(s) | {kind}(s) {_NUMBERS}? in row",
            all_of([s.IsKind(row[0], kind), by(2)]),
            -2,
        )
    add("go~/put? in order | sorted/ordered | in numerical/number/size order | in order of size", up)
    add("go~/put? in order | count~ up/upward(s)/forward(s)", by(1), 0.3)
    add("count~ down/backward(s)/back", by(-1), 0.3)
    small, big = "small/little/low/smallest/lowest", "big/large/high/biggest/highest"
    add(f"{small} ,/then? medium/middle/mid/bigger ,/then? {big}", up)
    add(f"{big} ,/then? medium/middle/mid/smaller ,/then? {small}", down)
    add("non decreasing/descending", s.negated(down), -1)
    add("non increasing/ascending", s.negated(up), -1)
    add("three/3 of same/kind number?", m.SAME)
    add("same number/digit three/3 times | same same same", m.SAME)
    repeats = opposite(of_a_group(facts, m.DIFFERENT, row))
    add(
        f"repeat(s)/duplicate(s)/repetition(s)/pair | repeated/repeating/duplicate {_NUMBERS}/number?",
        repeats,
    )
    add(
        """same number/digit twice/two_times/2_times | number/digit twice/two_times/more_than_once
        double(s) number(s)/digit(s)""",
        repeats,
    )
    add("doubles", repeats, 0.3)
    add("twins | same size", m.SAME)
    add("number/digit is? used/repeated/appears twice/again/more_than_once", repeats)
    add("same number/digit again", repeats)
    add("repeat~ any? number(s)/digit(s)", repeats)
    parities = [worked(cell, "mod", s.Constant(2)) for cell in row]
    add("same parity", s.IsKind(worked(m.LAST_LIKE, "+", m.LIKE), "even"))
    add("different/opposite/alternating parity/parities", s.IsKind(worked(m.LAST_LIKE, "+", m.LIKE), "odd"))
    add(
        "mix/mixture/mixed of? odd(s)/even(s) and odd(s)/even(s)",
        opposite(of_a_group(facts, m.SAME, parities)),
    )
    mirrored = all_of(s.Compare(cell, "=", row[-1 - at]) for at, cell in enumerate(row[: len(row) // 2]))
    add("palindrome(s)/palindromic/symmetrical/symmetric | read~? same backwards and/as forwards", mirrored)
    add("read~? same forwards and/as backwards | read~? same backwards/both_ways", mirrored)
    triples = [*zip(row, row[1:], row[2:], strict=False)]
    if len(row) == 3:
        two_alike = "two/2 of_them? are? same and/but other/third? one/ones/1? is? different/not"
        add(two_alike, all_of([repeats, opposite(of_a_group(facts, m.SAME, row))]))
        sides = all_of(
            s.Compare(m.chained("+", [other for other in row if other != cell]), ">", cell) for cell in row
        )
        add("sides/side_lengths/lengths of triangle | make~/form~ triangle", sides)
    if triples:
        steps = [worked(later, "-", sooner) for sooner, later in pairwise(row)]
        even_steps = (
            "form~? arithmetic/linear sequence(s)/progression(s)/series/pattern? | evenly/equally spaced out?"
        )
        add(f"{even_steps} | same distance apart | equally far apart", of_a_group(facts, m.SAME, steps))
        add(f"even {_GAPS}", of_a_group(facts, m.SAME, steps), 0.8)
        ratios = all_of(s.Compare(worked(b, "*", b), "=", worked(a, "*", c)) for a, b, c in triples)
        add("form~? geometric sequence(s)/progression(s)/series? | common/constant/same ratio", ratios)
        add(
            "fibonacci like/style? sequence/pattern",
            all_of(s.Compare(worked(a, "+", b), "=", c) for a, b, c in triples),
        )


def add_gaps(table: PhraseTable, row: tuple[s.Cell, ...]) -> None:
    """Adds the gaps of a row. People may or may not mean them to have a sign, so each has two meanings."""
    steps = tuple(worked(later, "-", sooner) for sooner, later in pairwise(row))
    gaps = tuple(s.Call("abs", step) for step in steps)
    two = f"two/2? {_GAPS}"
    patterns = f"""{two} | {two} between them | {two} between each number/one?
        {two} between consecutive/adjacent? {_NUMBERS}"""
    table.add("GROUP", patterns, Subject("steps", steps))
    table.add("GROUP", patterns, Subject("gaps", gaps), 0.2)
    table.add("GROUP", "steps from first to second to third/last", Subject("steps", steps[:2]))
    if len(steps) > 1:
        are_equal = all_of(s.Compare(one, "=", other) for one, other in pairwise(steps))
        table.add("GROUP", "common difference", Subject("steps", steps[:1], taken_for_granted=are_equal))
        table.add("GROUP", "common difference", Subject("gaps", gaps[:1], taken_for_granted=are_equal), 0.2)
    for place, gap in zip(_PLACES, gaps, strict=False):
        table.add("COLUMN", f"{place} {_GAPS}", gap)
