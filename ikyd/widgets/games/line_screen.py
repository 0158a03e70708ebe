"""The line game's screen: whose cards are on show, and which presses are moves."""

from collections.abc import Sequence

from ikyd.games.hints import Hint
from ikyd.games.line import explaining, keeper
from ikyd.games.line.moves import Move, Open, Pick, Play, Trade, Undo, Verdict
from ikyd.games.line.record import line_of
from ikyd.games.line.reviewing import review_game
from ikyd.games.line.table import Table
from ikyd.games.line.views import View
from ikyd.games.review import Review
from ikyd.logic.cards import Card
from ikyd.logic.clues import Clue
from ikyd.logic.errors import IllegalMove
from ikyd.logic.hypotheses import Hypotheses
from ikyd.logic.reasons import why_it_says_of
from ikyd.logic.translation import _
from ikyd.widgets.games.game_screen import swapped
from ikyd.widgets.games.table_screen import TableScreen

_MOST_ON_OFFER = 72


class LineScreen(TableScreen[Table]):
    template = "games/line"
    dialogs = (*TableScreen.dialogs, "trade")
    _slip: Clue | None = None

    def _forget_choices(self) -> None:
        # Card names in the order tapped, or the place of a rule card.
        self._chosen: list[str] = []

    def review(self) -> Review:
        return review_game(self.table.game, self.table.state, self.table.seats)

    def _seens(self) -> Sequence[Hypotheses]:
        return [self.table.state.seen]

    @property
    def _stage(self) -> str:
        return "slip" if self._slip else self._phase

    def _view(self) -> View:
        viewer = None if self._slip else self._viewer
        return self.table.view(None if viewer == "keeper" else viewer)

    def _names(self) -> dict[str, object]:
        table, view, stage = self.table, self._view(), self._stage
        chosen = [view.seen.deck.card(name) for name in self._chosen] if stage != "pick" else []
        return self._table_names() | {
            "view": view,
            "stage": stage,
            "line": line_of(view.seen),
            "chosen": chosen,
            "picked": self._chosen,
            "offered": self._first_cards() if stage == "opening" else [],
            "thinking": self._thinking(),
            "hint": self._hint(view),
            "can_undo": self._is_keeper and len(view.exchanges) > 1 and stage != "over",
            "close_calls": table.options.close_calls,
            "peek": self._peek() if self._peeking and self._may_peek else None,
            "secrets": [view.secret] if view.secret else [],
            "ending": self._ending(view),
        }

    def _news(self) -> str:
        seats, view = self.table.seats, self.table.view(None)
        if view.wrong_pickers and not self._slip:
            return _("{who} picked a wrong rule.").format(who=seats[view.wrong_pickers[-1]].name)
        last = view.exchanges[-1] if view.exchanges else None
        return last.told("" if last.seat is None else seats[last.seat].name) if last else ""

    def _ending(self, view: View) -> str:
        if view.winner is None:
            return _("That was not the secret rule.") if view.secret else ""
        return self.table.seats[view.winner].wins

    def _thinking(self) -> str:
        """Why a computer made its move. It would do a person's thinking, so it is said only if none plays."""
        table, state = self.table, self.table.state
        if "person" in table.options.players or state.wrong_picks:
            return ""
        asked = state if state.laid else None if table.options.people else state.before_verdict
        plan = asked and table.computer_plan(asked)
        return explaining.why(plan, asked.seen) if asked and plan else ""

    def _hint(self, view: View) -> Hint | None:
        return explaining.hint(view) if self._hint_stage else None

    def _first_cards(self) -> list[Card]:
        # On a projector, a choice of only the cards that fit would give the rule away.
        game = self.table.game
        return sorted(
            game.pile if self._look.whole_class else keeper.first_cards(game), key=lambda c: c.index
        )[:_MOST_ON_OFFER]

    def _peek(self) -> dict[str, object]:
        secret = self.table.game.secret
        return {
            "rules": [secret],
            "names": [],
            "why": why_it_says_of(secret, self._slip) if self._slip else "",
        }

    def _act(self, do: str, value: str) -> None:
        view, chosen = self._view(), self._chosen
        laid = [card.name for card in view.laid.cards] if view.laid else []
        match self._stage, do:
            case "cover", "uncover":
                self._uncover()
            case "waiting", "step" | "forward" if self.table.awaits_computer:
                self._play(None)
            case "turn", "card" if value in [card.name for card in view.hand]:
                self._chosen = (
                    [name for name in chosen if name != value] if value in chosen else [*chosen, value]
                )
            case "turn", "earlier":
                self._chosen = swapped(chosen, value)
                self._announcement = ", ".join(self._chosen)
            case "turn", "hint":
                self._hinted(explaining.hint(view))
            case "turn", "play":
                self._play(Play(view.turn, tuple(chosen)))
            case "turn", "trade":
                self._play(Trade(view.turn))
            case "pick", "rule" if value in map(str, range(len(view.offer))):
                self._chosen = [value]
            case "pick", "pick":
                self._play(Pick(view.turn, int(self._one(_("Tap a rule card first.")))))
            case "opening" | "verdict", "card" if value in (laid or [c.name for c in self._first_cards()]):
                self._chosen = [value]
            case "opening", "start-line":
                self._play(Open(self._one(_("Tap a card first."))))
            case "verdict", "yes" if view.laid and view.laid.kind == "trade":
                self._play(Verdict((self._one(_("Tap the card that fits first.")),)))
            case "verdict", "yes" | "no":
                self._play(Verdict(tuple(laid) if do == "yes" else ()))
            case "slip", "keep":
                self._slip = None
                self._new_turn()
            case _, "undo" if self._is_keeper:
                self._play(Undo())
            case _, "play" | "trade" | "pick":
                raise IllegalMove(_("The game is over.") if self.is_over else _("It is not your turn."))

    def _one(self, refusal: str) -> str:
        if not self._chosen:
            raise IllegalMove(refusal)
        return self._chosen[0]

    def _play(self, move: Move | None) -> None:
        """Makes a person's move, or with None a computer's."""
        table = self.table
        table.play(move) if move else table.step()
        self._slip = keeper.slip(table.game.secret, table.state) if isinstance(move, Verdict) else None
        self._forget_choices()
        if self._holder != "keeper":
            self._holder = None
        self._moved("" if table.state.laid or self.is_over else self._news())
