"""This is the panel of some hypotheses. Lessons, games and notebook display all use it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, pairwise

from ikyd.common.bitsets import members
from ikyd.common.translation import _, and_list, capitalized, ngettext, quoted
from ikyd.inference.induction.clues import Clue
from ikyd.inference.induction.conflict import clashing
from ikyd.inference.induction.reasons import against, clue_name
from ikyd.inference.induction.survivors import Survivors
from ikyd.inference.induction.twin_groups import twin_groups
from ikyd.inference.panel import Note, Panel
from ikyd.inference.rule_proposals import family_name
from ikyd.rules.rule import Rule

# More rules than this are grouped and folded.
FEW = 12
# The most rules drawn in one group, and searched for twins.
MANY = 200


@dataclass(frozen=True)
class Tile:
    """One rule in the panel, with the clue and the reason if it has fallen."""

    place: int
    rule: Rule
    clue: Clue | None
    reason: str
    note: Note | None


@dataclass(frozen=True)
class Group:
    """Tiles that belong together. One with a heading can be folded."""

    key: str
    heading: str
    tiles: tuple[Tile, ...]
    more: int = 0
    open: bool = False


@dataclass(frozen=True)
class RulePanel(Panel):
    groups: tuple[Group, ...]
    remarks: tuple[str, ...]

    @property
    def tiles(self) -> list[Tile]:
        return [tile for group in self.groups for tile in group.tiles]

    @property
    def is_folded(self) -> bool:
        return self.total > FEW

    @property
    def places(self) -> list[int]:
        return [tile.place for tile in self.tiles]

    def wants_a_chart(self, *, has_clues: bool) -> bool:
        return True


def rule_panel(
    seen: Survivors, notes: Mapping[int, Note] | None = None, *, brief: bool = False, flat: bool = False
) -> RulePanel:
    """The panel for a set of hypotheses, with an activity's notes by each rule's place.

    A `brief` one shares the screen with others, so it folds all its fallen rules together. A `flat`
    one never folds its survivors.
    """
    rules, noted = seen.space.rules, notes or {}

    def group(key: str, heading: str, some: int) -> Group:
        places = islice(members(some), FEW if seen.space.is_generated else MANY)
        tiles = tuple(tile(seen, place, noted.get(place)) for place in places)
        mistaken = any(one.note and one.note.tone in ("missed", "stays") for one in tiles)
        return Group(key, heading, tiles, some.bit_count() - len(tiles), open=mistaken)

    if flat and len(rules) > FEW:
        groups = [group("all", "", seen.alive), *(group(*one) for one in _fallen(seen, brief=True) if one[2])]
    elif len(rules) <= FEW and not brief:
        # A short list keeps each rule in its place, so that a child can find it again.
        groups = [group("all", "", seen.space.everything)]
    else:
        groups = [group(f"family-{name}", heading, some) for name, heading, some in _families(seen)]
        groups += [group(*fallen) for fallen in _fallen(seen, brief=brief) if fallen[2]]
    return RulePanel(seen.counts, tuple(groups), _remarks(seen))


def count_crossed_out(count: int) -> str:
    """Returns the sentence that says how many rules a clue removes."""
    if not count:
        return _("This clue crosses out nothing.")
    text = ngettext("This clue crosses out {n} rule.", "This clue crosses out {n:,} rules.", count)
    return text.format(n=count)


def tile(seen: Survivors, place: int, note: Note | None = None) -> Tile:
    rule, clue = seen.space.rules[place], seen.felled_by(place)
    return Tile(place, rule, clue, against(rule, clue) if clue else "", note)


def _fallen(seen: Survivors, *, brief: bool) -> Iterator[tuple[str, str, int]]:
    if brief:
        fallen = seen.space.everything ^ seen.alive
        yield "clues", _("{count} crossed out: see why").format(count=fallen.bit_count()), fallen
        return
    for clue, (before, after) in zip(seen.clues, pairwise(seen.history), strict=True):
        heading = _("{count:,} crossed out by {clue}: see why")
        heading = heading.format(count=(before ^ after).bit_count(), clue=clue_name(clue, seen.deck))
        yield f"clue-{clue.number}", heading, before ^ after


def to_choose_from(seen: Survivors, wanted: Callable[[Rule], bool] = lambda rule: True) -> Group:
    """The rules that a set started from, with nothing to show which have fallen."""
    tiles = [Tile(place, rule, None, "", None) for place, rule in enumerate(seen.space.rules) if wanted(rule)]
    return Group("all", "", tuple(tiles[:MANY]), len(tiles[MANY:]))


def _families(seen: Survivors) -> list[tuple[str, str, int]]:
    if len(seen) <= FEW:
        return [("", "", seen.alive)]
    families = seen.space.families(seen.alive)
    unnamed = _("other rules") if len(families) > 1 else _("rules")
    heading = _("{family}: {count:,} still possible")
    return [
        (
            name,
            heading.format(
                family=capitalized(family_name(name, seen.deck) or unnamed), count=rules.bit_count()
            ),
            rules,
        )
        for name, rules in families.items()
    ]


def _remarks(seen: Survivors) -> tuple[str, ...]:
    if not seen.alive:
        text = _("No rule on this list fits every clue. The secret is not on it, or a clue is wrong.")
        clues = [clue_name(clue, seen.deck) for clue in clashing(seen, in_a_press=True)[0]]
        return (f"{text} {_('Look at {clues}.').format(clues=and_list(clues))}" if clues else text,)
    if len(seen) > MANY:
        return ()
    text = _("{rules} are twins: no new clue can tell them apart. They count as one.")
    return tuple(
        text.format(rules=and_list([quoted(seen.space.rules[place].label) for place in places]))
        for places in twin_groups(seen)
        if len(places) > 1
    )
