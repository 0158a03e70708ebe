"""These phrases depend on a deck's shape: whether its cards are rows of numbers, numbers, or anything else.

In a row, "the last" is the last number. In any other deck, it is the card that was played before.
"""

from ikyd.english.reading.facts import DeckFacts
from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.senses import Description, Subject, any_of, opposite, worked
from ikyd.english.reading.meaning.subjects import earlier
from ikyd.english.reading.vocabulary.digits import add_digits, add_sequences
from ikyd.english.reading.vocabulary.letters import add_spelling
from ikyd.english.reading.vocabulary.rows import add_gaps, add_patterns, add_places
from ikyd.english.reading.vocabulary.table import PhraseTable, patterns_in
from ikyd.rules import syntax as s

_SAME = "same | equal | identical | alike | exactly same | constant"
_DIFFERENT = "different | distinct | unique | unequal"


def shape_table(facts: DeckFacts) -> PhraseTable:
    """Returns the phrases for a deck of this shape."""
    table = PhraseTable()
    _add_the_previous_card(table, facts)
    add_spelling(table, facts)
    add_sequences(table, facts)
    table.add("TRAIT", _SAME, Description(m.SAME))
    table.add("TRAIT", "match~ each_other? | same as each other | equal to each other", Description(m.SAME))
    table.add("TRAIT", f"{_DIFFERENT} | different from/to each other", Description(m.DIFFERENT))
    if facts.row:
        add_places(table, facts.row)
        add_patterns(table, facts)
        add_gaps(table, facts.row)
    else:
        _add_lines(table, facts)
    if facts.number:
        table.add("VARIABLE", "n/x/k", facts.number)
        table.add(
            "COLUMN",
            "this/next/new/current? number/value/# | this card/one | current card? | it",
            facts.number,
        )
        table.add("VALUE", "whole/natural? number(s)/integer(s)/value(s)", Description(m.ANYTHING, "head"))
    if facts.has_digits:
        add_digits(table, facts)
    return table


def _add_the_previous_card(table: PhraseTable, facts: DeckFacts) -> None:
    nouns = "/".join({"card", "word", "thing", "day", "_".join(facts.deck.noun.split()) or "card"})
    card = f"""previous/last/prior/preceding {nouns} played? | {nouns} before it?
        card that came/was/went before it?"""
    before = (
        "previous/last/prior/preceding one? | one before it? | before it? | last time | what came/was before"
    )
    if not facts.row:
        table.add("_PREVIOUS", "that")
        card = f"{card} | {before} | last one played | one that came/was before it?"
    else:
        numbers = (
            "previous/preceding number/term | number/term/digit before it? | one before it? | previous one?"
        )
        table.add("BEFORE", numbers, m.BEFORE)
        table.add("BEFORE", "last number/one?", m.BEFORE, 2)
    table.add("_PREVIOUS", card)
    table.add("BEFORE", card, m.ON_THE_PREVIOUS_CARD)
    table.add(
        "_PREVIOUS_ONES",
        "previous/last card(s)/word(s)/one(s) | previous .?" + ("" if facts.row else " | last"),
    )
    for pattern in patterns_in(f"{card} | {before}"):
        table.add("_AS_BEFORE", f"as/from/to/than/then/like/with/of? on? {pattern}")
        table.add("_FROM_THE_LAST", f"from {pattern}")
        table.add("BEFORE", f"on {pattern}", m.ON_THE_PREVIOUS_CARD)
    table.add("_AS_BEFORE", "from card to card | from one card to next")
    table.add("_AS_BEFORE", "twice/2_times/two_times in_row/running | in row | back to back | twice")
    table.add(
        "LIKENESS",
        """same/matching | two/2 of same | match~/share~/follow~/repeat~/copy~ on/in/same? | keep~ same?
        stay~/stick~ on/with/to? same""",
        "=",
    )
    table.add(
        "LIKENESS", "different/new/opposite/another/other | in different | change~/switch~/swap~ of?", "!="
    )
    table.add("LIKENESS", "alternate~/differ~ in?", "!=")
    table.add("_FEATURES", "way(s)/feature(s)/thing(s)/attribute(s)/trait(s)/property/properties/respect(s)")
    table.add("_IN_COMMON", "in common")


def _add_lines(table: PhraseTable, facts: DeckFacts) -> None:
    """Adds what is said of cards that are played one after another."""
    changed, kept = (s.Compare(m.LIKE, sign, m.ON_THE_PREVIOUS_CARD) for sign in ("!=", "="))
    table.add(
        "TRAIT", "change~/switch~/swap~/alternate~ | keep~ changing | take~ turns", Description(changed), 1
    )
    table.add("TRAIT", "stay~/remain~ same | repeat~", Description(kept), 1)
    table.add("TRAIT", f"{_SAME} | match~", Description(kept), 1)
    table.add("TRAIT", "different/new", Description(changed), 1)
    table.add("THEN", ">", "then")
    table.add("GROUP", "them/they", m.THE_CARD)
    likenesses = [
        s.Compare(s.Cell(column.name), "=", s.Cell(column.name, True)) for column in facts.deck.columns
    ]
    with_the_last = "with/as/to last/previous/prior card/one? | with/as/to card/one before it?"
    if 1 < len(likenesses) <= 6:
        for tail in ("", *patterns_in(with_the_last)):
            shares = f"something/anything in common {tail} | share~ something/anything {tail}"
            table.add("TRAIT", shares, Description(any_of(likenesses)))
            nothing = (
                f"nothing in common {tail} | share~ nothing {tail} | completely/totally different {tail}"
            )
            nothing = f"{nothing} | share~ no feature(s)/attribute(s)/properties {tail}"
            nothing = f"{nothing} | nothing can_be/is? same {tail}"
            table.add("TRAIT", nothing, Description(opposite(any_of(likenesses))))
    number = facts.number
    if number is None:
        return
    last = earlier(number)
    gap = s.Call("abs", worked(number, "-", last))
    neighbors = """consecutive/adjacent/neighboring? cards/numbers | two/2 cards/numbers in_row?
        it and last/previous card/one?"""
    table.add("COLUMN", "gap/difference/jump", gap)
    for pattern in patterns_in(f"{neighbors} | them"):
        table.add("COLUMN", f"gap/difference/jump between {pattern}", gap)
    table.add("COLUMN", "gap/difference/jump with/from/to last/previous card/one/number?", gap)
    table.add("COLUMN", "sum/total with last/previous card/one/number?", worked(number, "+", last))
    table.add(
        "GROUP",
        "two/2? consecutive/adjacent cards/numbers | two/2 cards/numbers in row",
        Subject("terms", (number, last)),
    )
    table.add(
        "GROUP",
        "last two/2 cards/numbers/values? | two/2 cards values | neighbors/neighbours",
        Subject("terms", (number, last)),
    )
    table.add("_DIFFER_BY", "differ~/change~ from last/previous/preceding/prior card/one/number? by")
    table.add("BEFORE", "number before it/yours?", last)
    table.add("COLUMN", "parity", worked(number, "mod", s.Constant(2)))
