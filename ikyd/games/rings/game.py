"""These are the rules of Things in Rings: how a dealt game starts, and what each move does to it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _, quoted
from ikyd.games.dealing import Shuffle, check_shuffle
from ikyd.games.rings.advice import weighed
from ikyd.games.rings.board import Board, Placement, region_of, taught_by
from ikyd.games.rings.kinds import Ring
from ikyd.games.rings.moves import Advise, GiveClue, Guess, Move, Overrule, Place, Undo, Verdict
from ikyd.games.rings.options import check_secret
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.cards import Card
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule

RingsPhase = Literal["clue", "turn", "verdict", "shuffle", "guess", "over"]
Ending = Literal["won", "out of clues", "out of things"]
Things = tuple[Card, ...]
OPENING_CLUES = 3

# The move that is due in each phase, and the refusal of any other.
_DUE: dict[RingsPhase, tuple[type, str]] = {
    "clue": (GiveClue, _("The Knower must place a clue first.")),
    "turn": (Place, _("A Finder must place a thing first.")),
    "verdict": (Verdict, _("The Knower must answer first.")),
    "shuffle": (Shuffle, _("The discards must be shuffled first.")),
    "guess": (Guess, _("The game is over.")),
    "over": (type(None), _("The game is over.")),
}


@dataclass(frozen=True)
class RingsState:
    """The state holds all there is to know of a game. A seat gets only a view of it."""

    hands: tuple[Things, ...]
    knower_hand: Things
    # The top thing is first.
    pile: Things
    board: Board
    hypothesis_sets: tuple[Hypotheses, ...]
    clues_due: int
    # For each ring, the rule that the computer was last told, even if a clue has since gone against it.
    advice: tuple[Rule | None, ...]
    discards: Things = ()
    phase: RingsPhase = "clue"
    turn: int = 0
    # A thing that awaits its verdict. It counts as part of the hand until then.
    laid: Placement | None = None
    ending: Ending | None = None
    winners: tuple[int, ...] = ()
    guesses: tuple[Rule | None, ...] = ()
    # The state just before the last thing joined the board.
    before: RingsState | None = field(default=None, compare=False, repr=False)

    @property
    def hand(self) -> Things:
        """Returns the hand of the Finder whose turn it is."""
        return self.hands[self.turn]

    def holding(self, hand: Things) -> RingsState:
        """Returns the state in which the Finder whose turn it is holds this hand."""
        return replace(self, hands=(*self.hands[: self.turn], hand, *self.hands[self.turn + 1 :]))

    def ended(self, ending: Ending, winners: tuple[int, ...] = ()) -> RingsState:
        """Returns the state in which play has ended, and only the guessing of the rules is left."""
        return replace(self, phase="guess", ending=ending, winners=winners)


@dataclass(frozen=True)
class RingsGame:
    """This is a game as it was dealt. A ring's list of rules may lack its secret."""

    rings: tuple[Ring, ...]
    secrets: tuple[Rule, ...]
    hands: tuple[Things, ...]
    knower_hand: Things
    pile: Things
    coop: bool
    moves = Move

    @property
    def deck(self) -> Deck:
        return self.rings[0].rules.deck

    def start(self) -> RingsState:
        board = Board(tuple(ring.label for ring in self.rings))
        hypothesis_sets = tuple(ring.rules for ring in self.rings)
        clues = len(self.hands) + 1 if self.coop else OPENING_CLUES
        no_advice = (None,) * len(self.rings)
        return RingsState(self.hands, self.knower_hand, self.pile, board, hypothesis_sets, clues, no_advice)

    def apply(self, state: RingsState, move: Move) -> RingsState:
        due, refusal = _DUE[state.phase]
        # A dispute can be settled at any time until the first guess.
        settles_a_dispute = isinstance(move, Overrule | Undo) and not state.guesses
        is_timely_advice = isinstance(move, Advise) and not state.ending
        if not (isinstance(move, due) or settles_a_dispute or is_timely_advice):
            raise IllegalMove(refusal)
        match move:
            case Place(seat, name, region):
                if seat != state.turn:
                    raise IllegalMove(_("It is not your turn."))
                laid = Placement(self._held(name, state.hand), state.board.checked(region), seat, region)
                return replace(state, phase="verdict", laid=laid)
            case Verdict(region):
                return self._judged(state, region)
            case GiveClue(name, region):
                return self._clued(state, self._held(name, state.knower_hand), region)
            case Shuffle(order):
                pile = tuple(map(self.deck.card, order))
                check_shuffle(pile, state.discards)
                return self._drawn(replace(state, pile=pile, discards=()))
            # Both of these may go back to an earlier state, but what has been told since stays told.
            case Overrule(name, region):
                return replace(self._overruled(state, self.deck.card(name), region), advice=state.advice)
            case Undo(placement):
                return replace(self._undone(state, placement), advice=state.advice)
            case Advise(ring, text):
                return self._advised(state, ring, text)
            case Guess(text):
                guesses = (*state.guesses, None if text is None else self.deck.rule(text))
                phase: RingsPhase = "guess" if len(guesses) < len(self.rings) else "over"
                return replace(state, guesses=guesses, phase=phase)

    def _advised(self, state: RingsState, ring: int, text: str | None) -> RingsState:
        """Returns the state with this advice for a ring. It refuses a rule that is against a clue already."""
        if not self.coop:
            raise IllegalMove(_("Rules can be told only in co-op."))
        if ring not in range(len(self.rings)):
            raise IllegalMove(_("There is no such ring."))
        rule = None
        if text is not None:
            # A rule card has a name, which its bare text lacks.
            cards = (card for card in self.rings[ring].rules if card.text == text)
            rule = next(cards, None) or self.deck.rule(text)
            check_secret(rule)
            if objection := weighed(rule, ring, state.board).objection(state.board):
                raise IllegalMove(objection)
        return replace(state, advice=(*state.advice[:ring], rule, *state.advice[ring + 1 :]))

    def _held(self, name: str, hand: Things) -> Card:
        """Returns the thing of this name, and refuses one that is not in the hand."""
        thing = self.deck.card(name)
        if thing not in hand:
            raise IllegalMove(_("{thing} is not in your hand.").format(thing=quoted(thing.name)))
        return thing

    def _placed(self, state: RingsState, placement: Placement, region: int) -> RingsState:
        """Returns the state with a thing on the board, in the region that the Knower named.

        Where the Knower's word differs from the deck's, it stands, but is no clue in that ring.
        """
        by_the_deck = replace(placement, region=region_of(placement.thing, self.secrets))
        placement = by_the_deck.moved(state.board.checked(region))
        board = replace(state.board, placements=(*state.board.placements, placement))
        return replace(
            state,
            board=board,
            hypothesis_sets=placement.taught(state.hypothesis_sets),
            laid=None,
            before=state,
        )

    def _clued(self, state: RingsState, thing: Card, region: int) -> RingsState:
        """Returns the state after the Knower's clue. Except in co-op, the last one discards their hand."""
        kept = tuple(other for other in state.knower_hand if other != thing)
        state = self._placed(state, Placement(thing, region), region)
        state = replace(state, clues_due=state.clues_due - 1)
        if state.clues_due:
            return replace(state, knower_hand=kept, phase="clue")
        if self.coop:
            return replace(state, knower_hand=kept, phase="turn")
        return replace(state, knower_hand=(), discards=kept, phase="turn")

    def _judged(self, state: RingsState, region: int) -> RingsState:
        """Returns the state after a verdict. A Finder goes again if right, and draws if wrong."""
        laid = state.laid
        assert laid, "The verdict phase begins with a thing laid."
        hand = tuple(thing for thing in state.hand if thing != laid.thing)
        state = self._placed(state, laid, region).holding(hand)
        if region != laid.tried:
            return self._drawn(state)
        if state.hand:
            return replace(state, phase="turn")
        if not self.coop:
            return state.ended("won", (state.turn,))
        if any(state.hands):
            return self._passed(state)
        everyone = tuple(range(len(state.hands)))
        return state.ended("won", everyone)

    def _drawn(self, state: RingsState) -> RingsState:
        """Returns the state after the Finder draws a thing and the turn passes, if the pile has a thing."""
        if state.pile:
            hand = (*state.hand, state.pile[0])
            return self._passed(replace(state, pile=state.pile[1:]).holding(hand))
        if state.discards:
            return replace(state, phase="shuffle")
        return state.ended("out of things")

    def _passed(self, state: RingsState) -> RingsState:
        """Passes the turn to the next Finder who holds a thing. In co-op a clue is due after each round."""
        holders = [seat for seat, hand in enumerate(state.hands) if hand]
        later = [seat for seat in holders if seat > state.turn]
        state = replace(state, phase="turn", turn=(later or holders)[0])
        if later or not self.coop:
            return state
        if state.knower_hand:
            return replace(state, phase="clue", clues_due=1)
        return state.ended("out of clues")

    def _overruled(self, state: RingsState, thing: Card, region: int) -> RingsState:
        """Moves a thing on the board. If a Finder has only just placed it, that turn is judged again."""
        board = state.board.moved(thing, region)
        if state.before and state.before.laid and state.before.laid.thing == thing:
            return self._judged(self._with(state.before, board), region)
        return self._with(state, board)

    def _undone(self, state: RingsState, placement: bool) -> RingsState:
        """Goes back to before the last verdict or clue or, with `placement`, the last Finder's placement."""
        earlier = state.before
        while placement and earlier and not earlier.laid:
            earlier = earlier.before
        if earlier is None:
            raise IllegalMove(_("There is nothing to undo."))
        earlier = self._with(earlier, state.board)
        if placement:
            return replace(earlier, phase="turn", laid=None)
        return earlier

    def _with(self, state: RingsState, board: Board) -> RingsState:
        """Returns the state with its things where this board has them, so an undo keeps an overruling."""
        board = replace(board, placements=board.placements[: len(state.board.placements)])
        hypothesis_sets = taught_by(board.placements, [ring.rules for ring in self.rings])
        return replace(state, board=board, hypothesis_sets=hypothesis_sets)
