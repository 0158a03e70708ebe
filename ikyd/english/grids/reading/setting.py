"""A setting is what the reader knows of a whole puzzle as it reads one clue."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise

from ikyd.english.grids.reading.likeness import roots, singulars
from ikyd.english.grids.reading.scales import OrderedScale, name_words
from ikyd.english.grids.reading.tokens import Lexeme, lexemes, words
from ikyd.english.grids.reading.vocabulary import ARTICLES, DISLIKES, FUNCTION_WORDS, GENDERS
from ikyd.rules.cards import Number
from ikyd.rules.grids.grid import LogicGrid

_ABOUT_SPELLING = {
    "letters": words("letter letters"),
    "alphabet": words("alphabet alphabetical alphabetically letter letters"),
}
_DREADS = DISLIKES | words("phobia fear allergy allergen peeve aversion")
# In a clue with one of these, a verb describes someone, or is denied or compared.
_OF_A_FULL_CLUE = words("who that whose whoever either neither other different not than before after")
_GENDERED = GENDERS | {"mr": "male", "mrs": "female", "ms": "female", "miss": "female"}
_RING = re.compile(
    r"(?i)\b(in a (circle|ring)|(round|circular|square|around (a|the)( \w+)?) (table|campfire))"
)


class PuzzleSetting:
    def __init__(
        self, grid: LogicGrid, scales: dict[int, OrderedScale], story: str, clues: Sequence[list[Lexeme]]
    ) -> None:
        self.grid, self.scales = grid, scales
        self.names = [name_words(category.name) - FUNCTION_WORDS for category in grid.categories]
        self.spellings = [_spelling(item.name) for item in grid.items]
        told = lexemes(story)
        self.story_words = frozenset(form for token in told for form in singulars(token.key))
        self.clues_with = Counter(key for clue in clues for key in {token.key for token in clue})
        self._clue_roots = [{root for token in clue for root in roots(token.key)} for clue in clues]
        self._genders = {_GENDERED.get(word) for word in self.story_words | {*self.clues_with}} - {None}
        self.heading_pairs = {pair for one in grid.categories for pair in _pairs(lexemes(one.name))}
        repeated = Counter(pair for clue in clues for pair in {*_pairs(clue)})
        self._stock_pairs = {*_pairs(told), *self.heading_pairs}
        self._stock_pairs |= {pair for pair, times in repeated.items() if times >= 3}
        # Such a phrase as "bed and breakfast" is one thing, if the story or a heading has it.
        named = [token.key for token in (*told, *lexemes(". ".join(grid.form.categories)))]
        spelled = {token.key for spelling in self.spellings for token in spelling} | FUNCTION_WORDS
        self.joined_words = {
            (one, joint, other)
            for one, joint, other in zip(named, named[1:], named[2:], strict=False)
            if joint in ("and", "or") and one not in spelled and other not in spelled
        }
        self.runs_backward = "right to left" in story.casefold()
        self.is_in_a_ring = bool(_RING.search(story))
        # The words of the categories' names, which mean nothing more than that in a clue.
        self.heading_words = frozenset[str]().union(
            *self.names,
            *(_ABOUT_SPELLING.get(kind, ()) for scale in scales.values() for kind in scale.kinds),
        )
        # Whether it may be about what each one hates or fears, so that "hates" can mean "goes with".
        self.is_about_dreads = (
            not _DREADS.isdisjoint(self.story_words | self.heading_words)
            or sum(
                one.key in ("who", "one", "other") and other.key in DISLIKES
                for clue in clues
                for one, other in pairwise(clue)
            )
            > 1
        )
        # The places of the categories in whose unit some clue gives a difference.
        self.measured: set[int] = set()

    def is_stock(self, tokens: Sequence[Lexeme], at: int) -> bool:
        """Says whether a token is in one of the theme's stock phrases, as the number in "the 5K race" is."""
        return not self._stock_pairs.isdisjoint(_pairs(tokens[max(at - 1, 0) : at + 2]))

    def is_in_the_theme(self, word: str) -> bool:
        """Says whether the story or a category's name has some form of a word."""
        return any(
            roots(word) & roots(other) or word[:6] == other[:6]
            for other in self.story_words | self.heading_words
        )

    def is_usual(self, word: str) -> bool:
        """Says whether the story or the other clues show a word to be the puzzle's way of saying a thing."""
        having = [clue for clue in self._clue_roots if clue & roots(word)]
        is_shown = len(having) > 2 or (len(having) == 2 and any(clue & _OF_A_FULL_CLUE for clue in having))
        return is_shown or self.is_in_the_theme(word)

    def is_said_of_everyone(self, word: str) -> bool:
        """Says whether a word such as "man" tells nobody apart, as when it recurs and there is no woman."""
        return len(self._genders) == 1 and (self.clues_with[word] > 1 or self.is_in_the_theme(word))

    def is_named_by(self, place: int, said: Iterable[str]) -> bool:
        """Says whether some of these words name a category, and not just what it shares with another."""
        others = frozenset[str]().union(*(name for at, name in enumerate(self.names) if at != place))
        own = {root for word in self.names[place] - others or self.names[place] for root in roots(word)}
        return any(roots(word) & own for word in said)

    def is_hinted_by(self, place: int, said: Iterable[str]) -> bool:
        """Says whether some of these words speak of what a category measures, as "paid" does of prices."""
        cues = self.scales[place].cues if place in self.scales else frozenset()
        return any(singulars(word) & cues for word in said)

    def category_of(self, item: int) -> int:
        return self.grid.items[item].category

    def ranked(self, place: int) -> list[int]:
        """Returns the ids of an ordered category's items, from the least to the most."""
        items = self.grid.categories[place].items
        return [item.id for item in sorted(items, key=lambda item: self.scales[place].amounts[item.place])]


def exact(amount: Fraction) -> Number:
    return amount.numerator if amount.denominator == 1 else amount


def _pairs(tokens: Sequence[Lexeme]) -> list[tuple[str, str]]:
    return [
        (one.key, other.key)
        for one, other in pairwise(tokens)
        if all(token.kind != "sign" and token.key not in FUNCTION_WORDS for token in (one, other))
    ]


def _spelling(name: str) -> list[Lexeme]:
    """Returns the tokens by which an item is known, without its punctuation or an article at its start."""
    tokens = lexemes(name)
    kept = [token for token in tokens if token.kind != "sign" or token.key in "+#-"] or tokens
    if len(kept) > 1 and (kept[0].key == "#" or (kept[0].key in ARTICLES and kept[1].kind == "word")):
        return kept[1:]
    return kept
