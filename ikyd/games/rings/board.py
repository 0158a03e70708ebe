"""The board has the rings, their regions, and the things placed in them. A region is a bitset of rings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ikyd.common.bitsets import bitset_of, members
from ikyd.common.errors import IllegalMove
from ikyd.common.feedback import Feedback, found, together
from ikyd.common.translation import _, and_list, quoted
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule

MOST_RINGS = 3


class Label(NamedTuple):
    """A label has a ring's name, and says in a child's words what its rule is about."""

    name: str
    about: str = ""
    # A ring that is named after its rule needs quotation marks in a sentence.
    is_rule: bool = False

    def __str__(self) -> str:
        return quoted(self.name) if self.is_rule else self.name


@dataclass(frozen=True)
class Placement:
    """A placement is a thing on the board, in the region where it ended up."""

    thing: Card
    region: int
    # A Finder's seat, and where they put it. The Knower's clues have neither.
    seat: int | None = None
    tried: int | None = None
    # The bitset of the rings in which people decided against the deck. In those rings the thing is no clue.
    overruled: int = 0

    @property
    def went_well(self) -> bool:
        return self.tried in (None, self.region)

    def moved(self, region: int) -> "Placement":
        """Returns the placement in the region that people chose. Moving it back makes it a clue again."""
        changed_rings = self.region ^ region
        return replace(self, region=region, overruled=self.overruled ^ changed_rings)

    def taught(self, hypothesis_sets: Sequence[Hypotheses]) -> tuple[Hypotheses, ...]:
        """Returns each ring's hypotheses after this placement."""
        after = []
        for ring, seen in enumerate(hypothesis_sets):
            if self.overruled >> ring & 1:
                after.append(seen)
            elif self.region >> ring & 1:
                after.append(seen.yes(self.thing))
            else:
                after.append(seen.no(self.thing))
        return tuple(after)


def taught_by(placements: Iterable[Placement], rules: Sequence[Hypotheses]) -> tuple[Hypotheses, ...]:
    """Returns each ring's hypotheses after all of these placements."""
    hypothesis_sets = tuple(rules)
    for placement in placements:
        hypothesis_sets = placement.taught(hypothesis_sets)
    return hypothesis_sets


def region_of(thing: Card, secrets: Sequence[Rule]) -> int:
    return bitset_of(secret.fits(thing) for secret in secrets)


@dataclass(frozen=True)
class Board:
    """Everything on the board is public."""

    labels: tuple[Label, ...]
    placements: tuple[Placement, ...] = ()

    @property
    def regions(self) -> range:
        return range(1 << len(self.labels))

    def checked(self, region: int) -> int:
        """Returns the region, and refuses one that these rings don't have."""
        if region not in self.regions:
            raise IllegalMove(_("There is no such place in these rings."))
        return region

    def placed(self, thing: Card) -> Card:
        """Returns the thing, and refuses one that is not on the board."""
        return self.placements[self.place_of(thing)].thing

    def place_of(self, thing: Card) -> int:
        """Returns a thing's place in the order of placements, counting from 0."""
        for place, placement in enumerate(self.placements):
            if placement.thing == thing:
                return place
        raise IllegalMove(_("{thing} has not been placed.").format(thing=quoted(thing.name)))

    def moved(self, thing: Card, region: int) -> "Board":
        """Returns the board with a thing overruled into another region."""
        place = self.place_of(thing)
        placements = list(self.placements)
        if self.checked(region) == placements[place].region:
            raise IllegalMove(_("It is there already. Tap a different place."))
        placements[place] = placements[place].moved(region)
        return replace(self, placements=tuple(placements))

    def within(self, region: int) -> list[Placement]:
        return [placement for placement in self.placements if placement.region == region]

    def where(self, region: int) -> str:
        """Names a region in words that can end a sentence, such as "in both rings"."""
        names = [str(self.labels[ring]) for ring in members(region)]
        rings = len(self.labels)
        if not names:
            return _("outside the ring") if rings == 1 else _("outside the rings")
        if len(names) == rings:
            return (_("inside the ring"), _("in both rings"), _("in all three rings"))[rings - 1]
        text = _("in {rings} only") if len(names) == 1 else _("in {rings}")
        return text.format(rings=and_list(names))

    def told(self, placement: Placement, who: str) -> Feedback:
        """Says what happened, in a sentence or two."""
        blanks = {"thing": quoted(placement.thing.name), "where": self.where(placement.region)}
        if placement.tried is None and who:
            news = found("rings-clue", _("A clue: {thing} goes {where}."), **blanks)
        elif placement.tried is None:
            news = found("rings-entry", _("{thing} goes {where}."), **blanks)
        elif placement.went_well:
            news = found("rings-right", _("{who} put {thing} {where}. Right!"), who=who, **blanks)
        else:
            sentence = _("{who} put {thing} {tried}. It goes {where}.")
            news = found("rings-missed", sentence, who=who, tried=self.where(placement.tried), **blanks)
        if placement.overruled:
            return together(news, found("rings-overruled", _("(Overruled.)"), thing=blanks["thing"]))
        return news
