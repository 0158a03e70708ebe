"""These checks hold what a table says of a move, an ending, advice or an Undo against the game's log."""

import re
from dataclasses import dataclass

from ikyd.games.line.match import LineMatch
from ikyd.games.line.moves import Undo as LineUndo
from ikyd.games.rings.moves import Advise, Place, Undo
from tests.findings.checks import Checks
from tests.findings.games.by_hand import in_quotes, label, quoted_in
from tests.games.rings.tables import DECK, RULES

checks = Checks()


@dataclass
class Moment:
    """A moment is a screen after a press, with the state before that press."""

    screen: object
    before: object
    value: str = ""

    @property
    def match(self):
        return self.screen.running

    @property
    def state(self):
        return self.match.state

    @property
    def placement(self):
        return self.state.board.placements[-1]

    @property
    def placer(self):
        """Returns the name of whoever made the latest placement, by the log."""
        log = enumerate(self.match.activity.log)
        thing = self.placement.thing.name
        number, move = [pair for pair in log if isinstance(pair[1], Place) and pair[1].thing == thing][-1]
        return "The computer" if number in self.match.unattended else self.match.seats[move.seat].name

    def ring(self, name):
        return [one.name for one in self.state.board.labels].index(name)

    def region(self, words):
        """Reads a place from its words, as a child would."""
        names = [one.name for one in self.state.board.labels]
        whole = {"inside the ring": 1, "in both rings": 2, "in all three rings": 3}
        if words in whole:
            return 2 ** whole[words] - 1 if whole[words] == len(names) else None
        return sum(2**ring for ring, name in enumerate(names) if name in words)

    def told(self, ring):
        """Returns the rule that the log last tells for the ring of this name."""
        moves = [one for one in self.match.activity.log if isinstance(one, Advise)]
        text = [None, *(one.rule for one in moves if one.ring == self.ring(ring))][-1]
        return text and rule_of(text)

    def clashes(self, rule, ring):
        """Returns whether each thing that goes against a rule is inside the ring of this number."""
        clashes = {}
        for one in self.state.board.placements:
            is_inside = bool(one.region & 2**ring)
            is_by_the_deck = self.match.game.secrets[ring].fits(one.thing) is is_inside
            if is_by_the_deck and rule.fits(one.thing) is (not is_inside):
                clashes[in_quotes(one.thing)] = is_inside
        return clashes

    def is_listener(self, who):
        seats = [one for one in self.match.seats if not one.is_person and self.state.hands[one.number]]
        return self.match.game.coop and seats and who in ("The computer", *(one.name for one in seats))

    @property
    def undone(self):
        """Returns the states on each side of an Undo that was just made, or that is being asked about."""
        if not self.screen.confirm:
            return self.before, self.state
        if isinstance(self.match, LineMatch):
            return self.state, self.match.activity.play(LineUndo()).state
        return self.state, self.match.activity.play(Undo(self.match.options.keeper != "person")).state


def is_called(rule, words):
    """Says whether some words name a rule. They quote it whole, unless it is a long one with no card."""
    return words == label(rule) or (words == "your rule" and not rule.title)


def rule_of(text):
    return next((rule for rule in RULES if rule.text == text), None) or DECK.rule(text)


@checks.of("rings-clue", "rings-entry")
def _(now, thing, where):
    one = now.placement
    return (one.seat, in_quotes(one.thing), one.region) == (None, thing, now.region(where))


@checks.of("rings-right")
def _(now, who, thing, where):
    one = now.placement
    is_theirs = (now.placer, in_quotes(one.thing)) == (who, thing)
    return is_theirs and one.tried == one.region == now.region(where)


@checks.of("rings-missed")
def _(now, who, thing, tried, where):
    one = now.placement
    is_theirs = (now.placer, in_quotes(one.thing)) == (who, thing)
    return is_theirs and now.region(tried) == one.tried != one.region == now.region(where)


@checks.of("rings-overruled")
def _(now, thing):
    one = now.placement
    by_the_deck = sum(2**ring for ring, rule in enumerate(now.match.game.secrets) if rule.fits(one.thing))
    return in_quotes(one.thing) == thing and one.region != by_the_deck


@checks.of("rings-opened")
def _(now, count):
    return count > 1 and [one.seat for one in now.state.board.placements] == [None] * count


@checks.of("rings-moved")
def _(now):
    same = [(state.hands, state.turn) for state in (now.before, now.state)]
    return same[0] == same[1] and now.before.board != now.state.board


@checks.of("rings-everyone-wins")
def _(now):
    return now.match.game.coop and not any(now.state.hands)


@checks.of("rings-no-clues")
def _(now):
    return now.match.game.coop and any(now.state.hands) and not now.state.knower_hand


@checks.of("rings-no-things")
def _(now):
    return not (now.state.pile or now.state.discards or now.state.winners)


def winner(now):
    """Returns the one seat with no things, and whether a person made each of its moves."""
    (seat,) = [seat for seat in now.match.seats if not now.state.hands[seat.number]]
    log = enumerate(now.match.activity.log)
    numbers = [number for number, move in log if getattr(move, "seat", None) == seat.number]
    return seat, [number not in now.match.unattended for number in numbers]


@checks.of("win-you")
def _(now):
    seat, in_person = winner(now)
    return seat.is_person and now.match.options.people == 1 and all(in_person)


@checks.of("win-player")
def _(now, who):
    seat, in_person = winner(now)
    return seat.name == who and in_person[-1] and in_person.count(True) >= in_person.count(False)


@checks.of("win-with-computer")
def _(now, who):
    seat, in_person = winner(now)
    return seat.name == who and in_person[-1] and not all(in_person)


@checks.of("win-computer")
def _(now):
    return not winner(now)[1][-1]


@checks.of("advice-invited")
def _(now, who):
    return now.is_listener(who) and now.screen.names()["advice"].is_open


@checks.of("advice-none")
def _(now, who, ring):
    return now.is_listener(who) and now.told(ring) is None


@checks.of("advice-followed")
def _(now, who, rule, ring):
    told, number = now.told(ring), now.ring(ring)
    if now.state.phase == "turn" and now.match.awaits_computer:
        move = now.match.computer_move()
        if told.fits(move.thing) not in (None, bool(move.region & 2**number)):
            return False
    return now.is_listener(who) and is_called(told, rule) and not now.clashes(told, number)


@checks.of("advice-dropped")
def _(now, who, rule, ring):
    told = now.told(ring)
    return now.is_listener(who) and is_called(told, rule) and now.clashes(told, now.ring(ring))


@checks.of("advice-dropped-several")
def _(now, who, rings, thing):
    names = re.split(", | and ", rings)
    are_wrong = [thing in now.clashes(now.told(name), now.ring(name)) for name in names]
    return now.is_listener(who) and len(names) > 1 and all(are_wrong)


@checks.of("advice-refused")
def _(now, rule):
    tried = rule_of(now.value)
    return is_called(tried, rule) and now.before.advice == now.state.advice


def objected_to(now, ring):
    """Returns the rule that "that rule" means: the one that was just tried, or else the one that was told."""
    return rule_of(now.value) if now.value else now.told(ring)


@checks.of("advice-keeps-out")
def _(now, thing, ring):
    return now.clashes(objected_to(now, ring), now.ring(ring))[thing] is True


@checks.of("advice-lets-in")
def _(now, thing, ring):
    return now.clashes(objected_to(now, ring), now.ring(ring))[thing] is False


def deeds(state):
    """Returns each move and each answer that stands in a state of either game, as its kind and its cards."""
    found = []
    for one in (*getattr(state, "exchanges", ()), *getattr(getattr(state, "board", 0), "placements", ())):
        kind, cards = deed(one)
        found += [(kind, cards)] if one.seat is None else [(kind, cards), (f"{kind} answer", cards)]
    return [*found, deed(state.laid)] if state.laid else found


def deed(one):
    cards = [in_quotes(card) for card in getattr(one, "cards", None) or [one.thing]]
    if one.seat is None:
        return "clue", cards
    return "trade" if getattr(one, "kind", "") == "trade" else "move", cards


def gone(now):
    """Returns what an Undo takes back. An answer that goes with its own move is not a second thing."""
    before, after = map(deeds, now.undone)
    assert before[: len(after)] == after
    lost = before[len(after) :]
    return [(kind, cards) for place, (kind, cards) in enumerate(lost) if not (place and "answer" in kind)]


checks.of("undo-move")(lambda now, cards: ("move", quoted_in(cards)) in gone(now))
checks.of("undo-answer")(lambda now, cards: ("move answer", quoted_in(cards)) in gone(now))
checks.of("undo-run")(lambda now, count: ("move", count) in [(kind, len(cards)) for kind, cards in gone(now)])
checks.of("undo-run-answer")(
    lambda now, count: ("move answer", count) in [(kind, len(cards)) for kind, cards in gone(now)]
)
checks.of("undo-all")(lambda now: len(gone(now)) > 1)
checks.of("undo-clue")(lambda now, thing: ("clue", [thing]) in gone(now))
checks.of("undo-trade")(lambda now: "trade" in dict(gone(now)))
checks.of("undo-trade-answer")(lambda now: "trade answer" in dict(gone(now)))


@checks.of("rings-entering")
def _(now, thing):
    """The value is the name that was last typed or tapped."""
    return thing == in_quotes(now.value) and thing not in on_the_board(now)


@checks.of("rings-entered-already")
def _(now, thing):
    return thing == in_quotes(now.value) and thing in on_the_board(now)


def on_the_board(now):
    return [in_quotes(one.thing) for one in now.state.board.placements]


def followed_in(now, state):
    then = Moment(Stopped(now.match.game, state), state)
    return {ring for ring, rule in enumerate(state.advice) if rule and not then.clashes(rule, ring)}


@dataclass
class Stopped:
    """This stands in for a screen and its match, at an earlier state."""

    game: object
    state: object

    @property
    def running(self):
        return self
