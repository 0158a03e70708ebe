"""These are the moves of the Finders, of the Knower and of chance."""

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
    """People move a thing on the board. If a Finder has just placed it, that turn is judged again."""

    thing: str
    region: int


class Undo(Record):
    """This takes back the Knower's last verdict or clue or, with `placement`, a Finder's last placement."""

    placement: bool = False


class Guess(Record):
    """At the end, the Finders name the next ring's rule, or with None pass."""

    rule: str | None


class Advise(Record):
    """In co-op, the Finders tell the computer a rule for a ring, or with None take their advice back."""

    ring: int
    rule: str | None


Move = Place | Verdict | GiveClue | Overrule | Undo | Guess | Shuffle | Advise
