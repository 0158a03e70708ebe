"""The moves of the Finders, the Knower and chance."""

from ikyd.common.form import Record
from ikyd.games.dealing import Shuffle


class Place(Record):
    """A Finder puts a thing in a region."""

    seat: int
    thing: str
    region: int


class Verdict(Record):
    """The Knower says where the thing that was just placed goes."""

    region: int


class GiveClue(Record):
    """The Knower places a thing from their own hand."""

    thing: str
    region: int


class Overrule(Record):
    """People move a thing that is on the board. If it is the last placed, the turn follows suit."""

    thing: str
    region: int


class Undo(Record):
    """Takes back the Knower's last verdict or clue. With `placement`, the last thing that a Finder placed."""

    placement: bool = False


class Guess(Record):
    """At the end, the Finders name the next ring's rule, or with None pass."""

    rule: str | None


Move = Place | Verdict | GiveClue | Overrule | Undo | Guess | Shuffle
