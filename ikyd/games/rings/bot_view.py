"""This module turns a Finder's view of the rings into the view that a student's code gets."""

from functools import partial

from ikyd.common.errors import one_of
from ikyd.common.translation import _, quoted
from ikyd.games.bots import PlayerMove, PlayerView
from ikyd.games.rings.board import Board
from ikyd.games.rings.moves import Advise, Place
from ikyd.games.rings.views import RingsView
from ikyd.inference.induction.rule_lookup import rule_meant
from ikyd.rules.cards import Card
from ikyd.rules.functions import PlainCard
from ikyd.rules.rule import GivenRule


def bot_view(view: RingsView, seat: int, *, may_advise: bool) -> PlayerView:
    moves = []
    if view.phase == "turn" and view.turn == seat:
        for thing in view.hand:
            moves += [_place(view.board, seat, thing, region) for region in view.board.regions]
    hand = tuple(map(PlainCard, view.hand))
    advise = partial(_advise, view) if may_advise else None
    return PlayerView(
        seat, hand, view.hand_sizes, view.hypothesis_sets, tuple(moves), advice=view.followed, _advise=advise
    )


def _advise(view: RingsView, ring: int | str, given: GivenRule | None) -> PlayerMove:
    """Returns the move that tells the computer a rule for a ring, which is given by its number or name."""
    names = [label.name for label in view.board.labels]
    numbers = {word: number for number, name in enumerate(names) for word in (str(number), name)}
    number = numbers[one_of("ring", ring, numbers)]
    name = names[number]
    if given is None:
        words = _("take back the rule for {ring}").format(ring=name)
        return PlayerMove("advice", words, Advise(number, None))
    seen = view.hypothesis_sets[number]
    rule = rule_meant(given, seen) if isinstance(given, str) else seen.deck.rule(given)
    words = _("tell the rule {rule} for {ring}").format(rule=quoted(rule.label), ring=name)
    return PlayerMove("advice", words, Advise(number, rule.text), rule=rule)


def _place(board: Board, seat: int, thing: Card, region: int) -> PlayerMove:
    """Returns the move that puts a thing in a region."""
    words = _("put {thing} {where}").format(thing=thing.name, where=board.where(region))
    rings = tuple(bool(region >> ring & 1) for ring in range(len(board.labels)))
    return PlayerMove("place", words, Place(seat, thing.name, region), (PlainCard(thing),), rings=rings)
