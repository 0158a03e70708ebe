"""The moves of the Finders, the Knower and chance. They hold plain data, so that a log can be stored."""

from dataclasses import dataclass

from ikyd.games.dealing import Shuffle


@dataclass(frozen=True)
class Place:
    """A Finder puts a thing in a region."""

    seat: int
    thing: str
    region: int


@dataclass(frozen=True)
class Verdict:
    """The Knower says where the thing that was just placed goes."""

    region: int


@dataclass(frozen=True)
class GiveClue:
    """The Knower places a thing from their own hand."""

    thing: str
    region: int


@dataclass(frozen=True)
class Overrule:
    """People move a thing that is on the board. If it is the last placed, the turn follows suit."""

    thing: str
    region: int


@dataclass(frozen=True)
class Undo:
    """Takes back the Knower's last verdict or clue. With `placement`, the last thing that a Finder placed."""

    placement: bool = False


@dataclass(frozen=True)
class Guess:
    """At the end, the Finders name the next ring's rule, or with None pass."""

    rule: str | None


Move = Place | Verdict | GiveClue | Overrule | Undo | Guess | Shuffle
