"""This is the panel of some hypotheses. Lessons, games and notebook display all use it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, pairwise

from ikyd.common.bitsets import members
from ikyd.common.feedback import NOTHING, Feedback, found, together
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
# This names the group of the rules that are each the last of their family.
_ALONE = "of-one"


@dataclass(frozen=True)
class Tile:
    """A tile is one rule in the panel, with the clue and the reason if it has fallen."""

    place: int
    rule: Rule
    clue: Clue | None
    reason: Feedback
    note: Note | None


@dataclass(frozen=True)
class Group:
    """A group has tiles that belong together, and counts `more` that are not drawn.

    A group with a heading can be folded.
    """

    key: str
    heading: Feedback
    tiles: tuple[Tile, ...]
    more: int = 0
    open: bool = False


@dataclass(frozen=True)
class RulePanel(Panel):
    groups: tuple[Group, ...]
    remarks: tuple[Feedback, ...]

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
    seen: Survivors,
    notes: Mapping[int, Note] | None = None,
    *,
    brief: bool = False,
    flat: bool = False,
    is_lagging: bool = False,
) -> RulePanel:
    """Returns the panel for a set of hypotheses, with an activity's notes by each rule's place.

    A `brief` panel shares the screen with others, so it folds all its fallen rules together. A `flat` panel
    never folds its survivors. One that `is_lagging` is beside clues that it has yet to take in.
    """
    notes_by_place = notes or {}
    is_short = len(seen.space.rules) <= FEW

    def group(key: str, heading: Feedback, rules: int) -> Group:
        places = islice(members(rules), FEW if seen.space.is_generated else MANY)
        tiles = tuple(tile(seen, place, notes_by_place.get(place)) for place in places)
        has_a_mistake = any(shown.note and shown.note.tone in ("missed", "stays") for shown in tiles)
        return Group(key, heading, tiles, rules.bit_count() - len(tiles), open=has_a_mistake)

    def fallen_groups(*, as_one: bool) -> list[Group]:
        return [group(key, heading, rules) for key, heading, rules in _fallen(seen, as_one=as_one) if rules]

    if flat and not is_short:
        groups = [group("all", NOTHING, seen.alive), *fallen_groups(as_one=True)]
    elif is_short and not brief:
        # A short list keeps each rule in its place, so that a child can find it again.
        groups = [group("all", NOTHING, seen.space.everything)]
    else:
        families = _families(seen, is_lagging=is_lagging)
        groups = [group(f"family-{name}", heading, rules) for name, heading, rules in families]
        groups += fallen_groups(as_one=brief)
    return RulePanel(seen.counts, tuple(groups), _remarks(seen))


def count_crossed_out(count: int) -> Feedback:
    """Returns the sentence that says how many rules a clue removes."""
    if not count:
        return found("clue-crosses-out-nothing", _("This clue crosses out nothing."))
    text = ngettext("This clue crosses out {n} rule.", "This clue crosses out {n:,} rules.", count)
    return found("clue-crosses-out", text, n=count)


def tile(seen: Survivors, place: int, note: Note | None = None) -> Tile:
    rule = seen.space.rules[place]
    clue = seen.felled_by(place)
    return Tile(place, rule, clue, against(rule, clue) if clue else NOTHING, note)


def _fallen(seen: Survivors, *, as_one: bool) -> Iterator[tuple[str, Feedback, int]]:
    """Yields a key, a heading and a bitset for the rules that each clue removed, or for all `as_one`."""
    if as_one:
        fallen = seen.space.everything ^ seen.alive
        heading = found("panel-fallen", _("{count} crossed out: see why"), count=fallen.bit_count())
        yield "clues", heading, fallen
        return
    for clue, (before, after) in zip(seen.clues, pairwise(seen.history), strict=True):
        fallen = before ^ after
        text = _("{count:,} crossed out by {clue}: see why")
        heading = found(
            "panel-fallen-to-a-clue", text, count=fallen.bit_count(), clue=clue_name(clue, seen.deck)
        )
        yield f"clue-{clue.number}", heading, fallen


def to_choose_from(seen: Survivors, wanted: Callable[[Rule], bool] = lambda rule: True) -> Group:
    """Returns the `wanted` rules of those that a set started from, with nothing to show which have fallen."""
    tiles = [
        Tile(place, rule, None, NOTHING, None) for place, rule in enumerate(seen.space.rules) if wanted(rule)
    ]
    return Group("all", NOTHING, tuple(tiles[:MANY]), len(tiles[MANY:]))


def _families(seen: Survivors, *, is_lagging: bool) -> list[tuple[str, Feedback, int]]:
    """Returns a name, a heading and a bitset for each family of survivors. A few are left as one group."""
    if len(seen) <= FEW:
        return [("", NOTHING, seen.alive)]
    families = seen.space.families(seen.alive)
    unnamed = _("other rules") if len(families) > 1 else _("rules")
    headed: list[tuple[str, Feedback, int]] = []
    # A heading over a single rule would take as much room as the rule, and hide it.
    alone = sum(rules for rules in families.values() if rules.bit_count() == 1)
    for name, rules in families.items():
        if rules & alone:
            continue
        title = capitalized(family_name(name, seen.deck) or unnamed)
        count = rules.bit_count()
        if is_lagging:
            text = _("{family}: {count:,} possible before")
            heading = found("panel-family-before", text, family=title, count=count)
        else:
            heading = found(
                "panel-family", _("{family}: {count:,} still possible"), family=title, count=count
            )
        headed.append((name, heading, rules))
    if alone:
        headed.append((_ALONE, NOTHING, alone))
    return headed


def _remarks(seen: Survivors) -> tuple[Feedback, ...]:
    """Says which clues clash if no rule is left, or else which rules are twins."""
    if not seen.alive:
        text = _("No rule on this list fits every clue. The secret is not on it, or a clue is wrong.")
        remark = found("panel-none-left", text)
        clues, _is_smallest = clashing(seen, in_a_press=True)
        if clues:
            names = [clue_name(clue, seen.deck) for clue in clues]
            remark = together(remark, found("panel-clash", _("Look at {clues}."), clues=and_list(names)))
        return (remark,)
    if len(seen) > MANY:
        return ()
    text = _("{rules} are twins: no new clue can tell them apart. Each of them is in the count.")
    remarks = []
    for places in twin_groups(seen):
        if len(places) > 1:
            labels = [quoted(seen.space.rules[place].label) for place in places]
            remarks.append(found("panel-twins", text, rules=and_list(labels)))
    return tuple(remarks)
