"""What one seat may know of a game. Screens, hints and computer players get nothing else."""

from dataclasses import dataclass
from typing import NamedTuple

from ikyd.games.match import Who
from ikyd.games.rings.board import Board, Placement
from ikyd.games.rings.game import Ending, Game, Phase, State, Things
from ikyd.inference.hypotheses import Hypotheses
from ikyd.inference.twins import difference
from ikyd.rules.rule import Rule


class Revealed(NamedTuple):
    secret: Rule
    guess: Rule | None

    @property
    def is_right(self) -> bool:
        """Any rule that sorts the deck as the secret does is right."""
        return self.guess is not None and difference(self.secret, self.guess, None) is None


@dataclass(frozen=True)
class View:
    """It lacks the size of the draw pile, which would tell how many things the secrets left out."""

    who: Who
    phase: Phase
    turn: int
    coop: bool
    hand: Things
    hand_sizes: tuple[int, ...]
    clues_left: int
    clues_due: int
    board: Board
    laid: Placement | None
    seens: tuple[Hypotheses, ...]
    ending: Ending | None
    winners: tuple[int, ...]
    guessed: int
    revealed: tuple[Revealed, ...]


def view_of(game: Game, state: State, who: Who) -> View:
    return View(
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
        seens=state.seens,
        ending=state.ending,
        winners=state.winners,
        guessed=len(state.guesses),
        revealed=tuple(map(Revealed, game.secrets, state.guesses)) if state.phase == "over" else (),
    )
