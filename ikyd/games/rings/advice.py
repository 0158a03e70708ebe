"""In co-op, people tell the computer a rule for a ring. It follows that rule while the clues allow it."""

from collections.abc import Sequence
from typing import NamedTuple

from ikyd.common.feedback import NOTHING, Feedback, found
from ikyd.common.translation import _, quoted
from ikyd.games.rings.board import Board, Placement
from ikyd.rules.rule import Rule


class ToldRule(NamedTuple):
    """This rule was told for a ring. If it is `against` a thing on the board, the computer has dropped it."""

    ring: int
    rule: Rule
    against: Placement | None

    def objection(self, board: Board) -> Feedback:
        """Says which clue the rule goes against, if it goes against any."""
        if self.against is None:
            return NOTHING
        thing = quoted(self.against.thing.name)
        ring = board.labels[self.ring].name
        if self.against.region >> self.ring & 1:
            sentence = _("{thing} is in {ring}, but that rule keeps it out.")
            return found("advice-keeps-out", sentence, thing=thing, ring=ring)
        sentence = _("{thing} is not in {ring}, but that rule lets it in.")
        return found("advice-lets-in", sentence, thing=thing, ring=ring)


def weighed(rule: Rule, ring: int, board: Board) -> ToldRule:
    """Returns a rule for a ring with the first clue that it goes against.

    As with the rule cards, a thing says nothing if it is arguable, or was overruled in that ring.
    """
    for placement in board.placements:
        is_a_clue = not placement.overruled >> ring & 1
        is_inside = bool(placement.region >> ring & 1)
        if is_a_clue and rule.fits(placement.thing) not in (None, is_inside):
            return ToldRule(ring, rule, placement)
    return ToldRule(ring, rule, None)


def told_rules(advice: Sequence[Rule | None], board: Board) -> list[ToldRule]:
    return [weighed(rule, ring, board) for ring, rule in enumerate(advice) if rule]


def followed(advice: Sequence[Rule | None], board: Board) -> tuple[Rule | None, ...]:
    """Returns the rule that the computer follows in each ring, or None where it goes by its own ideas."""
    standing = {told.ring: told.rule for told in told_rules(advice, board) if not told.against}
    return tuple(standing.get(ring) for ring in range(len(board.labels)))
