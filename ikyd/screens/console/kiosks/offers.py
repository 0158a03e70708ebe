"""These functions list what a kiosk can offer: each title, by the name that a kiosk's file gives it."""

from pathlib import Path

from ikyd.common.translation import _
from ikyd.files.notebooks import own_notebooks
from ikyd.files.paths import lesson_files
from ikyd.screens.kiosk.naming import GAME_DECKS, is_kept_for_us
from ikyd.screens.registry import ACTIVITIES, activities
from ikyd.teaching.library import Library
from ikyd.teaching.puzzles.practice import PUZZLE_KINDS, STARTS


def _path_from(data: Path, path: Path) -> str:
    """Returns a path that still leads to a file in the teacher's folder once that folder has been moved."""
    return (path.relative_to(data) if path.is_relative_to(data) else path).as_posix()


def games_on(deck: str) -> dict[str, str]:
    """Returns the games on a deck, or each on its usual deck if none is named."""
    games = {}
    for name, usual_deck in GAME_DECKS.items():
        title = ACTIVITIES[f"game/{name}"].title
        games[name] = title
        if deck and deck != usual_deck:
            games[f"{name}:{deck}"] = _("{game} ({deck})").format(game=games.pop(name), deck=deck)
    return games


def other_offers(library: Library) -> dict[str, dict[str, str]]:
    """Returns all but the games, in groups under their headings. The teacher's own come first."""
    own, ours = {}, {}
    files = lesson_files(library.data)
    for name, lesson in activities(library.listings).items():
        if name in ACTIVITIES or not lesson.verb:
            continue
        if name in library.built_in_lessons:
            ours[name] = lesson.title
        else:
            own[_path_from(library.data, files[name]) if is_kept_for_us(name) else name] = lesson.title
    notebooks = {_path_from(library.data, path): path.name for path in own_notebooks(library.data).values()}
    puzzles = {
        start: _("{puzzle} (level {n})").format(puzzle=PUZZLE_KINDS[start[0]].title, n=start[1:])
        for start in STARTS
        if start[0].isalpha()
    }
    return {
        _("Your lessons, as you wrote them"): own,
        _("Your notebooks, without their code"): notebooks,
        _("Built-in lessons, most as short puzzles"): ours,
        _("Puzzles, new for each visitor"): puzzles,
    }
