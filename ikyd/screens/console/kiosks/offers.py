"""These functions list what a kiosk can offer: each activity, by the name that a kiosk's file gives it."""

from pathlib import Path
from typing import NamedTuple

from ikyd.common.translation import _
from ikyd.files.notebooks import own_notebooks
from ikyd.files.paths import lesson_files
from ikyd.screens.kiosk.naming import GAME_DECKS, is_kept_for_us
from ikyd.screens.registry import ACTIVITIES, activities
from ikyd.teaching.library import Library
from ikyd.teaching.puzzles.practice import PUZZLE_KINDS


class KioskOffer(NamedTuple):
    title: str
    idea: str = ""
    # A lesson in logic names its subject, such as validity, only in what it teaches.
    takeaway: str = ""


def _path_from(data: Path, path: Path) -> str:
    """Returns a path that still leads to a file in the teacher's folder once that folder has been moved."""
    return (path.relative_to(data) if path.is_relative_to(data) else path).as_posix()


def games_on(deck: str) -> dict[str, KioskOffer]:
    """Returns the games on a deck, or each on its usual deck if none is named."""
    games = {}
    for name, usual_deck in GAME_DECKS.items():
        game = ACTIVITIES[f"game/{name}"]
        if deck and deck != usual_deck:
            title = _("{game} ({deck})").format(game=game.title, deck=deck)
            games[f"{name}:{deck}"] = KioskOffer(title, game.idea)
        else:
            games[name] = KioskOffer(game.title, game.idea)
    return games


def other_offers(library: Library) -> dict[str, dict[str, KioskOffer]]:
    """Returns all but the games, in groups under their headings. The teacher's own come first."""
    own, ours, logic = {}, {}, {}
    files = lesson_files(library.data)
    forms = library.listings
    for name, lesson in activities(forms).items():
        if name in ACTIVITIES or not lesson.verb:
            continue
        offer = KioskOffer(lesson.title, lesson.idea)
        if name not in library.built_in_lessons:
            own[_path_from(library.data, files[name]) if is_kept_for_us(name) else name] = offer
        elif lesson.strand == "logic":
            logic[name] = offer._replace(takeaway=forms[name].takeaway)
        else:
            ours[name] = offer
    notebooks = {
        _path_from(library.data, path): KioskOffer(path.name) for path in own_notebooks(library.data).values()
    }
    puzzles = {
        f"{letter}{level}": KioskOffer(_("{puzzle} (level {n})").format(puzzle=kind.title, n=level), about)
        for letter, kind in PUZZLE_KINDS.items()
        for level, about in kind.levels.items()
        if letter
    }
    return {
        _("Your lessons, as you wrote them"): own,
        _("Your notebooks, without their code"): notebooks,
        _("Built-in lessons, most as short puzzles"): ours,
        _("Built-in lessons in logic, played whole"): logic,
        _("Practice puzzles, new for each visitor"): puzzles,
    }
