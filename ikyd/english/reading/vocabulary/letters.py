"""These phrases are about how a card's name is spelled, and how a card starts and ends."""

from string import ascii_lowercase

from ikyd.english.reading.facts import DeckFacts
from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.pieces import VOWEL
from ikyd.english.reading.meaning.senses import Description, Subject, opposite, worked
from ikyd.english.reading.vocabulary.table import PhraseTable
from ikyd.rules import syntax as s
from ikyd.rules.cards import NAME


def add_spelling(table: PhraseTable, facts: DeckFacts) -> None:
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
    for place, function in (
        ("first/1st/starting", "first"),
        ("second/2nd", "second"),
        ("last/final/ending", "last"),
    ):
        table.add("COLUMN", f"{place} letter of_name/of_word/of_it_is_name?", s.Call(function, name))
        table.add("POSITION", f"as/for it_is? {place} letter", s.Call(function, name))
    ends = (s.Call("first", name), s.Call("last", name))
    table.add("GROUP", "both? first and last letter(s)", Subject("terms", ends))
    table.add("GROUP", "first or last letter", Subject("terms", ends, m.SOME))
    table.add("GROUP", "neither first nor last letter", Subject("terms", ends, m.NONE))
    table.add("_LETTER", "letter(s)")
    table.add("LETTERS", "zed/zee", "z")
    table.add("LETTER_KIND", "vowel", VOWEL)
    table.add("LETTER_KIND", "consonant", s.Not(VOWEL))
    for half, run in (("first", ascii_lowercase[:13]), ("second/last", ascii_lowercase[13:])):
        table.add("LETTER_KIND", f"letter? in/from? {half} half of alphabet", s.OneOf(m.EACH, tuple(run)))

    def has(function: str) -> Description:
        return Description(s.Compare(s.Call(function, name), ">=", s.Constant(1)), "part")

    together = "in_row/next_to_each_other/side_by_side/together/stuck_together/touching"
    table.add(
        "TRAIT",
        f"two/2 vowels {together} | two/2? consecutive/adjacent/back_to_back vowels | double vowel(s)",
        has("vowel_pairs"),
    )
    table.add("TRAIT", f"same letter twice {together} | two/2 of? same letter(s) {together}", has("doubles"))
    again = "twice/more_than_once"
    table.add("TRAIT", f"same? letter {again} | two/2 of? same letter(s)", has("repeats"))
    table.add("TRAIT", "letter(s) that? repeat(s)/is_repeated/are_repeated | repeat~ letter", has("repeats"))
    table.add("TRAIT", f"letter that? appears/occurs/comes/is_used/used {again}", has("repeats"))
    table.add(
        "TRAIT",
        "all letters are? different/unique | every/each letter is different",
        Description(opposite(has("repeats").trait)),
    )
    start, end = "start~/begin~ off?", "end~/finish~"
    table.add("EDGE", f"{start} with/in/by" + ("/at/on/from" if facts.row else ""), ("first",))
    table.add("EDGE", f"{end} with/in/by/on/at", ("last",))
    table.add("EDGE", f"{start} and {end} with/in/on", ("first", "last"))
    if facts.row:
        table.add("EDGE", start, ("first",))
        table.add("EDGE", end, ("last",))
    table.add("_SAME_PIECE", "same letter/number/digit")
    if not facts.row:
        table.add("POSITION", "at/in/on start/beginning/front", "first")
        table.add("POSITION", "at/on end/back", "last")
