"""Every game's screen has the same three modes of its panel, the same dialogs, and a review."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

from ikyd.common.activity import Presses, Running
from ikyd.common.errors import one_of
from ikyd.common.feedback import found
from ikyd.common.translation import _
from ikyd.files.card_facts import CardFacts
from ikyd.games.frames import review_frame
from ikyd.games.options import Options
from ikyd.games.review import Review
from ikyd.games.rules_left import NumberedAsPlaced, twins_note
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.panel import RulePanel, rule_panel
from ikyd.inference.panel import PanelMode
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule
from ikyd.screens.activity import ActivityScreen
from ikyd.screens.screen import DisplayOptions, Standing
from ikyd.teaching.answers.cards import CardPicker

PANEL_MODES: tuple[PanelMode, ...] = ("off", "count", "list")


def usual_panel(options: Options) -> PanelMode:
    """Returns the panel's first mode.

    A list of rules would do the players' thinking, so only the table companion, which is for that, has one.
    """
    return "list" if options.keeper == "table" else "count"


class GameScreen(ActivityScreen[Any, Any]):
    """This is the base of a table's screen and a companion's. It shows either the game or its review."""

    table_template: ClassVar[str]
    dialogs: ClassVar[tuple[str, ...]] = ("how", "moves")
    has_many_secrets: ClassVar[bool] = False

    def __init__(self, running: Running[Any, Any], title: str, display: DisplayOptions) -> None:
        super().__init__(running, display)
        self.title = title
        self._panel_mode = display.panel
        self._dialog = ""
        if not display.knows_how:
            self._dialog = "how"
            self.focus = "close"
        self._review: Review | None = None
        # The panels are kept until the hypotheses that they list have changed.
        self._panels: list[RulePanel] = []
        self._listed_sets: Sequence[Hypotheses] = ()
        self._forget_choices()

    @property
    def template(self) -> str:
        return "games/review" if self._review else self.table_template

    @property
    def is_over(self) -> bool:
        return False

    @property
    def _secret_rules(self) -> Sequence[Rule]:
        """Returns the secrets, whose facts the cards must show. A companion knows of none."""
        return ()

    def review(self) -> Review:
        """Returns the review of the moves so far."""
        raise NotImplementedError

    def _hypothesis_sets(self) -> Sequence[Hypotheses]:
        """Returns what everyone knows of each secret."""
        raise NotImplementedError

    def _forget_choices(self) -> None:
        """Clears whatever was tapped toward the next move."""
        raise NotImplementedError

    def _placed_things(self) -> Sequence[Card]:
        """Returns the things in the order of the list of moves, if some of them may be no clue."""
        return ()

    def _panel(self, seen: Hypotheses) -> RulePanel:
        if placed := self._placed_things():
            seen = NumberedAsPlaced(seen, placed)
        return rule_panel(seen, brief=self.has_many_secrets)

    def names(self) -> dict[str, object]:
        hypothesis_sets = self._hypothesis_sets()
        is_listed = self._panel_mode == "list"
        if is_listed and self._listed_sets != hypothesis_sets:
            self._panels = [self._panel(seen) for seen in hypothesis_sets]
            self._listed_sets = hypothesis_sets
        needed = [column for seen in hypothesis_sets for column in seen.space.unseen]
        return {
            "card_facts": CardFacts(hypothesis_sets[0].deck, needed, self._secret_rules),
            "hypothesis_sets": hypothesis_sets,
            "twins_notes": [twins_note(seen) for seen in hypothesis_sets],
            "panel_mode": self._panel_mode,
            "panel_views": self._panels if is_listed else [],
            "dialog": self._dialog,
            "review": self._review,
            "secrets": [],
            "ending": "",
            "wrong_picks": [],
            "is_shared": False,
        }

    @property
    def moves_made(self) -> int:
        return len(self.running.activity.log)

    def standing(self) -> Standing:
        hypothesis_sets = tuple(self._hypothesis_sets())
        known = hypothesis_sets if self.has_many_secrets else hypothesis_sets[0]
        return Standing(self.moves_made, known, self.running.activity, lambda: review_frame(self.review()))

    def allows(self, do: str) -> bool:
        return not self._review or do in ("close", "bits")

    def on_open(self, dialog: str) -> None:
        if dialog in self.dialogs:
            self._dialog = dialog
            self.new_turn("close")

    def on_close(self, _value: str) -> None:
        if self._dialog == "how":
            self.display.knows_how = True
        self._dialog = ""
        self._review = None
        self.new_turn()

    def on_panel(self, value: str) -> None:
        self._panel_mode = one_of("panel", value, PANEL_MODES)
        self.new_turn("panel")

    def on_review(self, _value: str) -> None:
        review = self.review()
        if review.moves:
            self._dialog = ""
            self._review = review
            self.new_turn()

    def on_bits(self, _value: str) -> None:
        self.display.shows_bits = not self.display.shows_bits

    def moved_elsewhere(self) -> None:
        self._moved("")

    def _moved(self, announcement: str) -> None:
        """Closes any dialog and begins a new turn, with this announcement."""
        self._dialog = ""
        self.announcement = announcement
        self.new_turn()


class CompanionScreen(GameScreen):
    """On a table companion, someone enters each move of a game with real cards, and its answer."""

    _picker: CardPicker

    @property
    def parts(self) -> tuple[object, ...]:
        return self, self._picker

    @property
    def presses(self) -> Presses:
        return self._picker.card_presses

    def _panel(self, seen: Hypotheses) -> RulePanel:
        """Returns a panel that leaves it to the companion to say why no rule is left."""
        panel = super()._panel(seen)
        return panel if seen.alive else replace(panel, remarks=())

    def play(self, move: Any) -> None:
        super().play(move)
        counts = ", ".join(str(len(seen)) for seen in self._hypothesis_sets())
        self._moved(found("companion-rules-left", _("Rules left: {count}."), count=counts))

    def _correct(self, move: Any) -> None:
        """Plays a move that corrects an entry, and leaves open the dialog that it was made in."""
        dialog = self._dialog
        self.play(move)
        self._dialog = dialog
        self.focus = "close" if dialog else "heading"


def swapped(cards: list[str], name: str) -> list[str]:
    """Returns the cards with the named one moved a place earlier, unless it is first or not among them."""
    if name not in cards or name == cards[0]:
        return cards
    at = cards.index(name)
    return [*cards[: at - 1], name, cards[at - 1], *cards[at + 1 :]]
