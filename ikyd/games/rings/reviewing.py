"""This module puts a game of rings through the shared review."""

from collections.abc import Callable, Sequence
from math import isclose

from ikyd.common.translation import _
from ikyd.games.bits import card_bits
from ikyd.games.review import Review, Reviewer
from ikyd.games.rings.board import Board, Placement
from ikyd.games.rings.game import RingsGame, RingsState
from ikyd.games.rings.kinds import Ring
from ikyd.games.rings.players import chance_inside, sureness
from ikyd.games.seats import Player
from ikyd.inference.induction.advice import split
from ikyd.inference.induction.hypotheses import Hypotheses


def review_game(game: RingsGame, state: RingsState, player_of: Callable[[int, int], Player]) -> Review:
    """Returns a game's review. `player_of` takes a move's place and its seat, and says who made it."""
    reviewer = Reviewer([ring.rules for ring in game.rings], game.secrets, _names(state.board))
    # This gathers the state before each placement, from the last to the first.
    befores: list[RingsState] = []
    earlier = state.before
    while earlier:
        befores.append(earlier)
        earlier = earlier.before
    last_turns = {placement.seat: turn for turn, placement in enumerate(state.board.placements)}
    for turn, (placement, before) in enumerate(zip(state.board.placements, reversed(befores), strict=True)):
        seat = None if placement.seat is None else player_of(turn, placement.seat)
        expected = None
        if seat and not placement.overruled:
            # A thing tells the same wherever it is tried, so only the choice of thing is a test.
            expected = card_bits(reviewer.distinct_sets, placement.thing)
        told = state.board.told(placement, seat.name if seat else _("Knower"))
        kind = "thing" if seat else "clue"
        taught = placement.taught(reviewer.hypothesis_sets)
        is_last = seat is not None and turn == last_turns[seat.number] and not state.hands[seat.number]
        reviewer.add(
            taught,
            seat,
            kind,
            (placement.thing,),
            placement.went_well,
            told,
            expected,
            before.hand,
            was_safe=_was_safe(placement, reviewer.hypothesis_sets),
            is_last=is_last,
            is_sound=_is_likeliest(placement, before),
        )
    return reviewer.review()


def _names(board: Board) -> list[str]:
    return [label.name for label in board.labels]


def _is_likeliest(placement: Placement, before: RingsState) -> bool:
    """Says whether no placement from the hand was likelier to be right, which is how a hint chooses."""
    if placement.tried is None:
        return False
    chance = 1.0
    for ring, seen in enumerate(before.hypothesis_sets):
        inside = chance_inside(seen, placement.thing)
        chance *= inside if placement.tried >> ring & 1 else 1 - inside
    return isclose(chance, max(sureness(before.hypothesis_sets, thing) for thing in before.hand))


def _was_safe(placement: Placement, hypothesis_sets: Sequence[Hypotheses]) -> bool:
    """Says whether every rule of every ring put a thing where its Finder tried it."""
    if placement.tried is None:
        return False
    for ring, seen in enumerate(hypothesis_sets):
        votes = split(seen, placement.thing)
        backers = votes.yes if placement.tried >> ring & 1 else votes.no
        if backers != seen.alive:
            return False
    return True


def review_entries(rings: Sequence[Ring], board: Board) -> Review:
    """Returns the review of a game with real rings. The hands are not known, so no move has a skill."""
    reviewer = Reviewer([ring.rules for ring in rings], rings=_names(board))
    for placement in board.placements:
        expected = None if placement.overruled else card_bits(reviewer.distinct_sets, placement.thing)
        told = board.told(placement, "")
        taught = placement.taught(reviewer.hypothesis_sets)
        reviewer.add(taught, None, "thing", (placement.thing,), went_well=True, told=told, expected=expected)
    return reviewer.review()
