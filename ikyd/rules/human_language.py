"""This module is the one way to a human language's grammar. ikyd/languages.py chooses which language it is.

Fixed sentences come from the gettext catalog. A `Language` does what no catalog can: it builds a sentence
from a rule, and it reads what people write.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, Protocol

from ikyd.rules.card_set import CardSet
from ikyd.rules.cards import Card, Column, Wording
from ikyd.rules.grids.drafts import PuzzleDraft, PuzzleParts
from ikyd.rules.grids.grid import LogicGrid, Pairing
from ikyd.rules.grids.world import World
from ikyd.rules.logic.passages import LetteredSentences, PastedSentence
from ikyd.rules.logic.propositions import Proposition
from ikyd.rules.logic.terms import Categorical, Resemblance, Side, Term
from ikyd.rules.syntax import Formula

Asking = Literal["anything", "which rules"]


class Understood(NamedTuple):
    """This is what a whole text could mean. There may be no meaning, or up to three, likeliest first."""

    formulas: tuple[Formula, ...] = ()
    # Each misspelled word as it was typed, and the word that it was taken for.
    corrections: tuple[tuple[str, str], ...] = ()


class Unread(NamedTuple):
    """This says why a text has no meaning.

    An "unknown" word is in no phrase that we know. A "misplaced" one is known, but makes no sense where it
    stands. An "unfinished" text stops after `word`, where more must follow.
    """

    cause: Literal["unknown", "misplaced", "unfinished", "too long"]
    # The word to blame, as it was typed.
    word: str = ""
    # What was understood of the rest.
    part: Formula | None = None


class Language(Protocol):
    """A language words rules and reasons, reads rules back, and makes sense of headings and of prose."""

    # Wording a rule.

    def sentence(self, formula: Formula, deck: CardSet) -> str:
        """Returns the rule as a whole sentence: "The card is pink."."""

    def label(self, formula: Formula, deck: CardSet) -> str:
        """Returns a short name for a rule that has no title: "Pink"."""

    def question(self, formula: Formula, deck: CardSet) -> str:
        """Returns the rule as a question about the secret card: "Does it have horns?"."""

    def puzzle_clue(self, formula: Formula, deck: CardSet) -> str:
        """Returns a clue of our own islanders' puzzles, or nothing if its usual sentence serves."""

    def formula_sentence(self, formula: Proposition, key: Mapping[str, str]) -> str:
        """Returns a formula of letters as a literal sentence. The key has the words for each letter."""

    # Wording a logic grid.

    def grid_sentence(self, formula: Formula, grid: LogicGrid) -> str:
        """Returns a grid's rule as a whole sentence: "The cat’s owner is 1 year older than Bo."."""

    def grid_clause(self, formula: Formula, grid: LogicGrid) -> str:
        """Returns a grid's rule as it stands inside a longer sentence: "the cat’s owner is not 7 or 8"."""

    def grid_fact(self, grid: LogicGrid, box: Pairing, holds: bool) -> str:
        """Returns a sentence for a tick or a cross: "Ann’s shirt is red."."""

    def grid_facts(self, formula: Formula, world: World) -> str:
        """Returns a sentence with only the facts of a world that decide a rule."""

    def grid_holder(self, grid: LogicGrid, item: int) -> str:
        """Returns what a sentence calls whoever goes with an item: "Ann", or "the person with the cat"."""

    def grid_item(self, grid: LogicGrid, item: int) -> str:
        """Returns what an item is called by itself, as no other is: "golf", "the red hat", "house 3"."""

    def grid_rows(self, grid: LogicGrid) -> str:
        """Returns what several of a grid's rows are called: "people"."""

    def grid_not_at_an_end(self, grid: LogicGrid, item: int, category: int, *, is_highest: bool) -> str:
        """Returns the clause that an item can't have one end of an order: "Ann can’t be the oldest"."""

    # Wording a reason.

    def why_it_says(
        self, formula: Formula, deck: CardSet, card: Card, previous: Card | None, label: str
    ) -> str:
        """Returns a sentence with the facts that decide the rule's answer for a card, and that answer."""

    def against_clue(
        self, formula: Formula, deck: CardSet, card: Card, previous: Card | None, name: str, *, fits: bool
    ) -> str:
        """Returns a sentence that sets the deciding facts beside the verdict on the clue with this name."""

    def deciding_facts(self, formula: Formula, deck: CardSet, card: Card) -> str:
        """Returns a sentence with only the facts that decide the rule's answer for a card."""

    # Reading a rule.

    def prepare_to_read(self) -> None:
        """Loads now whatever the first reading would load."""

    def understood(self, text: str, deck: CardSet) -> Understood:
        """Returns each thing that the whole text could mean. No two of them take the same cards."""

    def unread(self, text: str, deck: CardSet) -> Unread:
        """Returns why a text that was not understood has no meaning. This is slower than `understood`."""

    def point_the_same_way(self, one: str, other: str) -> bool:
        """Returns False for names that are alike in spelling but opposite in sense, as with a "not"."""

    # Reading a pasted puzzle.

    def puzzle_drafts(self, text: str | PuzzleParts) -> Sequence[PuzzleDraft]:
        """Returns a puzzle's grid and what each clue could mean, for each order that its items could have.

        There is at least one draft, and the likeliest is first. A text that is no puzzle raises an IkydError.
        Parts get just one draft, which has their own form.
        """

    # Reading an argument that was typed or pasted.

    def argument_sentences(self, text: str) -> list[PastedSentence]:
        """Returns the sentences of an argument, whether it has a line for each or is one paragraph."""

    def lettered(self, texts: Sequence[str]) -> LetteredSentences | None:
        """Returns plain sentences in symbols, or None if none of them is in plain words."""

    def without_therefore(self, text: str) -> str:
        """Returns a conclusion without the words or the sign that mark it as one."""

    def phrase_likeness(self, one: str, other: str, *, is_opposite: bool) -> float:
        """Returns how likely two phrases are to be the same, or else opposites.

        It is at least 1 if they share a word or a stem, and 0 if they are plainly about different people.
        """

    # Reading and wording all, some and none.

    def evident_categorical(self, texts: Sequence[str]) -> str | None:
        """Returns a text that was evidently meant as one, or None if they look like formulas."""

    def categoricals(
        self, texts: Sequence[str], key: Mapping[str, str], earlier: Sequence[Categorical]
    ) -> list[Categorical]:
        """Returns what each text says, in the terms of the earlier sentences, or raises an IkydError."""

    def unrelated_remark(self, one: Term, other: Term, *, is_opposite: bool) -> str:
        """Returns the remark that two terms were read as unrelated, with what to write if they are not."""

    def likenesses(
        self, premises: Sequence[Categorical], conclusion: Categorical | None
    ) -> Sequence[Resemblance]:
        """Returns each way in which terms look related, though they were not read so."""

    def people_doubt(self, needed: Sequence[Categorical], conclusion: Categorical) -> str:
        """Returns a remark if these premises lead to a conclusion by taking something to be a person."""

    def denied_text(self, text: str) -> str:
        """Returns a text that reads as the denial of another."""

    def kind_words(self, sides: Sequence[Side]) -> str:
        """Returns what a thing on all these sides is called: "a cat that is not a pet"."""

    def term_clause(self, sides: Sequence[Side], who: str) -> str:
        """Returns the clause that a named thing, or else "it", is on these sides: "Tom is not a pet"."""

    def there_is(self, sides: Sequence[Side], *, exists: bool) -> str:
        """Returns the clause that a thing on these sides exists, or that none does: "there is no cat"."""

    # Making sense of a heading.

    def wording_of(self, column: Column, about: Sequence[str] = ()) -> Wording:
        """Returns the column's wording, with a noun, a label and whatever else its author left out.

        `about` has the deck's noun and headings, which may show what its cards are.
        """

    def cautious_wording(self, column: Column, about: Sequence[str]) -> Wording:
        """Returns a worded column's wording as it is shown, which avoids any noun that may be wrong."""

    def world_wording(self, column: Column, subject: str, topic: str, *, is_in_a_group: bool) -> Wording:
        """Returns the wording of a column of worlds, which has a subject (Ann) and maybe a topic (pet)."""

    def is_clumsy(self, column: Column) -> bool:
        """Says whether the column's sentences are clumsy, so that its author could do better."""

    def card_nouns(self, heading: str) -> tuple[str, str] | None:
        """Returns what one card and several are called, if the heading over their names tells that."""

    def counted_noun(self, heading: str) -> str:
        """Returns what one is called in a column that counts things, such as "leg", or else nothing."""

    # Making sense of a lesson's prose.

    @property
    def quotation(self) -> re.Pattern[str]:
        """Returns a pattern that matches a quotation, and whose first group is the words inside it."""

    def is_a_question(self, text: str) -> bool:
        """Says whether the text as a whole is a question."""

    def asks(self, text: str, what: Asking) -> bool:
        """Says whether some part of the text asks a question of this sort."""

    def points_within_a_problem(self, text: str) -> bool:
        """Says whether the text may name a premise, a row or a column by its place."""

    def points_at_a_problem(self, text: str) -> bool:
        """Says whether the text may refer to another problem by its place."""

    def claims_in(self, text: str, rule_names: Sequence[str], card_names: Sequence[str]) -> Iterable[str]:
        """Returns the numbers and verdicts in the text. The digits in a name claim nothing."""


_chosen: dict[str, Language] = {}


def choose(*, shown: Language, stored: Language) -> None:
    """Sets the languages. That must come before any deck is made, since a deck keeps its wording."""
    _chosen.update(shown=shown, stored=stored)


def language() -> Language:
    """Returns the language of the people at the screens."""
    return _chosen["shown"]


def stored_language() -> Language:
    """Returns the language of any words of ours that are stored. Digests cover them, so it never changes."""
    return _chosen["stored"]


def with_wording(column: Column, wording_in: Callable[[Language], Wording]) -> Column:
    """Returns the column with its wording in both languages."""
    return replace(column, wording=wording_in(language()), stored_wording=wording_in(stored_language()))


def fully_worded(column: Column, about: Sequence[str] = ()) -> Column:
    """Returns a column of a table, with all the wording that its author left out."""
    worded = with_wording(column, lambda chosen: chosen.wording_of(column, about))
    if column.wording.noun:
        return worded
    return replace(worded, wording=language().cautious_wording(worded, about))
