"""What one seat may know of a game. Screens, hints and computer players get nothing else."""

from dataclasses import dataclass
from typing import NamedTuple

from ikyd.games.match import Mover
from ikyd.games.rings.board import Board, Placement
from ikyd.games.rings.game import Ending, RingsGame, RingsPhase, RingsState, Things
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.twins import difference
from ikyd.rules.rule import Rule


class Revealed(NamedTuple):
    secret: Rule
    guess: Rule | None

    @property
    def is_right(self) -> bool:
        """Any rule that sorts the deck as the secret does is right."""
        return self.guess is not None and difference(self.secret, self.guess, None) is None


@dataclass(frozen=True)
class RingsView:
    """It lacks the size of the draw pile, which would tell how many things the secrets left out."""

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


def view_of(game: RingsGame, state: RingsState, who: Mover) -> RingsView:
    return RingsView(
        who=who,
        phase=state.phase,
        turn=state.turn,
        coop=game.coop,
        hand=() if who is None else state.knower_hand if who == "keeper" else state.hands[who],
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
    )
