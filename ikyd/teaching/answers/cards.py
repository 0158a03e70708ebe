"""Cards that are tested one by one, and the picker that finds each."""

from typing import cast

from ikyd.common.activity import Presses
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.cards import Card, folded
from ikyd.rules.deck import Deck
from ikyd.teaching.answers.rules import Crossing
from ikyd.teaching.chips.card_chips import Chip, built_card, chip_columns, chip_named, chip_presses, is_grid
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.moves import Answer, Choices, Try
from ikyd.teaching.scenes.questions import Namer, Printed, Worked

CARDS_ON_OFFER = 60


class CardPicker:
    """A card is built from chips if the deck is a grid of them, and is otherwise found by name."""

    def __init__(self, deck: Deck) -> None:
        self.deck, self.is_grid, self.columns = deck, is_grid(deck), chip_columns(deck)
        self.chips: set[Chip] = set()
        self.typed = ""
        self.tapped: Card | None = None

    @property
    def card(self) -> Card | None:
        return built_card(self.deck, self.chips) if self.is_grid else self.tapped

    @property
    def card_presses(self) -> Presses:
        tapped = [("card", self.tapped.name)] if self.tapped else []
        return [
            *chip_presses(self.columns, self.chips),
            *tapped,
            *[("search", self.typed)] * bool(self.typed),
        ]

    def found(self) -> tuple[list[Card], int]:
        """The cards on offer, and how many more there are."""
        wanted = folded(self.typed)
        found = [card for card in self.deck if wanted in folded(card.name)]
        found.sort(key=lambda card: not folded(card.name).startswith(wanted))
        if not wanted:  # From all over the deck, for whoever doesn't type.
            return (some := found[:: -(-len(found) // CARDS_ON_OFFER)]), len(found) - len(some)
        return found[:CARDS_ON_OFFER], len(found[CARDS_ON_OFFER:])

    def on_search(self, value: str) -> None:
        self.typed = value

    def on_card(self, value: str) -> None:
        self.tapped = self.deck.card(value)

    def on_chip(self, value: str) -> None:
        for chip in chip_named(self.columns, value):
            self.chips = {other for other in self.chips if other[0] != chip[0]} | {chip}


class CardTests(Crossing, CardPicker):
    """Crossing rules out is only for the student's own use."""

    macro, takes_tests = "card_tests", True

    def restore(self, earlier: Choices) -> None:
        CardPicker.__init__(self, self.view.deck)

    @property
    def choices(self) -> Choices:
        return tuple(clue.cards[0].name for clue in self.view.clues[self.view.old_clues :])

    @property
    def presses(self) -> Presses:
        return [*(("cross", one) for one in sorted(self.picks)), *self.card_presses]

    def answer(self, *, may_reveal: bool) -> Answer:
        return Answer(self.choices if self.choices or not may_reveal else None)

    def on_test(self, _value: str) -> None:
        view, card = self.view, self.card
        order_matters = cast(Hypotheses, view.known).space.looks_back
        if card is None:
            raise IllegalMove(_("Choose a card to test first."))
        # A second press is a slip, and must not count as a wasted test. A card may follow itself, though.
        for last in view.clues[view.old_clues :][-1:]:
            if last.cards == (card,) and (last.previous == card or not (last.fits and order_matters)):
                raise IllegalMove(_("You just tested that card. Try a different one."))
        self.play(Try(card.name))
        self.tapped = None

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        clues, titles = worked.new_clues, [_("My card"), _("Does it fit?"), _("Rules that go")]
        printed.parts |= {
            "help": _("Ask your Rule Keeper about each card."),
            "tests": titles,
            "rows": len(clues) + 2,
        }
        if clues:
            printed.key = as_markdown(_("For example: {clues}.").format(clues="; ".join(map(str, clues))))
