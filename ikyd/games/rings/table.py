"""A game of rings in progress, and the moves in it that no person makes."""

from ikyd.games.dealing import Deal, Dice, cards_named, names_of, reshuffle
from ikyd.games.options import Options
from ikyd.games.rings import knower, players
from ikyd.games.rings.board import region_of
from ikyd.games.rings.game import Game, State
from ikyd.games.rings.moves import Guess, Move, Place, Verdict
from ikyd.games.rings.views import View, view_of
from ikyd.games.sitting import Sitting, Who
from ikyd.logic.errors import IllegalMove
from ikyd.logic.rules import Rule
from ikyd.logic.translation import _


class Table(Sitting[State, Move]):
    def __init__(self, options: Options, secrets: tuple[Rule, ...] | Deal, dice: Dice) -> None:
        """Deals for the secrets, or lays out an earlier deal. With no `secrets`, the Knower draws them."""
        rings, deck = knower.checked_rings(options), options.rules.deck
        if isinstance(secrets, Deal):
            self.game = Game(
                rings,
                tuple(map(deck.rule, secrets.secrets)),
                tuple(cards_named(deck, hand) for hand in secrets.hands),
                cards_named(deck, secrets.keeper_hand),
                cards_named(deck, secrets.pile),
                knower.is_coop(options),
            )
        else:
            secrets = secrets or knower.draw_secrets(rings, options.difficulty, dice("secrets"))
            self.game = knower.deal(options, secrets, dice("deal"))
        super().__init__(self.game, options, dice)

    @property
    def deal(self) -> Deal:
        game = self.game
        secrets, hands = tuple(rule.text for rule in game.secrets), tuple(map(names_of, game.hands))
        return Deal(secrets, hands, names_of(game.pile), names_of(game.knower_hand))

    @property
    def mover(self) -> Who:
        phase = self.state.phase
        return "keeper" if phase in ("clue", "verdict") else self.state.turn if phase == "turn" else None

    @property
    def winners(self) -> tuple[int, ...] | None:
        return self.state.winners if self.state.ending else None

    @property
    def awaits_computer(self) -> bool:
        match self.state.phase:
            case "clue":
                return self.options.keeper == "computer"
            case "guess":
                return "person" not in self.options.players
        return self.state.phase == "turn" and not self.seats[self.state.turn].is_person

    def view(self, who: Who) -> View:
        return view_of(self.game, self.state, who)

    def computer_plan(self, state: State) -> players.Plan | None:
        """What the Finder whose turn it is in `state` means to do, if it is a computer."""
        sitter, view = self.seats[state.turn].sitter, view_of(self.game, state, state.turn)
        chance = self.dice("plan", len(state.board.placements))
        return None if sitter == "person" else players.plan(sitter, view, chance)

    def step(self) -> None:
        state, sitter = self.state, self.seats[self.state.turn].sitter
        if not self.awaits_computer:
            raise IllegalMove(_("It is a person’s turn."))
        if state.phase == "clue":
            self.play(knower.best_clue(self.game, state))
        elif state.phase == "guess" and sitter != "person":
            ring = len(state.guesses)
            rule = players.guess(sitter, state.seens[ring], self.dice("guess", ring))
            self.play(Guess(rule.text if rule else None))
        elif plan := self.computer_plan(state):
            self.play(Place(state.turn, plan.thing.name, plan.region))

    def _due(self, state: State) -> Move | None:
        if state.phase == "shuffle":
            return reshuffle(state.discards, self.dice("shuffle"))
        if self.options.keeper == "person":
            return None
        if state.laid:
            return Verdict(region_of(state.laid.thing, self.game.secrets))
        # A later clue waits for its own step, so that the last placement can be seen first.
        is_opening = state.phase == "clue" and all(one.seat is None for one in state.board.placements)
        return knower.best_clue(self.game, state) if is_opening else None
