"""What the hypotheses panel shows. Lessons, games and notebook display all use this one view."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice

from ikyd.logic.bitsets import members
from ikyd.logic.clues import Clue
from ikyd.logic.hypotheses import Hypotheses
from ikyd.logic.reasons import against, clue_name
from ikyd.logic.rules import Rule
from ikyd.logic.translation import _, capitalized, listed, quoted
from ikyd.logic.twins import twin_groups

# More rules than this are grouped and folded.
FEW = 12
# The most rules drawn in one group, and searched for twins.
MANY = 200


@dataclass(frozen=True)
class Note:
    """What an activity has to say of one rule. `tone` picks its style."""

    tone: str
    tag: str
    text: str = ""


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
class Panel:
    left: int
    total: int
    groups: tuple[Group, ...]
    remarks: tuple[str, ...]
    # Rules left at the start and after each clue.
    counts: tuple[int, ...]


def panel(seen: Hypotheses, notes: Mapping[int, Note] | None = None, *, brief: bool = False) -> Panel:
    """The panel for a set of hypotheses, with an activity's notes by each rule's place.

    A `brief` one shares the screen with others, so it folds all its fallen rules together.
    """
    rules, noted = seen.space.rules, notes or {}

    def group(key: str, heading: str, places: Iterable[int], size: int) -> Group:
        tiles = []
        for place in islice(places, MANY):
            clue = seen.felled_by(place)
            reason = against(rules[place], clue) if clue else ""
            tiles.append(Tile(place, rules[place], clue, reason, noted.get(place)))
        mistaken = any(tile.note and tile.note.tone in ("missed", "stays") for tile in tiles)
        return Group(key, heading, tuple(tiles), size - len(tiles), open=mistaken)

    if brief:
        groups = [
            group(f"family-{name}", heading, places, len(places)) for name, heading, places in _families(seen)
        ]
        if fallen := seen.space.everything ^ seen.alive:
            heading = _("{count} crossed out: see why").format(count=fallen.bit_count())
            groups.append(group("clues", heading, members(fallen), fallen.bit_count()))
    elif len(rules) <= FEW:
        # A short list keeps each rule in its place, so that a child can find it again.
        groups = [group("all", "", range(len(rules)), len(rules))]
    else:
        groups = [
            group(f"family-{name}", heading, places, len(places)) for name, heading, places in _families(seen)
        ]
        for clue, before, after in zip(seen.clues, seen.history, seen.history[1:], strict=False):
            if count := (before ^ after).bit_count():
                heading = _("{count} crossed out by {clue}: see why")
                heading = heading.format(count=count, clue=clue_name(clue, seen.deck))
                groups.append(group(f"clue-{clue.number}", heading, members(before ^ after), count))
    counts = tuple(alive.bit_count() for alive in seen.history)
    return Panel(len(seen), len(rules), tuple(groups), _remarks(seen), counts)


def to_choose_from(seen: Hypotheses, wanted: Callable[[Rule], bool] = lambda rule: True) -> Group:
    """The rules that a set started from, with nothing to show which have fallen."""
    tiles = [Tile(place, rule, None, "", None) for place, rule in enumerate(seen.space.rules) if wanted(rule)]
    return Group("all", "", tuple(tiles[:MANY]), len(tiles[MANY:]))


def _families(seen: Hypotheses) -> list[tuple[str, str, list[int]]]:
    if len(seen) <= FEW:
        return [("", "", list(members(seen.alive)))]
    families: dict[str, list[int]] = {}
    for place in members(seen.alive):
        families.setdefault(seen.space.rules[place].family or "", []).append(place)
    unnamed = _("other rules") if len(families) > 1 else _("rules")
    heading = _("{family}: {count} still possible")
    return [
        (name, heading.format(family=capitalized(name or unnamed), count=len(places)), places)
        for name, places in families.items()
    ]


def _remarks(seen: Hypotheses) -> tuple[str, ...]:
    if not seen.alive:
        return (_("No rule on this list fits every clue. The secret is not on it, or a clue is wrong."),)
    if len(seen) > MANY:
        return ()
    text = _("{rules} are twins: no new clue can tell them apart. They count as one.")
    return tuple(
        text.format(rules=listed([quoted(seen.space.rules[place].label) for place in places], _("and")))
        for places in twin_groups(seen)
        if len(places) > 1
    )
