"""The line game's screen: whose cards are on show, and which presses are moves."""

from collections.abc import Sequence

from ikyd.common.activity import Presses
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _
from ikyd.games.hints import Hint
from ikyd.games.line import explaining, keeper
from ikyd.games.line.match import LineMatch
from ikyd.games.line.moves import Move, Open, Pick, Play, Trade, Undo, Verdict
from ikyd.games.line.record import line_of
from ikyd.games.line.views import LineView
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.reasons import why_it_says_of
from ikyd.rules.cards import Card
from ikyd.screens.games.game import swapped
from ikyd.screens.games.table import TableScreen, during

_MOST_ON_OFFER = 72


class LineScreen(TableScreen[LineMatch]):
    table_template, dialogs = "games/line", (*TableScreen.dialogs, "trade")

    def _forget_choices(self) -> None:
        # Card names in the order tapped, or the place of a rule card.
        self._chosen: list[str] = []

    @property
    def presses(self) -> Presses:
        return [("rule" if self.stage == "pick" else "card", one) for one in self._chosen]

    def _seens(self) -> Sequence[Hypotheses]:
        return [self.match.state.seen]

    def _view(self) -> LineView:
        viewer = None if self._has_slipped else self._viewer
        return self.match.view(None if viewer == "keeper" else viewer)

    def names(self) -> dict[str, object]:
        view, stage = self._view(), self.stage
        return super().names() | {
            "view": view,
            "line": line_of(view.seen),
            "chosen": [view.seen.deck.card(name) for name in self._chosen] if stage != "pick" else [],
            "picked": self._chosen,
            "offered": self._first_cards() if stage == "opening" else [],
            "thinking": self._thinking(),
            "can_undo": self._can_undo,
            "is_written": any(rule not in view.seen.space.rules for rule in view.offer),
            "close_calls": self.match.options.close_calls,
            "secrets": [view.secret] if view.secret else [],
            "ending": self._ending(view),
        }

    @property
    def _can_undo(self) -> bool:
        """Not once a rule has been picked: the same three would come round again, with one known."""
        state = self.match.state
        return self._is_keeper and len(state.exchanges) > 1 and not (self.is_over or state.wrong_picks)

    def _news(self) -> str:
        seats, view = self.match.seats, self.match.view(None)
        if view.wrong_pickers and not self._has_slipped:
            return _("{who} picked a wrong rule.").format(who=seats[view.wrong_pickers[-1]].name)
        last = view.exchanges[-1] if view.exchanges else None
        return last.told("" if last.seat is None else seats[last.seat].name) if last else ""

    def _ending(self, view: LineView) -> str:
        if view.winner is None:
            return _("That was not the secret rule.") if view.secret else ""
        return self.match.seats[view.winner].wins

    def _thinking(self) -> str:
        """Why a computer made its move. It would do a person's thinking, so it is said only if none plays."""
        match, state = self.match, self.match.state
        if "person" in match.options.players or state.wrong_picks:
            return ""
        asked = state if state.laid else None if match.options.people else state.before_verdict
        plan = asked and match.computer_plan(asked)
        return explaining.why(plan, asked.seen) if asked and plan else ""

    def _hint(self) -> Hint:
        return explaining.hint(self._view())

    def _first_cards(self) -> list[Card]:
        # On a projector, a choice of only the cards that fit would give the rule away.
        cards = self.match.game.pile if self.display.whole_class else keeper.first_cards(self.match.game)
        return sorted(cards, key=lambda card: card.index)[:_MOST_ON_OFFER]

    def _peek(self) -> dict[str, object]:
        secret = self.match.game.secret
        slip = self._has_slipped and keeper.slip(secret, self.match.state)
        return {"rules": [secret], "names": [], "why": why_it_says_of(secret, slip) if slip else ""}

    @during("turn", "opening", "verdict")
    def on_card(self, name: str) -> None:
        view, chosen = self._view(), self._chosen
        if self.stage == "turn" and name in map(str, view.hand):
            self._chosen = [one for one in chosen if one != name] if name in chosen else [*chosen, name]
        elif self.stage != "turn" and name in map(str, view.laid.cards if view.laid else self._first_cards()):
            self._chosen = [name]

    @during("turn")
    def on_earlier(self, name: str) -> None:
        self._chosen = swapped(self._chosen, name)
        self.announcement = ", ".join(self._chosen)

    def on_play(self, _value: str) -> None:
        self.play(Play(self._seat("turn"), tuple(self._chosen)))

    def on_trade(self, _value: str) -> None:
        self.play(Trade(self._seat("turn")))

    @during("pick")
    def on_rule(self, value: str) -> None:
        if value in map(str, range(len(self._view().offer))):
            self._chosen = [value]

    def on_pick(self, _value: str) -> None:
        self.play(Pick(self._seat("pick"), int(self._one(_("Tap a rule card first.")))))

    @during("opening")
    def on_start_line(self, _value: str) -> None:
        self.play(Open(self._one(_("Tap a card first."))))

    @during("verdict")
    def on_yes(self, _value: str) -> None:
        if (laid := self.match.state.laid) and laid.kind == "play":
            self.play(Verdict(tuple(map(str, laid.cards))))
        else:
            self.play(Verdict((self._one(_("Tap the card that fits first.")),)))

    @during("verdict")
    def on_no(self, _value: str) -> None:
        self.play(Verdict(()))

    def on_undo(self, _value: str) -> None:
        if self._can_undo:
            self.play(Undo())

    def _seat(self, stage: str) -> int:
        if self.stage != stage:
            raise IllegalMove(_("The game is over.") if self.is_over else _("It is not your turn."))
        return self.match.state.turn

    def _one(self, refusal: str) -> str:
        if not self._chosen:
            raise IllegalMove(refusal)
        return self._chosen[0]

    def play(self, move: Move) -> None:
        super().play(move)
        slip = isinstance(move, Verdict) and keeper.slip(self.match.game.secret, self.match.state)
        self._played(has_slipped=bool(slip), is_news=not (self.match.state.laid or self.is_over))
