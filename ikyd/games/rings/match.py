"""A game of rings in progress, and the moves in it that no person makes."""

from ikyd.common.chance import Dice
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _
from ikyd.games.bots import PlayerView
from ikyd.games.choices import PlayerChoice
from ikyd.games.dealing import SMALLEST_HAND, Deal, names_of, reshuffle
from ikyd.games.learners import Thoughts, thoughts
from ikyd.games.match import Match, Mover, Secrets
from ikyd.games.review import Review
from ikyd.games.rings import knower, players
from ikyd.games.rings.board import region_of
from ikyd.games.rings.bot_view import bot_view
from ikyd.games.rings.explaining import beliefs_in_words
from ikyd.games.rings.game import RingsGame, RingsState
from ikyd.games.rings.moves import Guess, Move, Overrule, Place, Verdict
from ikyd.games.rings.options import RingsOptions
from ikyd.games.rings.reviewing import review_game
from ikyd.games.rings.views import RingsView, view_of

_LATEST_TO_OVERRULE = 6


class RingsMatch(Match[RingsState, Move]):
    def __init__(self, options: RingsOptions, secrets: Secrets, dice: Dice) -> None:
        rings, deck = options.checked_rings(), options.rules.deck
        if isinstance(secrets, Deal):
            rules, (hands, pile, kept) = tuple(map(deck.rule, secrets.secrets)), secrets.cards(deck)
            self.game = RingsGame(rings, rules, hands, kept, pile, options.is_coop)
        else:
            secrets = secrets or knower.draw_secrets(
                rings, options.difficulty, dice("secrets"), options.hands * SMALLEST_HAND
            )
            self.game = knower.deal(options, secrets, dice("deal"))
        super().__init__(self.game, options, dice)

    @property
    def deal(self) -> Deal:
        game = self.game
        secrets, hands = tuple(rule.text for rule in game.secrets), tuple(map(names_of, game.hands))
        return Deal(secrets, hands, names_of(game.pile), names_of(game.knower_hand))

    @property
    def mover(self) -> Mover:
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

    def view(self, who: Mover) -> RingsView:
        return view_of(self.game, self.state, who)

    def player_view(self, seat: int) -> PlayerView:
        return bot_view(self.view(seat), seat)

    def computer_plan(self, state: RingsState) -> players.RingsPlan | None:
        """What the Finder whose turn it is in `state` means to do, if it is a computer."""
        kind, view = self.seats[state.turn].kind, view_of(self.game, state, state.turn)
        chance = self.dice("plan", len(state.board.placements))
        if kind == "person" or state.turn in self.options.bots:
            return None
        return players.plan(kind, view, chance, self._thoughts(state, state.turn))

    def _thoughts(self, state: RingsState, seat: int) -> tuple[Thoughts, ...]:
        mind, rings = players.MINDS.get(self.seats[seat].kind), enumerate(state.hypothesis_sets)
        return tuple(thoughts(mind, seen, self.dice("mind", seat, ring)) for ring, seen in rings if mind)

    def belief(self, seat: int) -> str:
        return beliefs_in_words(self._thoughts(self.state, seat), self.state.board)

    def _built_in_move(self) -> Move:
        state, kind = self.state, self.seats[self.state.turn].kind
        if state.phase == "clue" and self.awaits_computer:
            return knower.best_clue(self.game, state)
        if state.phase == "guess" and self.awaits_computer and kind != "person":
            ring = len(state.guesses)
            rule = players.guess(kind, state.hypothesis_sets[ring], self.dice("guess", ring))
            rule = ideas[ring].guess if (ideas := self._thoughts(state, state.turn)) else rule
            return Guess(rule.text if rule else None)
        if self.awaits_computer and (plan := self.computer_plan(state)):
            return Place(state.turn, plan.thing.name, plan.region)
        raise IllegalMove(_("It is a person’s turn."))

    def finish(self) -> None:
        while self.state.phase == "guess":
            self.play(Guess(None))

    def _choice(self, state: RingsState, move: Move) -> PlayerChoice | None:
        """A placement is no test: it pays to place the thing that one is surest of."""
        if isinstance(move, Guess) and move.rule:
            return PlayerChoice(
                None, state.hypothesis_sets[len(state.guesses)], self.game.deck.rule(move.rule)
            )
        return None

    def review(self) -> Review:
        return review_game(self.game, self.state, self.seats)

    def rulings(self) -> dict[str, dict[str, tuple[str, Move]]]:
        board, text = self.state.board, _("“{thing}” goes {where}")
        return {
            one.thing.name: {
                f"{at}:{region}": (
                    text.format(thing=one.thing, where=board.where(region)),
                    Overrule(one.thing.name, region),
                )
                for region in board.regions
                if region != one.region
            }
            for at, one in [*enumerate(board.placements)][::-1][:_LATEST_TO_OVERRULE]
            if not self.state.guesses
        }

    def _due(self, state: RingsState) -> Move | None:
        if state.phase == "shuffle":
            return reshuffle(state.discards, self.dice("shuffle"))
        if self.options.keeper == "person":
            return None
        if state.laid:
            return Verdict(region_of(state.laid.thing, self.game.secrets))
        # A later clue waits for its own step, so that the last placement can be seen first.
        is_opening = state.phase == "clue" and all(one.seat is None for one in state.board.placements)
        return knower.best_clue(self.game, state) if is_opening else None
