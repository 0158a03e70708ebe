"""A rings match is a game in progress. It makes the moves that no person makes."""

from dataclasses import replace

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
from ikyd.games.rings.advice import followed
from ikyd.games.rings.board import region_of
from ikyd.games.rings.bot_view import bot_view
from ikyd.games.rings.explaining import beliefs_in_words
from ikyd.games.rings.game import RingsGame, RingsState
from ikyd.games.rings.moves import Advise, Guess, Move, Overrule, Place, Verdict
from ikyd.games.rings.options import RingsOptions
from ikyd.games.rings.reviewing import review_game
from ikyd.games.rings.views import RingsView, view_of
from ikyd.games.seats import Player, Strength

_LATEST_TO_OVERRULE = 6


class RingsMatch(Match[RingsState, Move]):
    def __init__(self, options: RingsOptions, secrets: Secrets, dice: Dice) -> None:
        rings = options.checked_rings()
        deck = options.rules.deck
        if isinstance(secrets, Deal):
            rules = tuple(map(deck.rule, secrets.secrets))
            hands, pile, knower_hand = secrets.cards(deck)
            self.game = RingsGame(rings, rules, hands, knower_hand, pile, options.is_coop)
        else:
            if not secrets:
                things_needed = options.hands * SMALLEST_HAND
                secrets = knower.draw_secrets(rings, options.difficulty, dice("secrets"), things_needed)
            self.game = knower.deal(options, secrets, dice("deal"))
        super().__init__(self.game, options, dice)

    @property
    def deal(self) -> Deal:
        game = self.game
        secrets = tuple(rule.text for rule in game.secrets)
        hands = tuple(map(names_of, game.hands))
        return Deal(secrets, hands, names_of(game.pile), names_of(game.knower_hand))

    @property
    def mover(self) -> Mover:
        if self.state.phase in ("clue", "verdict"):
            return "keeper"
        if self.state.phase == "turn":
            return self.state.turn
        return None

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

    @property
    def takes_advice(self) -> bool:
        """Says whether this game has a person and one of our computer players on the same team."""
        return self.game.coop and "person" in self.options.players and bool(self._computers)

    @property
    def _computers(self) -> list[Player]:
        return [seat for seat in self.seats if not (seat.is_person or seat.is_bot)]

    @property
    def listeners(self) -> list[Player]:
        """Returns the computer players to whom a rule can be told now. They have things left to place."""
        if not self.takes_advice or self.state.ending:
            return []
        return [seat for seat in self._computers if self.state.hands[seat.number]]

    @property
    def awaits_advice(self) -> bool:
        state = self.state
        if state.phase != "turn" or self.seats[state.turn] not in self.listeners:
            return False
        last = state.board.placements[-1]
        is_going_again = last.seat == state.turn and last.went_well
        return not is_going_again

    def is_advice(self, move: object) -> bool:
        return isinstance(move, Advise)

    def view(self, who: Mover) -> RingsView:
        return view_of(self.game, self.state, who)

    def player_view(self, seat: int) -> PlayerView:
        return bot_view(self.view(seat), seat, may_advise=self.seats[seat].is_person and bool(self.listeners))

    def computer_plan(self, state: RingsState) -> players.RingsPlan | None:
        """Returns the plan of the Finder whose turn it is in `state`, or None for a person or a bot."""
        kind = self.seats[state.turn].kind
        if kind == "person" or state.turn in self.options.bots:
            return None
        view = view_of(self.game, state, state.turn)
        chance = self.dice("plan", len(state.board.placements))
        return players.plan(kind, view, chance, self._thoughts(state, state.turn))

    def _thoughts(self, state: RingsState, seat: int) -> tuple[Thoughts, ...]:
        """Returns what the Finder in a seat thinks of each ring, or nothing if it is not a learner."""
        mind = players.MINDS.get(self.seats[seat].kind)
        if mind is None:
            return ()
        by_ring = []
        for ring, told in enumerate(followed(state.advice, state.board)):
            own = thoughts(mind, state.hypothesis_sets[ring], self.dice("mind", seat, ring))
            by_ring.append(replace(own, rules=(told,)) if told else own)
        return tuple(by_ring)

    def belief(self, seat: int) -> str:
        return beliefs_in_words(self._thoughts(self.state, seat), self.state.board)

    def _built_in_move(self) -> Move:
        state = self.state
        kind = self.seats[state.turn].kind
        if self.awaits_computer:
            if state.phase == "clue":
                return knower.best_clue(self.game, state)
            if state.phase == "guess" and kind != "person":
                return self._guess(state, kind)
            if plan := self.computer_plan(state):
                return Place(state.turn, plan.thing.name, plan.region)
        raise IllegalMove(_("It is a person’s turn."))

    def _guess(self, state: RingsState, strength: Strength) -> Guess:
        """Returns a computer's guess at the next ring's rule. A learner names its first idea."""
        ring = len(state.guesses)
        ideas = self._thoughts(state, state.turn)
        if ideas:
            rule = ideas[ring].guess
        else:
            rule = players.guess(strength, state.hypothesis_sets[ring], self.dice("guess", ring))
        return Guess(rule.text if rule else None)

    def finish(self) -> None:
        while self.state.phase == "guess":
            self.play(Guess(None))

    def _turns_in(self, state: RingsState) -> int:
        return len(state.board.placements)

    def _choice(self, state: RingsState, move: Move) -> PlayerChoice | None:
        """Counts only a guess. A placement is no test, since it pays to place one's surest thing."""
        if isinstance(move, Guess) and move.rule:
            seen = state.hypothesis_sets[len(state.guesses)]
            return PlayerChoice(None, seen, self.game.deck.rule(move.rule))
        return None

    def review(self) -> Review:
        return review_game(self.game, self.state, self.player_of)

    def rulings(self) -> dict[str, dict[str, tuple[str, Move]]]:
        """Offers every other region for each of the latest things, until the guessing begins."""
        if self.state.guesses:
            return {}
        board = self.state.board
        latest = list(enumerate(board.placements))[-_LATEST_TO_OVERRULE:]
        rulings: dict[str, dict[str, tuple[str, Move]]] = {}
        for place, placement in reversed(latest):
            thing = placement.thing
            rulings[thing.name] = {}
            for region in board.regions:
                if region != placement.region:
                    words = _("“{thing}” goes {where}").format(thing=thing, where=board.where(region))
                    rulings[thing.name][f"{place}:{region}"] = (words, Overrule(thing.name, region))
        return rulings

    def _due(self, state: RingsState) -> Move | None:
        if state.phase == "shuffle":
            return reshuffle(state.discards, self.dice("shuffle"))
        if self.options.keeper == "person":
            return None
        if state.laid:
            return Verdict(region_of(state.laid.thing, self.game.secrets))
        # A later clue waits for its own step, so that the last placement can be seen first.
        if state.phase == "clue" and all(placement.seat is None for placement in state.board.placements):
            return knower.best_clue(self.game, state)
        return None
