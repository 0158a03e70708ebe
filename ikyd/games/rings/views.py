"""A view holds what one seat may know of a game. Screens, hints and computer players get nothing else."""

from dataclasses import dataclass
from typing import NamedTuple

from ikyd.games.match import Mover
from ikyd.games.rings.advice import followed
from ikyd.games.rings.board import Board, Placement
from ikyd.games.rings.game import Ending, RingsGame, RingsPhase, RingsState, Things
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.twins import difference
from ikyd.rules.rule import Rule


class Revealed(NamedTuple):
    """At the end, each ring's secret is revealed beside the Finders' guess at it."""

    secret: Rule
    guess: Rule | None

    @property
    def is_right(self) -> bool:
        """Says whether the guess is right, as any rule is that sorts the deck as the secret does."""
        return self.guess is not None and difference(self.secret, self.guess, None) is None


@dataclass(frozen=True)
class RingsView:
    """The view lacks the size of the draw pile, which would tell how many things the secrets left out."""

    who: Mover
    phase: RingsPhase
    turn: int
    coop: bool
    hand: Things
    hand_sizes: tuple[int, ...]
    clues_left: int
    clues_due: int
    board: Board
    laid: Placement | None
    hypothesis_sets: tuple[Hypotheses, ...]
    ending: Ending | None
    winners: tuple[int, ...]
    guessed: int
    revealed: tuple[Revealed, ...]
    # For each ring, the rule that the computer was told and the clues still allow, or else None.
    followed: tuple[Rule | None, ...]


def _hand_of(state: RingsState, who: Mover) -> Things:
    if who is None:
        return ()
    if who == "keeper":
        return state.knower_hand
    return state.hands[who]


def view_of(game: RingsGame, state: RingsState, who: Mover) -> RingsView:
    return RingsView(
        who=who,
        phase=state.phase,
        turn=state.turn,
        coop=game.coop,
        hand=_hand_of(state, who),
        hand_sizes=tuple(map(len, state.hands)),
        clues_left=len(state.knower_hand),
        clues_due=state.clues_due,
        board=state.board,
        laid=state.laid,
        hypothesis_sets=state.hypothesis_sets,
        ending=state.ending,
        winners=state.winners,
        guessed=len(state.guesses),
        revealed=tuple(map(Revealed, game.secrets, state.guesses)) if state.phase == "over" else (),
        followed=followed(state.advice, state.board),
    )
