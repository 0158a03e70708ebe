"""The line game's screen decides whose cards are on show, and which presses are moves."""

from collections.abc import Sequence

from ikyd.common.activity import Presses
from ikyd.common.errors import IllegalMove
from ikyd.common.feedback import NOTHING, Feedback, found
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
from ikyd.screens.games.prompts import line_prompt
from ikyd.screens.games.table import TableScreen, during
from ikyd.screens.games.undoing import undone_in_line

_MOST_ON_OFFER = 72


class LineScreen(TableScreen[LineMatch]):
    table_template = "games/line"
    dialogs = (*TableScreen.dialogs, "trade")

    def _forget_choices(self) -> None:
        # Card names in the order tapped, or the place of a rule card.
        self._chosen: list[str] = []

    @property
    def presses(self) -> Presses:
        action = "rule" if self.stage == "pick" else "card"
        return [(action, choice) for choice in self._chosen]

    def _hypothesis_sets(self) -> Sequence[Hypotheses]:
        return [self.match.state.seen]

    def _view(self) -> LineView:
        viewer = None if self._has_slipped else self._viewer
        return self.match.view(None if viewer == "keeper" else viewer)

    def names(self) -> dict[str, object]:
        view = self._view()
        stage = self.stage
        return super().names() | {
            "view": view,
            "line": line_of(view.seen),
            "chosen": [view.seen.deck.card(name) for name in self._chosen] if stage != "pick" else [],
            "picked": self._chosen,
            "prompt": line_prompt(self.match, stage, is_held=self.display.whole_class or bool(self.notice)),
            "offered": self._first_cards() if stage == "opening" else [],
            "thinking": self._thinking(),
            "can_undo": self._can_undo,
            "is_written": any(rule not in view.seen.space.rules for rule in view.offer),
            "close_calls": self.match.options.close_calls,
            "secrets": [view.secret] if view.secret else [],
            "ending": self._ending(view),
            "wrong_picks": self._wrong_picks(),
        }

    def _wrong_picks(self) -> list[Feedback]:
        """Says why each pick by a person at this device was wrong. That is private until the game ends."""
        if not self.is_over:
            return []
        match, state = self.match, self.match.state
        lines = []
        for pick in state.wrong_picks:
            picker = match.player_of(len(state.exchanges), pick.seat)
            if picker.is_person and self._device in (None, pick.seat):
                rule = state.offer[pick.place]
                lines.append(explaining.why_wrong(picker.name, rule, match.game.secret, state.seen.clues))
        return lines

    @property
    def _can_undo(self) -> bool:
        """Says whether the Keeper may undo an answer.

        They may not once a rule has been picked, since the same three would come round again with one known.
        """
        state = self.match.state
        return self._is_keeper and len(state.exchanges) > 1 and not (self.is_over or state.wrong_picks)

    def _news(self) -> Feedback:
        player_of = self.match.player_of
        view = self.match.view(None)
        if view.wrong_pickers and not self._has_slipped:
            picker = player_of(len(view.exchanges), view.wrong_pickers[-1])
            return found("line-wrong-pick", _("{who} picked a wrong rule."), who=picker.name)
        if not view.exchanges:
            return NOTHING
        last = view.exchanges[-1]
        return last.told("" if last.seat is None else player_of(len(view.exchanges) - 1, last.seat).name)

    def _ending(self, view: LineView) -> str:
        if view.winner is not None:
            return self.match.win_in_words(view.winner)
        if view.secret:
            return found("line-lost", _("That was not the secret rule."))
        return NOTHING

    def _thinking(self) -> Feedback:
        """Returns why a computer made its move, unless a person plays, whose thinking it would do."""
        match = self.match
        state = self.match.state
        if "person" in match.options.players or state.wrong_picks:
            return NOTHING
        if state.laid:
            before_verdict = state
        elif state.before_verdict and not match.options.people:
            before_verdict = state.before_verdict
        else:
            return NOTHING
        plan = match.computer_plan(before_verdict)
        return explaining.why(plan, before_verdict.seen) if plan else NOTHING

    def _hint(self) -> Hint:
        return explaining.hint(self._view())

    def _first_cards(self) -> list[Card]:
        """Returns the cards that the Keeper is offered to start the line with."""
        # On a projector, a choice of only the cards that fit would give the rule away.
        cards = self.match.game.pile if self.display.whole_class else keeper.first_cards(self.match.game)
        return sorted(cards, key=lambda card: card.index)[:_MOST_ON_OFFER]

    def _peek(self) -> dict[str, object]:
        secret = self.match.game.secret
        slip = keeper.slip(secret, self.match.state) if self._has_slipped else None
        return {"rules": [secret], "names": [], "why": why_it_says_of(secret, slip) if slip else ""}

    @during("turn", "opening", "verdict")
    def on_card(self, name: str) -> None:
        """Adds a card to a player's choice, or takes it out again. The Keeper chooses just one card."""
        view = self._view()
        if self.stage != "turn":
            offered = view.laid.cards if view.laid else self._first_cards()
            if name in map(str, offered):
                self._chosen = [name]
        elif name in map(str, view.hand):
            if name in self._chosen:
                self._chosen = [other for other in self._chosen if other != name]
            else:
                self._chosen = [*self._chosen, name]

    @during("turn")
    def on_earlier(self, name: str) -> None:
        self._chosen = swapped(self._chosen, name)
        self.announcement = ", ".join(self._chosen)

    def on_play(self, _value: str) -> None:
        self.play(Play(self._seat_to_move("turn"), tuple(self._chosen)))

    def on_trade(self, _value: str) -> None:
        self.play(Trade(self._seat_to_move("turn")))

    @during("pick")
    def on_rule(self, value: str) -> None:
        if value in map(str, range(len(self._view().offer))):
            self._chosen = [value]

    def on_pick(self, _value: str) -> None:
        self.play(Pick(self._seat_to_move("pick"), int(self._tapped(_("Tap a rule card first.")))))

    @during("opening")
    def on_start_line(self, _value: str) -> None:
        name = self._tapped(_("Tap a card first."))
        game = self.match.game
        game.check_opening(game.secret.deck.card(name))
        self.play(Open(name))

    @during("verdict")
    def on_yes(self, _value: str) -> None:
        """Accepts all the cards of a play, or the one card of a trade that the Keeper has tapped."""
        laid = self.match.state.laid
        if laid and laid.kind == "play":
            self.play(Verdict(tuple(map(str, laid.cards))))
        else:
            self.play(Verdict((self._tapped(_("Tap the card that fits first.")),)))

    @during("verdict")
    def on_no(self, _value: str) -> None:
        self.play(Verdict(()))

    def _undoing(self) -> tuple[Undo, list[Feedback]]:
        return Undo(), undone_in_line(self.match.state)

    def _seat_to_move(self, stage: str) -> int:
        """Returns the seat whose turn it is, or refuses the move if the screen is not at this stage."""
        if self.stage != stage:
            raise IllegalMove(_("The game is over.") if self.is_over else _("It is not your turn."))
        return self.match.state.turn

    def _tapped(self, refusal: str) -> str:
        """Returns the one thing that has been tapped, or refuses the move with these words."""
        if not self._chosen:
            raise IllegalMove(refusal)
        return self._chosen[0]

    def play(self, move: Move) -> None:
        super().play(move)
        state = self.match.state
        has_slipped = isinstance(move, Verdict) and bool(keeper.slip(self.match.game.secret, state))
        self._played(has_slipped=has_slipped, is_news=not (state.laid or self.is_over))
