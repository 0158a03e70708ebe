"""A lexicon is all the vocabulary for one deck."""

from functools import cache, lru_cache
from typing import NamedTuple

from ikyd.english.reading.facts import DeckFacts, facts_of
from ikyd.english.reading.vocabulary.arithmetic import add_arithmetic
from ikyd.english.reading.vocabulary.by_shape import shape_table
from ikyd.english.reading.vocabulary.deck_words import DeckWords, deck_words
from ikyd.english.reading.vocabulary.sentences import add_sentences
from ikyd.english.reading.vocabulary.table import PhraseTable
from ikyd.english.reading.words import NUMBER_WORDS, SPELLED_OUT, number_in, stem
from ikyd.rules.card_set import CardSet


class Lexicon(NamedTuple):
    facts: DeckFacts
    # The phrases that are the same for every deck, and those for a deck of this shape.
    built_in: tuple[PhraseTable, PhraseTable]
    own: DeckWords
    # Every word that a slip could be corrected to.
    spellings: frozenset[str]

    def knows(self, plain: str) -> bool:
        if plain in self.own.units.words:
            return True
        return plain in self.spellings or stem(plain) in self.own.table.words or number_in(plain) is not None


@cache
def fixed_table() -> PhraseTable:
    table = PhraseTable()
    add_sentences(table)
    add_arithmetic(table)
    return table


@lru_cache(maxsize=16)
def lexicon_of(deck: CardSet) -> Lexicon:
    facts = facts_of(deck)
    built_in = (fixed_table(), shape_table(facts))
    own = deck_words(deck)
    plurals = {f"{word}s" for word in own.spellings if len(word) > 2 and not word.endswith(("s", "y"))}
    spellings = frozenset().union(
        *(table.words for table in built_in), own.spellings, plurals, NUMBER_WORDS, SPELLED_OUT
    )
    return Lexicon(facts, built_in, own, spellings)
