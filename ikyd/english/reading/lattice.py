"""A lattice holds every phrase that can begin at each word of a text, for the grammar to choose from."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from ikyd.english.reading.meaning.senses import HEADS, Description, Item
from ikyd.english.reading.slips import is_a_common_word
from ikyd.english.reading.vocabulary.deck_words import LIGHT_WORDS
from ikyd.english.reading.vocabulary.lexicon import Lexicon
from ikyd.english.reading.vocabulary.sentences import ASIDE
from ikyd.english.reading.vocabulary.table import Meanings
from ikyd.english.reading.words import Word, is_plural, number_in, numbers_at, stem
from ikyd.rules import syntax as s
from ikyd.rules.cards import Number
from ikyd.rules.words.letters import is_all_letters, letters

_LONG_LIST = 5
_LONGEST_RUN_OF_LETTERS = 4
_BEFORE_LETTERS = ("with", "in", "letters", "contains", "contain", "containing", "like", "or", "and")
_EDGE_VERBS = ("start", "begin", "end", "finish")
# A deck's own word for a value outweighs ours: among shapes, a square is no kind of number.
_OUTWEIGHED = ("KIND", "TRAIT", "RISE", "MORE", "EXTREME", "LETTERS", "LIKENESS", "UNIT")
# Such a phrase of several words is likelier than its words apart: "double letters" doesn't double anything.
_IDIOMS = ("TRAIT", "COUNTED", "UNIT")
_OUTWEIGHED_COST = 1.2
# These begin a description, and not a statement.
_DESCRIBING = ("VALUE", "TITLE", "TRAIT", "KIND", "NUMBER", "_MULTIPLE_OF", "_FACTOR_OF", "_POWER_OF")
# After a "not", these are no asides. "Not just pink" doesn't mean "not pink".
_WEIGHTY_AFTER_NOT = ("just", "simply", "always", "strictly", "each", "every", "all", "mostly", "usually")
_DEMANDS = ("must", "should", "need", "needs")
# These asides may even stand inside a phrase, as in "it is just that".
_ADVERBS = (
    "just",
    "really",
    "also",
    "always",
    "actually",
    "probably",
    "still",
    "simply",
    "definitely",
    "relatively",
    "my",
    "quite",
    "right",
)


class Phrase(NamedTuple):
    end: int
    meanings: Meanings


class Lattice:
    def __init__(self, words: Sequence[Word], lexicon: Lexicon) -> None:
        self.words = words
        self.facts = lexicon.facts
        self._lexicon = lexicon
        self._plains = [word.plain for word in words]
        self._stems = [*map(stem, self._plains)]
        # For each word, and then for the end, the longest phrase of each terminal that begins there.
        self.found: list[dict[str, Phrase]] = [self._beginning_at(at) for at in range(len(words))]
        self.found.append({"_END": Phrase(len(words) + 1, {None: 0})})
        # The columns that each number with a unit can be about.
        self.measured: dict[Number, set[str]] = {}
        for at in range(len(words) - 1):
            self._find_a_measure(at)
        self._covered = {
            place
            for at, phrases in enumerate(self.found)
            for end, _ in phrases.values()
            for place in range(at, end)
        }
        self._gather_long_lists()
        # For each word, the first from there on that is no aside.
        self._past_asides = [*range(len(words) + 1)]
        for at in reversed(range(len(words))):
            self._pass_over_an_aside(at)
        self._bind_exceptions()

    @property
    def uncovered(self) -> list[int]:
        """Returns the places of the words that are in no phrase."""
        return [at for at in range(len(self.words)) if at not in self._covered]

    def hint(self, at: int) -> Literal["verb", "participle", "must", "may", "plural", ""]:
        """Returns what the word looks like with which a part of the text begins."""
        at = self._past_asides[at]
        plain = self._plains[at] if at < len(self._plains) else ""
        if plain in _DEMANDS or (self._plains[at + 1 : at + 2] == ["to"] and "_MODAL" in self.found[at]):
            return "must"
        if plain in ("can", "may") and self._plains[at + 1 : at + 2] in (["be"], ["have"], ["also"]):
            return "may"
        if plain.endswith("ing") and len(plain) > 4:
            return "participle"
        if any(plain in table.verbs for table in self._lexicon.built_in):
            return "verb"
        return "plural" if is_plural(plain) else ""

    def _beginning_at(self, at: int) -> dict[str, Phrase]:
        found: dict[str, Phrase] = {}
        own = [
            *self._lexicon.own.table.phrases_at(
                self._stems, at, lambda place: self._plains[place] in LIGHT_WORDS or self._is_an_adverb(place)
            )
        ]
        ends_of_values = {end for end, terminals in own if "VALUE" in terminals}
        for end, terminals in own:
            # The "lives" of "lives in water" has the stem of a deck's "living", but is likelier to be ours.
            is_only_alike = end == at + 1 and self._is_ours_and_not_the_decks(self._plains[at])
            for terminal, meanings in terminals.items():
                if terminal == "VALUE" and self.words[at].follows_a:
                    meanings = _without_verbs(meanings)  # "A fly" doesn't fly.
                _keep_longest(
                    found, terminal, Phrase(end, _dearer(meanings, 1) if is_only_alike else meanings)
                )
        for end, terminal, meanings in self._built_in_at(at):
            if self._is_out_of_place(terminal, at, end):
                continue
            if terminal in _OUTWEIGHED and end in ends_of_values:
                meanings = _dearer(meanings, _OUTWEIGHED_COST)
            _keep_longest(found, terminal, Phrase(end, meanings))
        for terminal in _IDIOMS:
            if terminal in found and found[terminal].end > at + 1:
                found[terminal] = Phrase(found[terminal].end, _dearer(found[terminal].meanings, -1))
        return found

    def _find_a_measure(self, at: int) -> None:
        """Adds the phrases of a number that has one of the deck's units after it, such as "30 cm"."""
        phrase = self.found[at].get("NUMBER")
        if phrase is None:
            return
        # The unit may be "million", which would otherwise be part of the number.
        for start, numbers in ((at + 1, [number_in(self._plains[at])]), (phrase.end, [*phrase.meanings])):
            units = [*self._lexicon.own.units.phrases_at(self._plains, start, lambda _place: False)]
            if units and isinstance(number := numbers[0], int | Fraction):
                end, terminals = units[-1]
                self.found[at]["NUMBER"] = Phrase(start, {number: 0})
                self.found[at]["MEASURE"] = Phrase(end, {number: 0})
                _keep_longest(self.found[start], "UNIT", Phrase(end, terminals["UNIT"]))
                columns = {cell.column for cell in terminals["UNIT"] if isinstance(cell, s.Cell)}
                self.measured.setdefault(number, set()).update(columns)
                return

    def _is_ours_and_not_the_decks(self, plain: str) -> bool:
        is_our_verb = any(plain in table.verbs for table in self._lexicon.built_in)
        return is_our_verb and self._lexicon.own.whole_phrases.isdisjoint({plain, plain.removesuffix("s")})

    def _built_in_at(self, at: int) -> Iterator[tuple[int, str, Meanings]]:
        word = self.words[at]
        if not word.is_quoted:
            for table in (*self._lexicon.built_in, self._lexicon.own.names):
                for end, terminals in table.phrases_at(self._plains, at, self._is_an_adverb):
                    yield from ((end, terminal, meanings) for terminal, meanings in terminals.items())
        if (number := numbers_at(self._plains, at)) and not self._are_just_cards(at):
            end, value = number
            yield end, "NUMBER", {value: 0}
            yield end, "EXAMPLE", {value: 0}
        if self._could_be_letters(at):
            yield at + 1, "LETTERS", {word.letters: 0}
            yield at + 1, "EXAMPLE", {word.plain: 0}

    def _gather_long_lists(self) -> None:
        """Makes one phrase of each long list of numbers, as the grammar could group it in very many ways."""
        start = 0
        while start < len(self.words):
            numbers = [*self._numbers_from(start)]
            if len(numbers) >= _LONG_LIST:
                end = self.found[numbers[-1][0]]["NUMBER"].end
                for at, _item in numbers:
                    del self.found[at]["NUMBER"]
                self.found[start]["NUMBER_LIST"] = Phrase(end, {tuple(item for _at, item in numbers): 0})
            start += 1

    def _numbers_from(self, at: int) -> Iterator[tuple[int, Item]]:
        """Yields the place of each number of a list that begins here, with the number and its joint."""
        joint = ""
        while phrase := self.found[at].get("NUMBER"):
            yield at, Item(joint, next(iter(phrase.meanings)))
            at, joint = phrase.end, ","
            while at < len(self._plains) and self._plains[at] in (",", "or", "and"):
                at, joint = at + 1, self._plains[at]

    def _bind_exceptions(self) -> None:
        """Makes a "not" of the "any color but" in "any color but red".

        As a joint, its "but" could join whole statements instead, and so ask for red.
        """
        joints = {at: joint for at in range(len(self.words)) if (joint := self._exception_after(at))}
        for at, joint in joints.items():
            end = self.found[joint]["JOINT"].end
            _keep_longest(self.found[at], "NEGATION", Phrase(end, {"except": 0}))
            if self._changes_the_subject(at, end):
                self.found[joint]["JOINT"] = Phrase(end, {"and": 0})
        for joint in {*joints.values()}:
            if "and" not in self.found[joint]["JOINT"].meanings:
                del self.found[joint]["JOINT"]

    def _changes_the_subject(self, at: int, end: int) -> bool:
        """Says whether these words are such as "any shape, but big", whose "but" may also mean "and"."""
        opening = self.found[at].get("_ANY")
        topic = opening and self.found[opening.end].get("COLUMN")
        value = self.found[end].get("VALUE")
        if not (topic and value) or self._plains[end - 1] != "but":
            return False
        tests = [meaning.trait for meaning in value.meanings if isinstance(meaning, Description)]
        return all(topic.meanings.keys().isdisjoint(s.cells(test)) for test in tests)

    def _exception_after(self, at: int) -> int | None:
        """Returns the place of the "but", if words such as "any color but red" begin here."""
        ends = [self.found[at]["_ANYTHING"].end] if "_ANYTHING" in self.found[at] else []
        for terminal in ("_ANY", "_ALL"):
            if opening := self.found[at].get(terminal):
                topics = self.found[opening.end]
                if _is_a_head(topics.get("VALUE")):
                    ends.append(topics["VALUE"].end)
                elif "COLUMN" in topics and "VALUE" not in topics:  # "All foods" does rule some things out.
                    ends.append(topics["COLUMN"].end)
        for end in ends:
            joint = self.found[end].get("JOINT")
            if joint and any(str(meaning).endswith(("but", "except")) for meaning in joint.meanings):
                after = self.found[joint.end]
                is_a_count = self._plains[end - 1] == "all" and "NUMBER" in after  # all but one are even
                is_more = is_a_count or "NEGATION" in after or _is_a_head(after.get("VALUE"))
                if not (is_more or after.keys().isdisjoint(_DESCRIBING)):
                    return end
        return None

    def _are_just_cards(self, at: int) -> bool:
        """Says whether a word is the "ones" of "pink ones", and not that of "in ones" or "ones and twos"."""
        if self._plains[at] != "ones":
            return False
        before, after = self._plains[max(at - 1, 0) : at], self._plains[at + 1 : at + 2]
        begins_a_list = before in ([], ["only"], ["is"]) and after in (["and"], ["or"], [","])
        return not (begins_a_list or before in (["in"], ["by"], ["no"]))

    def _is_out_of_place(self, terminal: str, at: int, end: int) -> bool:
        """Says whether the words around a phrase show that it is not this terminal here."""
        further_back, before, word = ["", "", *self._plains[: at + 1]][-3:]
        after = self._plains[end] if end < len(self._plains) else "."
        if self._plains[:end] == ["like"]:
            return after.isdigit()  # "Like 1 2 3" is only an example, and no rule.
        if terminal == ASIDE and word == "too":
            return before != "not" and after.isalnum() and after not in ("and", "or", "but")
        if terminal == "JOINT" and word == "+":
            return after.isdigit()  # This is a sum.
        if terminal == "_WITHOUT" and word.startswith(("miss", "lack")):
            return after in ("any", "one", "some", "either", "at")  # To be "missing any" is not to have none.
        if terminal == "DOUBLING":
            return end < len(self.words) and self.words[end].follows_a  # "Double an odd number" is no series.
        if terminal == "ADD":
            # The sign of "4-6" or "2+" is no step, although those of "+2 +2" are.
            return word in ("+", "-") and before.isdigit() and further_back not in ("+", "-")
        if terminal == "_IN_IT" and end == at + 1:
            # This is the "in" of "with a 7 in", which nothing follows.
            return after.isalnum() and after not in ("and", "or", "but")
        return False

    def _is_an_adverb(self, at: int) -> bool:
        return self._plains[at] in _ADVERBS and self._plains[at - 1] not in ("not", "never")

    def _could_be_letters(self, at: int) -> bool:
        """Says whether a word could be letters to look for in a name, as the "sh" of "starts with sh" is."""
        word = self.words[at]
        if word.is_quoted or letters(word.letters) == [word.letters]:
            return True
        if not is_all_letters(word.plain) or len(letters(word.letters)) > _LONGEST_RUN_OF_LETTERS:
            return False
        before = ["", "", *self._plains[:at]][-2:]
        is_after_an_edge = before[0].startswith(_EDGE_VERBS) and before[1] in ("with", "in")
        is_a_word = self._lexicon.knows(word.plain) or is_a_common_word(word.plain)
        if is_after_an_edge:
            return not is_a_word or word.plain in ("er", "ed", "es", "ch", "sh", "th", "at", "et", "ow", "on")
        is_before_in = self._plains[at + 1 : at + 2] == ["in"]
        return len(word.plain) <= 2 and not is_a_word and (before[1] in _BEFORE_LETTERS or is_before_in)

    def _pass_over_an_aside(self, at: int) -> None:
        """Lets whatever follows an aside also begin where the aside does."""
        aside = self.found[at].pop(ASIDE, None)
        follows_not = at > 0 and self._plains[at - 1] in ("not", "never")
        if aside is None or (follows_not and self._plains[at] in _WEIGHTY_AFTER_NOT):
            return
        self._past_asides[at] = self._past_asides[aside.end]
        for terminal, phrase in self.found[aside.end].items():
            _keep_longest(self.found[at], terminal, phrase)


def _is_a_head(phrase: Phrase | None) -> bool:
    """Says whether a phrase is one such as "cards", which rules nothing out."""
    return phrase is not None and any(getattr(meaning, "kind", "") in HEADS for meaning in phrase.meanings)


def _without_verbs(meanings: Meanings) -> Meanings:
    return {meaning: cost for meaning, cost in meanings.items() if getattr(meaning, "kind", "") != "verb"}


def _dearer(meanings: Meanings, extra: float) -> Meanings:
    return {meaning: cost + extra for meaning, cost in meanings.items()}


def _keep_longest(found: dict[str, Phrase], terminal: str, phrase: Phrase) -> None:
    kept = found.get(terminal)
    if kept is None or kept.end < phrase.end:
        found[terminal] = phrase
    elif kept.end == phrase.end:
        found[terminal] = Phrase(phrase.end, phrase.meanings | kept.meanings)
