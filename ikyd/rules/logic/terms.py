"""These are the sentences of all, some and none, and the kinds of thing and small worlds they speak of."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple


@dataclass(frozen=True, repr=False)
class Term:
    """A term is what one ring holds. Its spellings, such as "mouse" and "mice", are equal."""

    # What all its spellings have in common. It is never shown.
    key: str
    # What a ring is labeled: "cats", "mortal", "things that fly" or "M".
    name: str = field(compare=False)
    # What several are called, and one if it is a noun: "cats" and "a cat".
    many: str = field(compare=False)
    one: str = field(compare=False)
    # What is said of a thing that is in it, and of one that is not: "is a cat" and "is not a cat".
    yes: str = field(compare=False)
    no: str = field(compare=False)
    # The letter that stands for it, if any does.
    letter: str = field(default="", compare=False)
    # Whether its argument is about people, and so is worded with "someone" and "who".
    is_of_people: bool = field(default=False, compare=False)

    def __repr__(self) -> str:
        return self.name


class Side(NamedTuple):
    """This is the inside of a term, or else its outside, as in "non-P"."""

    term: Term
    is_in: bool = True

    @property
    def opposite(self) -> "Side":
        return Side(self.term, not self.is_in)


@dataclass(frozen=True, repr=False)
class Kind:
    """A kind of thing is one region of the rings. Kinds are numbered as a truth table's rows are."""

    terms: tuple[Term, ...]
    place: int

    @property
    def sides(self) -> tuple[Side, ...]:
        last = len(self.terms) - 1
        return tuple(Side(term, not self.place >> (last - at) & 1) for at, term in enumerate(self.terms))

    def is_within(self, sides: Iterable[Side]) -> bool:
        return set(sides) <= set(self.sides)

    @property
    def name(self) -> str:
        """Returns the kind as an answer stores it, such as "TFT". It is the same in every language."""
        return "".join("T" if side.is_in else "F" for side in self.sides)

    def __repr__(self) -> str:
        return " ".join(f"{side.term.name}={mark}" for side, mark in zip(self.sides, self.name, strict=True))


class Thing(NamedTuple):
    """This is one thing in a small world. It has a name if a sentence names it, as "Socrates"."""

    kind: Kind
    who: str = ""


@dataclass(frozen=True, repr=False)
class Categorical:
    """This sentence says that all or some of its subject, or the one thing `who`, is or is not its predicate.

    So "no S are P" is "all" and not affirmative. It has no subject if it speaks of everything or something.
    """

    text: str
    quantity: Literal["all", "some", "one"]
    subject: Side | None
    predicate: Side
    is_affirmative: bool = True
    who: str = ""
    # Whether it has a word such as "everyone", which takes the whole argument to be about people.
    is_of_people: bool = False
    # Any words that its text begins with and that say nothing, such as "Therefore, ".
    lead: str = ""

    @property
    def sides(self) -> tuple[Side, ...]:
        """Returns its subject, if it has one, and its predicate."""
        return (self.subject, self.predicate) if self.subject else (self.predicate,)

    @property
    def statement(self) -> str:
        """Returns its text as another sentence quotes it."""
        return self.text.removeprefix(self.lead).rstrip(".")

    @property
    def terms(self) -> tuple[Term, ...]:
        return tuple(dict.fromkeys(side.term for side in self.sides))

    @property
    def region(self) -> tuple[Side, ...]:
        """Returns the sides that bound the region which "all" shades, or in which the others put a mark."""
        is_inside = self.is_affirmative != (self.quantity == "all")
        last = self.predicate if is_inside else self.predicate.opposite
        return tuple(dict.fromkeys([*self.sides[:-1], last]))

    @property
    def denial(self) -> "Categorical":
        """Returns the sentence that is true just when this one is false. It has no text."""
        denied = replace(self, text="", is_affirmative=not self.is_affirmative)
        if self.quantity == "one":
            return denied
        return replace(denied, quantity="some" if self.quantity == "all" else "all")

    def fits(self, kind: Kind) -> bool:
        """Says whether it lets a thing of this kind exist. Only "all" and "no" forbid any."""
        return self.quantity != "all" or not kind.is_within(self.region)

    def witness(self, things: Iterable[Thing]) -> Thing | None:
        """Returns the first thing in its region, which makes "all" false and the others true."""
        meant = (thing for thing in things if not self.who or thing.who == self.who)
        return next((thing for thing in meant if thing.kind.is_within(self.region)), None)

    def is_true_of(self, things: Iterable[Thing]) -> bool:
        """Says whether it is true in the world that has just these things."""
        return (self.witness(things) is None) == (self.quantity == "all")

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return self.text


class Resemblance(NamedTuple):
    """Some terms look related, but were not taken so. If they were, the regions in `empty` would be empty."""

    remark: str
    empty: tuple[tuple[Side, ...], ...] = ()
    # What would be true of a named thing, as "my cat" would be a cat.
    facts: tuple[Categorical, ...] = ()
