"""A line game in progress, and the moves in it that no person makes."""

from ikyd.games.dealing import Dice, reshuffle
from ikyd.games.line import keeper, players
from ikyd.games.line.game import State
from ikyd.games.line.moves import Move
from ikyd.games.line.views import View, view_of
from ikyd.games.options import Options
from ikyd.games.sitting import Sitting
from ikyd.logic.errors import IllegalMove
from ikyd.logic.rules import Rule
from ikyd.logic.translation import _


class Table(Sitting[State, Move]):
    def __init__(self, options: Options, secret: Rule, dice: Dice) -> None:
        self.game = keeper.deal(options.rules, secret, len(options.players), dice("deal"))
        super().__init__(self.game, options, dice)

    @property
    def awaits_computer(self) -> bool:
        return self.state.phase in ("turn", "pick") and not self.seats[self.state.turn].is_person

    def view(self, seat: int | None) -> View:
        return view_of(self.game, self.state, seat)

    def computer_plan(self, state: State) -> players.Plan | None:
        """What the seat whose turn it is in `state` means to play, if it is a computer."""
        sitter = self.seats[state.turn].sitter
        if sitter == "person":
            return None
        view = view_of(self.game, state, state.turn)
        return players.plan(sitter, view, self._dice("plan", len(state.exchanges)))

    def step(self) -> None:
        """Makes the move of the computer player whose turn it is."""
        state, sitter = self.state, self.seats[self.state.turn].sitter
        if state.phase == "pick" and sitter != "person":
            self.play(players.pick(sitter, self.view(state.turn), self._dice("pick", len(state.wrong_picks))))
        elif plan := self.computer_plan(state):
            self.play(plan.move(state.turn))
        else:
            raise IllegalMove(_("It is a person’s turn."))

    def _due(self, state: State) -> Move | None:
        occasion = (state.phase, len(state.exchanges))
        if state.phase == "shuffle":
            return reshuffle(state.discards, self._dice(*occasion))
        if state.phase == "offer":
            return keeper.offer(self.game, state, self._dice(*occasion), close_calls=self.options.close_calls)
        if self.options.keeper == "person":
            return None
        if state.laid:
            return keeper.verdict(self.game.secret, state.laid, state.seen.last, self._dice(*occasion))
        return keeper.opening(self.game) if state.phase == "opening" else None


def random_secret(options: Options, dice: Dice) -> Rule:
    """A rule card of the chosen difficulty, under which a line can start."""
    return dice("secret").choice(keeper.playable(options.rules, options.difficulty))
