"""The table companion: a record of a game with real rings, kept by someone who doesn't know the secrets."""

from dataclasses import dataclass, replace

from ikyd.common.errors import IllegalMove
from ikyd.common.form import Record
from ikyd.common.translation import _, quoted
from ikyd.games.rings.board import Board, Placement, taught_by
from ikyd.games.rings.kinds import Ring
from ikyd.games.rings.moves import Overrule
from ikyd.games.suspects import Suspect, ranked_suspects
from ikyd.inference.hypotheses import Hypotheses


class Enter(Record):
    """Records where a thing ended up."""

    thing: str
    region: int


class Strike(Record):
    """Takes a thing off the board."""

    thing: str


Move = Enter | Strike | Overrule


@dataclass(frozen=True)
class Notes:
    board: Board
    seens: tuple[Hypotheses, ...]


@dataclass(frozen=True)
class Companion:
    rings: tuple[Ring, ...]
    moves = Move

    def start(self) -> Notes:
        return self._notes(Board(tuple(ring.label for ring in self.rings)))

    def apply(self, state: Notes, move: Move) -> Notes:
        board, thing = state.board, self.rings[0].rules.deck.card(move.thing)
        placed = board.placements
        if isinstance(move, Overrule):
            return self._notes(board.moved(thing, move.region))
        if isinstance(move, Strike):
            at = board.place_of(thing)
            return self._notes(replace(board, placements=placed[:at] + placed[at + 1 :]))
        if any(one.thing == thing for one in placed):
            raise IllegalMove(_("{thing} is on the board already.").format(thing=quoted(thing.name)))
        return self._notes(replace(board, placements=(*placed, Placement(thing, board.checked(move.region)))))

    def suspects(self, state: Notes, ring: int) -> list[Suspect]:
        """When a ring has no rule left, each entry that could be the one mistake."""
        if state.seens[ring].alive:
            return []
        placed, start = state.board.placements, self.start().seens
        saved = [
            (at, one.thing.name, taught_by(placed[:at] + placed[at + 1 :], start)[ring].alive)
            for at, one in enumerate(placed)
        ]
        return ranked_suspects(start[ring], saved)

    def _notes(self, board: Board) -> Notes:
        return Notes(board, taught_by(board.placements, [ring.rules for ring in self.rings]))
