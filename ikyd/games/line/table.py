"""A line game in progress, and the moves in it that no person makes."""

from ikyd.games.dealing import Deal, Dice, cards_named, names_of, reshuffle
from ikyd.games.line import keeper, players
from ikyd.games.line.game import Game, State
from ikyd.games.line.moves import Move
from ikyd.games.line.views import View, view_of
from ikyd.games.options import Options
from ikyd.games.sitting import Sitting, Who
from ikyd.logic.errors import IllegalMove
from ikyd.logic.rules import Rule
from ikyd.logic.translation import _


class Table(Sitting[State, Move]):
    def __init__(self, options: Options, secret: Rule | Deal, dice: Dice) -> None:
        """Deals for a secret, or lays out an earlier deal."""
        if isinstance(secret, Deal):
            deck = options.rules.deck
            hands = tuple(cards_named(deck, hand) for hand in secret.hands)
            self.game = Game(
                options.rules, deck.rule(secret.secrets[0]), hands, cards_named(deck, secret.pile)
            )
        else:
            self.game = keeper.deal(options.rules, secret, len(options.players), dice("deal"))
        super().__init__(self.game, options, dice)

    @property
    def deal(self) -> Deal:
        game = self.game
        return Deal((game.secret.text,), tuple(map(names_of, game.hands)), names_of(game.pile))

    @property
    def mover(self) -> Who:
        phase = self.state.phase
        return "keeper" if phase in ("opening", "verdict") else None if phase == "over" else self.state.turn

    @property
    def winners(self) -> tuple[int, ...] | None:
        state = self.state
        return None if state.phase != "over" else () if state.winner is None else (state.winner,)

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
        return players.plan(sitter, view, self.dice("plan", len(state.exchanges)))

    def step(self) -> None:
        state, sitter = self.state, self.seats[self.state.turn].sitter
        if state.phase == "pick" and sitter != "person":
            self.play(players.pick(sitter, self.view(state.turn), self.dice("pick", len(state.wrong_picks))))
        elif plan := self.computer_plan(state):
            self.play(plan.move(state.turn))
        else:
            raise IllegalMove(_("It is a person’s turn."))

    def _due(self, state: State) -> Move | None:
        occasion = (state.phase, len(state.exchanges))
        if state.phase == "shuffle":
            return reshuffle(state.discards, self.dice(*occasion))
        if state.phase == "offer":
            return keeper.offer(self.game, state, self.dice(*occasion), close_calls=self.options.close_calls)
        if self.options.keeper == "person":
            return None
        if state.laid:
            return keeper.verdict(self.game.secret, state.laid, state.seen.last, self.dice(*occasion))
        return keeper.opening(self.game) if state.phase == "opening" else None


def random_secret(options: Options, dice: Dice) -> Rule:
    """A rule card of the chosen difficulty, under which a line can start."""
    return dice("secret").choice(keeper.playable(options.rules, options.difficulty))
