"""These phrases come from the deck itself: its columns, values, wording, rule cards and other words.

They are kept by their words' stems, so that "horn" and "horned" find the column "horns".
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ikyd.english.labels import label
from ikyd.english.neutral import spoken
from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.senses import Description, Kind, all_of, opposite
from ikyd.english.reading.vocabulary.table import PhraseTable
from ikyd.english.reading.words import is_plural, stem, words_of
from ikyd.rules import syntax as s
from ikyd.rules.card_set import CardSet
from ikyd.rules.cards import NAME, Column, Value, written
from ikyd.rules.units import spellings_of, split_heading

# Past these sizes, a column's values must be given in the rule language, and names are not searched.
_MOST_VALUES = 2000
_MOST_COLUMNS_FOR_A_WORD = 3
# A rule card's title is a last resort inside a longer text, since the grammar may read its words better.
_TITLE_COST = 1.5
# A value that is one of these words could be taken for part of the sentence, so its column must be named.
_RESERVED = """no not none never all any some both each every only and or but if then yes true false one other
    in on out with without is it a i up down more less over under always either neither"""
# These may be left out of a deck's phrase, or put into it.
LIGHT_WORDS = frozenset(
    {
        "it",
        "them",
        "is",
        "their",
        "there",
        "average",
        "kind",
        "sort",
        "bit",
        "your",
        "some",
        "any",
        "very",
        "really",
        "lot",
        "of",
    }
)
_WHERE = re.compile(r"(?:(?:live|lives|belongs|found) )?(?:in|on|at) (.+)")
_MADE = re.compile(r"made (?:of|from|with|out of) (.+)")


class _Measure(NamedTuple):
    """These are the words that English has for one measure, such as age."""

    more: str
    less: str
    verb: str = ""
    units: str = ""


_WEIGHT = _Measure("heavier", "lighter", "weighs")
_PRICE = _Measure("dearer, more expensive", "cheaper, less expensive", "costs")
# By the heading of a column of numbers.
_MEASURES = {
    "age": _Measure("older", "younger", "aged", "years, years old"),
    "weight": _WEIGHT,
    "mass": _WEIGHT,
    "price": _PRICE,
    "cost": _PRICE,
    "height": _Measure("taller, higher", "shorter, lower"),
    "length": _Measure("longer", "shorter"),
    "width": _Measure("wider", "narrower"),
    "depth": _Measure("deeper", "shallower"),
    "speed": _Measure("faster, quicker", "slower"),
    "temperature": _Measure("hotter, warmer", "colder, cooler"),
    "distance": _Measure("further, farther", "nearer, closer"),
}


class DeckWords(NamedTuple):
    table: PhraseTable
    # Each word as the deck spells it, which is what a slip is corrected to.
    spellings: set[str]
    # Those of the words that are a phrase by themselves.
    whole_phrases: set[str]
    # The rule cards, by the stems of their whole names.
    titles: dict[tuple[str, ...], s.Formula]
    # For each half of a heading such as "fur or feathers", by its stem, the test on that column.
    nearest: dict[str, s.Formula]
    # The cards' names are kept by their very words, so that "spots" doesn't find a dog called Spot.
    names: PhraseTable
    # So are the units of measure, which count only after a number.
    units: PhraseTable


def stems_of(text: str) -> tuple[str, ...]:
    return tuple(stem(word.plain) for word in words_of(text))


def deck_words(deck: CardSet) -> DeckWords:
    return _Gatherer(deck).gathered()


class _Gatherer:
    def __init__(self, deck: CardSet) -> None:
        self._deck = deck
        self._words = DeckWords(PhraseTable(), set(), set(), {}, {}, PhraseTable(), PhraseTable())

    def gathered(self) -> DeckWords:
        deck = self._deck
        for column in deck.columns:
            self._add_column(column)
            self._add_tallies(column)
        self._add_values()
        self._add_features()
        self._add_names()
        self._add_titles()
        if not self._words.table.has(stems_of(deck.name), "VALUE") and is_plural(deck.name):
            self._put(deck.name, "VALUE", Description(m.ANYTHING, "head"), 0.5)
        if deck.noun:
            self._put(deck.noun, "VALUE", Description(m.ANYTHING, "head"))
            for owner in ("", "your", "my", "this", "secret"):
                self._put(f"{owner} {deck.noun}", "_IT")
        return self._words

    def _put(self, text: str, terminal: str, meaning: object = None, cost: float = 0) -> None:
        plains = [word.plain for word in words_of(text)]
        # A phrase keeps its first word, however light.
        kept = [plain for at, plain in enumerate(plains) if at == 0 or plain not in LIGHT_WORDS]
        self._words.spellings.update(plains)
        if len(plains) == 1:
            self._words.whole_phrases.add(plains[0])
        stems = [*map(stem, kept)]
        if terminal != "TITLE" or not self._words.table.has(stems, "VALUE"):
            self._words.table.put(stems, terminal, meaning, cost)

    def _add_column(self, column: Column) -> None:
        cell = s.Cell(column.name)
        wording = column.wording
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column.name)
        names = {
            spaced,
            column.name,
            column.name.rstrip("?:"),
            column.noun,
            spoken(column.noun),
            *wording.also,
        }
        names |= {re.sub(r"\s*\(.*\)$", "", name) for name in names}
        # "Blue eyes" are about the column "eye color".
        names |= {re.sub(r"(?i)(?<=\w)[ _](colou?r|type|kind|style)$", "", name) for name in names}
        if column.unit:
            names |= {wording.noun, split_heading(column.name)[0]}
        if wording.subject:
            names.add(wording.subject)
        for name in names - ({*_RESERVED.split()} - {*wording.also}):
            self._put(name, "COLUMN", cell)
            if column.kind == "number" and name.casefold() != "number":
                self._put(name, "UNIT", cell)
            if wording.style == "noun":
                self._put(name, "VALUE", Description(m.ANYTHING, "head"))
        if "“" in column.noun:  # Its labels are like "2020: not 5".
            self._put(f"{column.name}:", "COLUMN", cell)
            self._put(":", "_BE", cost=0.5)
        if wording.verb:
            self._put(wording.verb, "_BE")
        if column.kind != "number":
            return
        for heading in {name.casefold() for name in names} & _MEASURES.keys():
            self._add_measure(cell, _MEASURES[heading])
        if column.unit:
            for spelling in spellings_of(column.unit) | ({"°", "degrees"} if "°" in column.unit else set()):
                self._words.units.put([word.plain for word in words_of(f"1 {spelling}")[1:]], "UNIT", cell)
        if measure := re.search(r"\((.+)\)$", column.noun):
            self._put(measure[1], "UNIT", cell)
        if wording.one or column.noun.startswith("number of "):
            for name in {wording.one, column.name, *wording.also}:
                self._put(name, "UNIT", cell)
                self._put(name, "COUNTED", cell)
                self._put(f"{name} count", "COLUMN", cell)

    def _add_measure(self, cell: s.Cell, measure: _Measure) -> None:
        for sign, comparatives in ((">", measure.more), ("<", measure.less)):
            for comparative in comparatives.split(", "):
                self._put(comparative, "COMPARATIVE", (cell, sign))
        self._put(measure.verb, "COLUMN", cell)
        for unit in measure.units.split(", "):
            self._put(unit, "UNIT", cell)

    def _add_tallies(self, column: Column) -> None:
        """Adds what the other words count, if they count it for every value, as "has 3 sides" does."""
        tallies: dict[str, dict[Value, int]] = defaultdict(dict)
        for value, others in column.wording.words.items():
            for other in others:
                if counted := re.fullmatch(r"has (\d{1,9}) (.+)", other):
                    tallies[counted[2]][value] = int(counted[1])
        for unit, numbers in tallies.items():
            if len(numbers) == len(column.values):
                self._put(unit, "TALLY", (s.Cell(column.name), tuple(numbers.items())))

    def _words_for_values(self, column: Column) -> dict[str, list[Value]]:
        """Returns the values of a column that each word or phrase stands for."""
        wording = column.wording
        values: dict[str, list[Value]] = defaultdict(list)
        if column.kind == "text" and len(column.values) <= _MOST_VALUES:
            for value in column.values:
                values[written(value)].append(value)
        for value, others in wording.words.items():
            for other in others:
                values[other].append(value)
        for name, group in wording.groups.items():
            values[name] = [value for value in column.values if value in group]
        for value, sign in (*wording.marks.items(), *wording.pictures.items()):
            values[sign].append(value)
        for word, value in _printed_words(self._deck, column):
            values.setdefault(word, [value])
        return values

    def _add_values(self) -> None:
        columns = [column for column in self._deck.columns if column.kind != "yes/no"]
        words = {column: self._words_for_values(column) for column in columns}
        owners = Counter(key for phrases in words.values() for key in {*map(stems_of, phrases)})
        for column, phrases in words.items():
            cell = s.Cell(column.name)
            kind: Kind = "noun" if column.wording.style == "noun" or column.kind == "number" else "quality"
            for phrase, listed in phrases.items():
                values = tuple(dict.fromkeys(listed))
                is_reserved = phrase.casefold() in _RESERVED.split() and column.kind == "text"
                sharers = owners[stems_of(phrase)]
                if is_reserved or sharers > 1:
                    self._put(phrase, "VALUE", Description(_among(m.EACH, values)))
                if is_reserved or sharers > _MOST_COLUMNS_FOR_A_WORD:
                    continue
                trait = _among(cell, values)
                # Another word for this column's value gives way to a value that another column really has.
                is_borrowed = column.value(phrase) is None and any(
                    other.kind == "text" and other.value(phrase) for other in columns
                )
                self._add_predicate(phrase, trait, kind, cost=1.2 if is_borrowed else 0)
                if column.kind == "text":
                    self._put(phrase, "PLACE", trait, 0.5)
                    self._put(phrase, "MATERIAL", trait, 0.5)
                elif len(values) == 1:
                    self._put(phrase, "NUMBER", values[0])

    def _add_features(self) -> None:
        """Adds the yes/no columns. A phrase that several of them list means all of those together."""
        others: dict[str, list[s.Formula]] = defaultdict(list)
        for column in self._deck.columns:
            if column.kind != "yes/no":
                continue
            wording = column.wording
            yes = m.equals(True, s.Cell(column.name))
            name = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", column.name).rstrip("?")
            kind: Kind = "part" if wording.yes.startswith("has ") else "quality"
            for phrase in (name, *wording.also):
                if phrase.casefold() not in _RESERVED.split():
                    self._add_predicate(phrase, yes, kind)
            self._add_predicate(wording.yes, yes, "verb")
            if not wording.yes:
                self._add_neutral_words(column, yes)
            for halves in re.findall(r"(\w+) or (\w+)", wording.yes):
                self._words.nearest.update(dict.fromkeys(map(stem, halves), yes))
            if wording.no and not re.match(r"(is not|has no|can’t) ", wording.no):
                # If it has a "not", the grammar may know better how far that reaches.
                cost = 1 if re.search(r"\bnot?\b", wording.no) else -1
                self._put(wording.no, "VALUE", Description(opposite(yes), "verb"), cost)
            for value, phrases in wording.words.items():
                for phrase in phrases:
                    others[phrase].append(yes if value else opposite(yes))
            for word, value in (("yes", True), ("true", True), ("no", False), ("false", False)):
                self._put(word, "VALUE", Description(m.equals(value)))
        for phrase, traits in others.items():
            self._add_predicate(phrase, all_of(traits), "quality")

    def _add_neutral_words(self, column: Column, yes: s.Formula) -> None:
        """Adds phrases such as "has a no for cake", which are said of a column with no words of its own."""
        for verb in ("has", "have"):
            for word, trait in (("yes", yes), ("no", opposite(yes))):
                phrase = f"{verb} a {word} for {column.name.rstrip('?:')}"
                self._put(phrase, "VALUE", Description(trait, "verb"), -1)

    def _add_predicate(
        self, phrase: str, trait: s.Formula, kind: Kind, terminal: str = "VALUE", cost: float = 0
    ) -> None:
        """Adds a phrase such as "has horns" by its core, so that the grammar supplies its variations."""
        text = " ".join(word.plain for word in words_of(phrase))
        first, _space, rest = text.partition(" ")
        if rest and first in ("has", "have"):
            self._put(rest, terminal, Description(trait, "part"), cost)
            if " " not in rest:
                self._put(f"{rest.removesuffix('s')}less", terminal, Description(opposite(trait)), cost)
        elif rest and first in ("is", "are", "was"):
            self._add_predicate(rest, trait, "quality", terminal, cost)
        elif rest and first == "can":
            self._put(rest, terminal, Description(trait, "verb"), cost)
        elif rest and first in ("you", "people"):
            self._put(rest.removeprefix("can "), "USE", trait, cost)
        elif place := _WHERE.fullmatch(text):
            self._put(place[1], "PLACE", trait, cost)
            self._put(text, terminal, Description(trait), cost)
        elif material := _MADE.fullmatch(text):
            self._put(material[1], "MATERIAL", trait, cost)
            self._put(material[1], terminal, Description(trait), cost)
        else:
            is_a_verb = kind == "verb" or (bool(rest) and is_plural(first) and kind == "quality")
            self._put(text, terminal, Description(trait, "verb" if is_a_verb else kind), cost)

    def _add_names(self) -> None:
        """Adds the cards' names. Only a proper name stands alone, as "a fish" may mean any kind of fish."""
        deck = self._deck
        if deck.worlds or len(deck) > _MOST_VALUES:
            return
        for card in deck:
            if not re.fullmatch(r"[^\W\d_]+( [^\W\d_]+)?", card.name):
                continue
            is_it = m.equals(card.name, s.Cell(NAME))
            plains = [word.plain for word in words_of(card.name)]
            self._words.spellings.update(plains)
            self._words.names.put(plains, "NAME", is_it)
            self._words.names.put(plains, "EXAMPLE", card.name)
            if card.name[0].isupper() and card.name.casefold() not in _RESERVED.split():
                self._words.names.put(plains, "TITLE", Description(is_it, "noun"), _TITLE_COST)

    def _add_titles(self) -> None:
        for formula, title in self._deck.titles.items():
            self._words.titles[stems_of(title or label(formula, self._deck))] = formula
            # The grammar knows better how far a "not" reaches.
            if not re.match(r"(?i)not? ", title):
                self._add_predicate(title, formula, "quality", "TITLE", _TITLE_COST)


def _among(term: s.Term, values: tuple[Value, ...]) -> s.Formula:
    return m.equals(values[0], term) if len(values) == 1 else s.OneOf(term, values)


def _printed_words(deck: CardSet, column: Column) -> Iterator[tuple[str, Value]]:
    """Yields each word that is in the names of just the cards with one number, as "queen" is for 12."""
    if column.kind != "number" or deck.worlds or len(deck) > _MOST_VALUES:
        return
    with_word = _grouped(
        (word, card.index) for card in deck for word in re.findall(r"[^\W\d_]{3,}", card.name)
    )
    with_value = _grouped((card.cells[column.name], card.index) for card in deck)
    value_of = {cards: value for value, cards in with_value.items() if len(cards) > 2}
    for word, cards in with_word.items():
        if (value := value_of.get(cards)) is not None:
            yield str(word), value


def _grouped(pairs: Iterable[tuple[Value | None, int]]) -> dict[Value | None, frozenset[int]]:
    groups: dict[Value | None, set[int]] = defaultdict(set)
    for key, index in pairs:
        groups[key].add(index)
    return {key: frozenset(indexes) for key, indexes in groups.items()}
