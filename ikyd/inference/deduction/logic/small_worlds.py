"""This module finds whether sentences of all, some and none can be true together, and in how small a world.

A set of kinds is a bitset. "All" and "no" remove kinds, and every other sentence demands a thing in a set of
them. Things do not bear on each other, so the sentences can be true just if each demand has a kind left.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from itertools import islice, product

from ikyd.common.translation import _, and_list
from ikyd.inference.set_cover import smallest_cover
from ikyd.rules.human_language import language
from ikyd.rules.logic.propositions import Proposition
from ikyd.rules.logic.rows import rows_for
from ikyd.rules.logic.terms import Categorical, Kind, Side, Term, Thing

MOST_WORLDS = 64
# After so many tries at sharing things among the demands, the first way that works is taken.
_EFFORT = 5_000


@dataclass(frozen=True, repr=False)
class SmallWorld:
    """It has these things and no others."""

    things: tuple[Thing, ...]

    @property
    def lines(self) -> list[str]:
        """Returns a phrase for each thing, such as "a cat that is not a pet"."""
        return [thing_words(thing) for thing in self.things]

    def why(self, sentence: Categorical) -> str:
        """Returns a sentence that says why another is true or false here."""
        if sentence.is_true_of(self.things):
            text = _("“{sentence}” is true here: {facts}.")
        else:
            text = _("“{sentence}” is false here: {facts}.")
        return text.format(sentence=sentence.statement, facts=self._facts(sentence))

    def _facts(self, sentence: Categorical) -> str:
        has_a_witness = sentence.witness(self.things) is not None
        sides = sentence.region
        if sentence.who:
            return language().term_clause(sides if has_a_witness else [sides[0].opposite], sentence.who)
        # That the subject is empty is what a student most needs to hear, if it is.
        if not any(thing.kind.is_within(sides[:1]) for thing in self.things):
            sides = sides[:1]
        return language().there_is(sides, exists=has_a_witness)

    def __str__(self) -> str:
        if len(self.things) == 1:
            return _("This world has just one thing: {thing}.").format(thing=self.lines[0])
        numbered = [f"({number}) {line}" for number, line in enumerate(self.lines, 1)]
        text = _("This world has just {n} things: {things}.")
        return text.format(n=len(numbered), things=and_list(numbered))

    def __repr__(self) -> str:
        return str(self)


def thing_words(thing: Thing) -> str:
    """Returns a phrase such as "a cat that is not a pet", or "Tom, a cat that is not a pet"."""
    words = language().kind_words(thing.kind.sides)
    return _("{name}, {kind}").format(name=thing.who, kind=words) if thing.who else words


@lru_cache(maxsize=4)
def _insides(count: int) -> list[int]:
    """Returns the bitset of the kinds inside each of so many terms."""
    rows = rows_for(tuple(f"t{at}" for at in range(count)))
    return [rows.where(Proposition(letter, "letter")) for letter in rows.letters]


@dataclass(frozen=True, repr=False)
class Demands:
    """This is what some sentences ask of a world. Every world has at least one thing."""

    terms: tuple[Term, ...]
    # The kinds that no sentence has removed.
    allowed: int
    # Each of these sets of kinds must have a thing.
    wanted: tuple[int, ...]
    # Each named thing, and the kinds that it could be.
    named: dict[str, int]

    @classmethod
    def at_first(cls, terms: tuple[Term, ...], names: Iterable[str], occupied: Iterable[Side]) -> "Demands":
        everything = (1 << 2 ** len(terms)) - 1
        start = cls(terms, everything, (), dict.fromkeys(names, everything))
        return replace(start, wanted=(everything, *(start.within([side]) for side in occupied)))

    def within(self, sides: Iterable[Side]) -> int:
        """Returns the bitset of the kinds that are on all of these sides, whether or not they are allowed."""
        insides = _insides(len(self.terms))
        kinds: int = (1 << 2 ** len(self.terms)) - 1
        for term, is_in in sides:
            inside = kinds & insides[self.terms.index(term)]
            kinds = inside if is_in else kinds ^ inside
        return kinds

    def without(self, sides: Iterable[Side]) -> "Demands":
        return replace(self, allowed=self.allowed ^ (self.allowed & self.within(sides)))

    def given(self, sentence: Categorical) -> "Demands":
        if sentence.quantity == "all":
            return self.without(sentence.region)
        kinds = self.within(sentence.region)
        if sentence.who:
            return replace(self, named={**self.named, sentence.who: self.named[sentence.who] & kinds})
        return replace(self, wanted=(*self.wanted, kinds))

    @property
    def can_be_met(self) -> bool:
        return all(kinds & self.allowed for kinds in (*self.wanted, *self.named.values()))

    def fewest_to_clash(self, sentences: Sequence[Categorical]) -> list[int]:
        """Returns the places of the fewest sentences that can't be added to these. They must clash."""
        # A clash is always about one thing. Each trial has the place of the sentence that demands it, if any.
        trials: list[tuple[list[int], str, int]] = [([], "", kinds) for kinds in self.wanted]
        trials += [([], who, kinds) for who, kinds in self.named.items()]
        removed: dict[int, int] = {}
        for place, sentence in enumerate(sentences):
            if sentence.quantity == "some":
                trials.append(([place], "", self.within(sentence.region)))
            else:
                removed[place] = self.within((sentence.denial if sentence.who else sentence).region)
        left = reduce(Demands.given, sentences, self)
        clashes = []
        for places, who, kinds in trials:
            if not left.allowed & (left.named[who] if who else kinds):
                bearing = [place for place in removed if sentences[place].who in ("", who)]
                cover = smallest_cover(kinds & self.allowed, [removed[place] for place in bearing])
                clashes.append(sorted([*places, *(bearing[at] for at in cover.places)]))
        return min(clashes, key=len)

    def smallest_worlds(self) -> Iterator[SmallWorld]:
        """Yields up to MOST_WORLDS worlds that meet the demands with the fewest things, plainest first."""
        if not self.can_be_met:
            return
        seen: set[frozenset[Thing]] = set()
        for sets in self._sharings():
            for places in islice(product(*map(_plainest, sets)), MOST_WORLDS):
                names = [*self.named, *[""] * (len(sets) - len(self.named))]
                kinds = (Kind(self.terms, place) for place in places)
                things = tuple(map(Thing, kinds, names))
                if frozenset(things) not in seen:
                    seen.add(frozenset(things))
                    yield SmallWorld(things)
                if len(seen) == MOST_WORLDS:
                    return

    def _sharings(self) -> Iterator[tuple[int, ...]]:
        """Yields the kinds that each thing could be, for each way that the fewest meet every demand."""
        named = tuple(kinds & self.allowed for kinds in self.named.values())
        wanted = sorted(dict.fromkeys(kinds & self.allowed for kinds in self.wanted), key=int.bit_count)
        effort = _EFFORT

        def shared(things: tuple[int, ...], at: int, most: int) -> Iterator[tuple[int, ...]]:
            nonlocal effort
            effort -= 1 + len(things)
            if at == len(wanted):
                yield things
            elif effort > 0:
                for more in _meeting(things, wanted[at]):
                    if len(more) <= most:
                        yield from shared(more, at + 1, most)

        for most in range(len(named), len(named) + len(wanted) + 1):
            ways = shared(named, 0, most)
            if first := next(ways, None):
                yield first
                yield from ways
                return
        yield reduce(lambda things, kinds: _meeting(things, kinds)[0], wanted, named)


def _meeting(things: tuple[int, ...], kinds: int) -> list[tuple[int, ...]]:
    """Returns each way to meet one more demand: by narrowing what a thing could be, or by a new thing."""
    narrowed = [thing & kinds for thing in things]
    if any(narrow == thing for narrow, thing in zip(narrowed, things, strict=True)):
        return [things]
    ways = [(*things[:at], narrow, *things[at + 1 :]) for at, narrow in enumerate(narrowed) if narrow]
    return [*ways, (*things, kinds)]


def _plainest(kinds: int) -> list[int]:
    """Returns the last few places of a bitset, since later kinds are outside more of the terms."""
    places: list[int] = []
    while kinds and len(places) < MOST_WORLDS:
        places.append(kinds.bit_length() - 1)
        kinds ^= 1 << places[-1]
    return places
