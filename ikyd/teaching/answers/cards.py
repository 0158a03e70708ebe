"""Some answers are cards that are tested one by one. A picker finds each card."""

import re
from collections import defaultdict
from functools import lru_cache
from math import ceil
from typing import cast

from ikyd.common.activity import Presses
from ikyd.common.errors import IllegalMove
from ikyd.common.feedback import NOTHING, Feedback, found
from ikyd.common.translation import _, quoted
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.cards import Card, folded
from ikyd.rules.deck import Deck
from ikyd.teaching.answers.rules import Crossing
from ikyd.teaching.chips.card_chips import Chip, built_card, chip_columns, chip_named, chip_presses, is_grid
from ikyd.teaching.conjecture.news import LONGEST_NAME
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.moves import Answer, Choices, Try
from ikyd.teaching.scenes.questions import Namer, Printed, Worked

CARDS_ON_OFFER = 60


class CardPicker:
    """A card is built from chips if the deck is a grid of them, and can always be found by name."""

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.is_grid = is_grid(deck)
        self.columns = chip_columns(deck)
        self.chips: set[Chip] = set()
        self.typed = ""
        self.tapped: Card | None = None

    @property
    def card(self) -> Card | None:
        return built_card(self.deck, self.chips) if self.is_grid else self.tapped

    @property
    def card_presses(self) -> Presses:
        presses = chip_presses(self.columns, self.chips)
        if self.tapped:
            presses.append(("card", self.tapped.name))
        if self.typed:
            presses.append(("search", self.typed))
        return presses

    def found(self) -> tuple[list[Card], int]:
        """Returns the cards on offer, and how many more match what was typed."""
        wanted = folded(self.typed)
        matches = [card for card in self.deck if wanted in folded(card.name)]
        matches.sort(key=lambda card: not folded(card.name).startswith(wanted))
        if wanted:
            offered = matches[:CARDS_ON_OFFER]
        else:
            # A student who doesn't type is offered cards from all over the deck.
            stride = ceil(len(matches) / CARDS_ON_OFFER)
            offered = matches[::stride]
        return offered, len(matches) - len(offered)

    @property
    def why_not_found(self) -> str:
        """Returns why the typed text names no card."""
        no_card = _("There is no card {name}.").format(name=quoted(self.typed.strip(), LONGEST_NAME))
        return f"{no_card} {_what_names_are_like(self.typed, self.deck)}"

    def on_search(self, value: str) -> None:
        """Takes the typed text. In a grid, it chooses the chips of the card that it names, or else none."""
        self.typed = value
        if self.is_grid:
            card = _card_named(value, self.deck)
            cells = card.cells if card else {}
            names = {column.name for column in self.columns}
            self.chips = {(name, cell) for name, cell in cells.items() if name in names and cell is not None}

    def on_card(self, value: str) -> None:
        self.tapped = self.deck.card(value)

    def on_chip(self, value: str) -> None:
        """Chooses a chip, in place of any other in its column."""
        for column, cell in chip_named(self.columns, value):
            self.chips = {chip for chip in self.chips if chip[0] != column}
            self.chips.add((column, cell))
            self.typed = ""


def _card_named(text: str, deck: Deck) -> Card | None:
    """Returns the only card whose name has these letters and digits, as "2, 4, 6" has those of 2-4-6."""
    if text in deck:
        return deck.card(text)
    matches = _cards_by_words(deck).get(_words(text), [])
    return matches[0] if len(matches) == 1 else None


def _what_names_are_like(text: str, deck: Deck) -> str:
    """Returns a sentence on the first word that no card's name has, or else one that gives an example."""
    known = {word for card in deck for word in _words(card.name)}
    stray = next((word for word in _words(text) if word not in known), None)
    if stray is None:
        return _("Type a whole name, such as {name}.").format(name=quoted(deck.cards[0].name))
    numbers = sorted({int(word) for word in known if word.isdecimal()})
    is_a_range = len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1
    if stray.isdecimal() and is_a_range:
        return _("The numbers go from {low} to {high}.").format(low=numbers[0], high=numbers[-1])
    return _("No name has {word} in it.").format(word=quoted(stray, LONGEST_NAME))


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", folded(text)))


@lru_cache(maxsize=8)
def _cards_by_words(deck: Deck) -> dict[tuple[str, ...], list[Card]]:
    """Returns the cards by the words of their names, and also by those words run together."""
    cards = defaultdict(list)
    for card in deck:
        words = _words(card.name)
        for key in {words, ("".join(words),)}:
            cards[key].append(card)
    return cards


class CardTests(Crossing, CardPicker):
    """The answer is the cards that the student tests. They may cross out rules, but only for themselves."""

    macro = "card_tests"
    takes_tests = True

    def restore(self, earlier: Choices) -> None:
        CardPicker.__init__(self, self.view.deck)

    @property
    def choices(self) -> Choices:
        return tuple(clue.cards[0].name for clue in self.view.clues[self.view.old_clues :])

    @property
    def presses(self) -> Presses:
        return [*(("cross", rule) for rule in sorted(self.picks)), *self.card_presses]

    @property
    def afterword(self) -> Feedback:
        """Returns a sentence on the rules that the student crossed out, though they still stand."""
        seen = cast(Hypotheses, self.view.known)
        places = [place for place in map(seen.space.place, self.picks) if seen.alive >> place & 1]
        if len(places) > 1:
            text = _("Look again: you crossed out {n} rules that no clue goes against.")
            return found("investigate-spared-many", text, n=len(places))
        if places:
            text = _("Look again: you crossed out {rule}, but no clue goes against it.")
            return found("investigate-spared", text, rule=quoted(seen.space.rules[places[0]].label))
        return NOTHING

    def answer(self, *, may_reveal: bool) -> Answer:
        if may_reveal and not self.choices:
            return Answer(None)
        return Answer(self.choices)

    def on_test(self, _value: str) -> None:
        card = self.card
        if card is None:
            raise IllegalMove(_("Choose a card to test first."))
        # A second press is a slip, and must not count as a wasted test.
        if self._repeats_last_test(card):
            raise IllegalMove(_("You just tested that card. Try a different one."))
        self.play(Try(card.name))
        self.tapped = None

    def _repeats_last_test(self, card: Card) -> bool:
        tests = self.view.clues[self.view.old_clues :]
        if not tests or tests[-1].cards != (card,):
            return False
        # Where order matters, it is a new test to play a card after itself.
        last = tests[-1]
        order_matters = cast(Hypotheses, self.view.known).space.looks_back
        return last.previous == card or not (last.fits and order_matters)

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        clues = worked.new_clues
        titles = [_("My card"), _("Does it fit?"), _("Rules that go")]
        printed.parts |= {
            "help": _("Ask your Rule Keeper about each card."),
            "tests": titles,
            "rows": len(clues) + 2,
        }
        if clues:
            printed.key = as_markdown(_("For example: {clues}.").format(clues="; ".join(map(str, clues))))
