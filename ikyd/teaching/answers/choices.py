"""In these answers the student chooses among a few things: options, cards, or places in the rings."""

from typing import cast

from ikyd.common.translation import _
from ikyd.teaching.answers.draft import Draft
from ikyd.teaching.scenes.figures import Rings
from ikyd.teaching.scenes.questions import Namer, Printed, Worked


class Choice(Draft):
    """The answer is one of the question's `options`."""

    macro = "choice"

    @property
    def pickable(self) -> set[str]:
        return set(self.view.question.options)

    def on_pick(self, value: str) -> None:
        if value in self.pickable:
            self.picks = {value}

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        printed.parts["options"] = [*worked.question.options.values()]


class VerdictChoice(Choice):
    """The answer is yes, no or neither, about the question's card."""

    macro = "verdict_choice"


class CardChoice(Choice):
    """The answer is one of the question's cards."""

    macro = "card_choice"

    @property
    def pickable(self) -> set[str]:
        return {card.name for card in self.view.question.cards}


class RegionChoice(Choice):
    """The answer is a place for the question's card, in the `Rings` that are the question's figure."""

    macro = "region_choice"
    shows_clues = shows_chart = False

    @property
    def pickable(self) -> set[str]:
        return set(map(str, cast(Rings, self.view.question.figure).board.regions))

    def on_drop(self, value: str) -> None:
        self.on_pick(value.partition(":")[0])

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        printed.parts["help"] = _("Draw an arrow from the card to its place.")


class SideSet(Draft):
    """The answer is any of the half-hidden cards that are the question's options."""

    macro = "side_set"
    template = "suspects"

    @property
    def pickable(self) -> set[str]:
        return set(self.view.question.options)

    def on_pick(self, value: str) -> None:
        if value in self.pickable:
            self.picks ^= {value}

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        printed.parts |= {"help": worked.question.help, "options": [*worked.question.options.values()]}
