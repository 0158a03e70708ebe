"""These helpers deal games of rings with the things laid just where a test wants them."""

from dataclasses import replace

import ikyd
from ikyd.common.activity import Activity
from ikyd.common.chance import Dice
from ikyd.games.rings.board import region_of
from ikyd.games.rings.game import RingsGame
from ikyd.games.rings.kinds import Ring, rings_of
from ikyd.games.rings.match import RingsMatch
from ikyd.games.rings.moves import GiveClue, Place, Verdict
from ikyd.games.rings.options import RingsOptions
from ikyd.games.rings.views import view_of

DECK = ikyd.load_deck("things")
RULES = ikyd.hypotheses(DECK)
KINDS = ("attribute", "word", "context")
ALIVE, DOUBLE = "alive", "doubles(name) >= 1"
# Under those two secrets: key is outside, cat is alive, bell has a double letter, and bee is in both.
OUTSIDE, FIRST, SECOND, BOTH = range(4)

LISTS = (ikyd.hypotheses(DECK, [ALIVE, "legs"]), ikyd.hypotheses(DECK, [DOUBLE, "name starts with b"]))


def things(names):
    return tuple(map(DECK.card, names.split()))


def names(held):
    return " ".join(thing.name for thing in held)


def dealt(finders=2, rings=KINDS[:2], secrets=(), seed=0, kind="person", rules=RULES, **options):
    chosen = RingsOptions(rules, (kind,) * finders, rings=rings, **options)
    return RingsMatch(chosen, tuple(map(rules.deck.rule, secrets)), Dice(seed))


def team(*players, rings=KINDS[:2], secrets=(), seed=0):
    options = RingsOptions(RULES, players, rings=rings, coop=True)
    return RingsMatch(options, tuple(map(DECK.rule, secrets)), Dice(seed))


class Rigged:
    """This game has chosen hands, a chosen pile and its opening clues placed. The Knower answers truly."""

    def __init__(self, *hands, knower="van fox boot jar pen", pile="", coop=False, secrets=(ALIVE, DOUBLE)):
        rings, rules = rings_of(RULES, KINDS[: len(secrets)]), tuple(map(DECK.rule, secrets))
        self.game = RingsGame(rings, rules, tuple(map(things, hands)), things(knower), things(pile), coop)
        self.activity = Activity.replay(self.game)
        while self.state.phase == "clue":
            self.clue()

    @property
    def state(self):
        return self.activity.state

    def hand(self, seat=0):
        return names(self.state.hands[seat])

    def view(self, who=0):
        return view_of(self.game, self.state, who)

    def where(self, name):
        return self.state.board.placements[self.state.board.place_of(DECK.card(name))].region

    def clues(self, ring):
        return {clue.cards[0].name: clue.fits for clue in self.state.hypothesis_sets[ring].clues}

    def make(self, *moves):
        for move in moves:
            self.activity = self.activity.play(move)
        return self

    def clue(self):
        thing = self.state.knower_hand[0]
        return self.make(GiveClue(thing.name, region_of(thing, self.game.secrets)))

    def place(self, name, region):
        return self.make(
            Place(self.state.turn, name, region), Verdict(region_of(DECK.card(name), self.game.secrets))
        )


def with_short_lists(*hands, **options):
    """The opening clues leave both rules of each ring."""
    table = Rigged(*hands, knower="van fox jar", **options)
    rings = tuple(Ring(ring.label, rules) for ring, rules in zip(table.game.rings, LISTS, strict=True))
    table.game = replace(table.game, rings=rings)
    table.activity = Activity.replay(table.game, table.activity.log)
    return table
