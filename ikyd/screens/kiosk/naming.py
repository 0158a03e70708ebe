"""This module finds the activity that one name or path means, and packs it for a kiosk."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, cast

from msgspec import structs

from ikyd.common.errors import IkydError, hint, within
from ikyd.common.translation import _, quoted
from ikyd.drawing.pictures import card_image, emoji_image, picture_image
from ikyd.files.decks import packed, read_deck
from ikyd.files.paths import BUILT_IN, DECK_SUFFIX, TABLE_SUFFIXES, deck_files, lesson_files, located
from ikyd.rules.deck import Deck
from ikyd.screens.booklets.booklet import Booklet
from ikyd.screens.explorer import EXPLORER
from ikyd.screens.kiosk.kiosk import (
    AnyKioskActivity,
    KioskExplorer,
    KioskGame,
    KioskLesson,
    KioskNotebook,
    KioskPractice,
)
from ikyd.screens.kiosk.kiosk_file import KioskEntry, is_a_kiosk_file, kiosk_files
from ikyd.screens.kiosk.notebook_parts import opening_of, with_no_way_out
from ikyd.screens.registry import ACTIVITIES, GAME_SCREENS
from ikyd.screens.shelves import strand_of
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.loading import PRACTICE, form_with_deck, read_lesson
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.library import Library
from ikyd.teaching.puzzles.practice import LOGIC_KINDS, PUZZLE_KINDS, STARTS, is_a_code, tidy_code
from ikyd.teaching.steps.tell import Tell

# The deck that each game has unless it is given another, by the game's name.
GAME_DECKS = {name: screens.game.deck for name, screens in GAME_SCREENS.items()} | {
    key.partition("/")[2]: one.solo_game.usual_deck for key, one in ACTIVITIES.items() if one.solo_game
}
_PRACTICE_PICTURES = {"W": "👾", "G": "🧩", "K": "🎭", "T": "🧮", "V": "⚖️", "S": "🔗"}
_FIND_THE_RULE = _("Can you find the secret rule?")
_WORK_IT_OUT = _("Can you work it out?")


class NamedActivity(NamedTuple):
    """This is an activity, with the question and the cards that invite a visitor if it is the only one."""

    activity: AnyKioskActivity
    question: str = ""
    cards: Sequence[str] = ()


def is_a_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def is_kept_for_us(name: str) -> bool:
    """Says whether a name means a game or a kind of puzzle, even if a lesson has that name too."""
    return name.casefold() in map(str.casefold, (*GAME_DECKS, *STARTS))


def is_an_activity(name: str, data: Path) -> bool:
    """Says whether a bare name is that of a game, a kind of puzzle or a lesson."""
    return is_kept_for_us(name) or name.casefold() in map(str.casefold, lesson_files(data))


def named_activity(
    entry: KioskEntry, folder: Path, library: Library, booklet_of: Callable[[Path], Booklet]
) -> NamedActivity:
    """Returns the activity that an entry names. A path in it leads from the folder."""
    name = entry.name
    game, has_deck, deck = name.partition(":")
    is_practice = name.upper() in STARTS and name[0].isalpha()
    if entry.fresh is not None and (game.casefold() in GAME_DECKS or is_practice or is_a_notebook(name)):
        raise IkydError(_("“fresh” is only for lessons, and {name} is not one.").format(name=quoted(name)))
    if game.casefold() in GAME_DECKS:
        return _game(game.casefold(), deck.strip() if has_deck else None, folder, library)
    if is_practice:
        return _practice(name.upper(), library)
    if is_a_notebook(name):
        return _notebook(booklet_of(folder / Path(name).expanduser()))
    if not is_an_activity(name, library.data) and (other := _tool_or_puzzle(name, library)):
        return other
    return _lesson(_lesson_file(name, folder, library), library, is_fresh=entry.fresh)


def _tool_or_puzzle(name: str, library: Library) -> NamedActivity | None:
    """Returns the explorer, or the one puzzle that a code means. Returns None for any other name."""
    if name.casefold() == "explorer":
        picture = _emoji(EXPLORER.picture)
        return NamedActivity(KioskExplorer(title=EXPLORER.title, idea=EXPLORER.idea, picture=picture))
    if name.casefold() == "practice":
        raise IkydError(_("For practice in a kiosk, name each kind and level of puzzle, such as G2 or V1."))
    if not is_a_code(name):
        return None
    lesson = cast(LessonSetup, library.lesson(PRACTICE + tidy_code(name)))
    picture = _picture_of(lesson, ())
    form = form_with_deck(lesson)
    return NamedActivity(
        KioskLesson(lesson.name, form, False, title=lesson.title, idea=lesson.idea, picture=picture)
    )


def _emoji(emoji: str) -> str:
    return cast(str, emoji_image(emoji))


def _three_cards(deck: Deck) -> list[str]:
    """Returns the images of three cards from far apart in a deck."""
    cards = [deck.cards[int(len(deck.cards) * share)] for share in (0.28, 0.6, 0.93)]
    return [card_image(card.face) for card in cards]


def _credit_of(deck: Deck) -> str:
    return next((card.face.credit for card in deck.cards), "")


def _game(name: str, deck_name: str | None, folder: Path, library: Library) -> NamedActivity:
    spec = ACTIVITIES[f"game/{name}"]
    decks = deck_files(library.data)
    path = located(
        GAME_DECKS[name] if deck_name is None else deck_name, decks, _("There is no deck called {name}.")
    )
    if path not in decks.values():
        path = folder / path
    deck = read_deck(path, with_photos=True)
    cards = _three_cards(deck)
    title, picture = spec.title, _emoji(spec.picture)
    if deck.name != GAME_DECKS[name]:
        title, picture = _("{game} ({deck})").format(game=spec.title, deck=deck.name), cards[1]
    game = KioskGame(
        spec.key, packed(deck), title=title, idea=spec.idea, picture=picture, credit=_credit_of(deck)
    )
    return NamedActivity(game, _WORK_IT_OUT if spec.solo_game else _FIND_THE_RULE, cards)


def _practice(start: str, library: Library) -> NamedActivity:
    letter, level = start[0], int(start[1:])
    kind = PUZZLE_KINDS[letter]
    decks = [library.built_in("monsters")] if letter == "W" else []
    practice = KioskPractice(
        start,
        {deck.name: packed(deck) for deck in decks},
        title=kind.title,
        idea=kind.levels[level],
        picture=_emoji(_PRACTICE_PICTURES[letter]),
    )
    question = "" if letter in LOGIC_KINDS else _WORK_IT_OUT
    return NamedActivity(practice, question, _three_cards(decks[0]) if decks else ())


def _notebook(booklet: Booklet) -> NamedActivity:
    parts = [with_no_way_out(part) if isinstance(part, str) else part for part in booklet.parts]
    idea, picture = opening_of(booklet)
    shown = structs.replace(booklet, parts=parts)
    return NamedActivity(
        KioskNotebook(shown, title=booklet.title, idea=idea, picture=picture or _emoji("📖"))
    )


def _lesson_file(name: str, folder: Path, library: Library) -> Path:
    """Returns the file of the lesson that a name means, or says what else the name may have been meant as."""
    lessons = lesson_files(library.data)
    for known, path in lessons.items():
        if known.casefold() == name.casefold():
            return path
    if is_a_kiosk_file(name):
        raise IkydError(_("{name} is a kiosk, which can’t be inside another.").format(name=quoted(name)))
    if name in library.deck_names or name.lower().endswith((DECK_SUFFIX, *TABLE_SUFFIXES)):
        cause = _("{name} is a deck. Put a game before it, as in: who:{deck}")
        raise IkydError(cause.format(name=quoted(name), deck=name))
    if name.lower().endswith(".toml"):
        return folder / Path(name).expanduser()
    cause = _("There is no game or lesson called {name}.").format(name=quoted(name))
    others = [*kiosk_files(library.data), *(path.name for path in folder.glob("*.ipynb"))]
    others += [f"{game}:{name.partition(':')[2]}" for game in GAME_DECKS if ":" in name]
    raise IkydError(f"{cause} {hint(name, [*GAME_DECKS, *lessons], others)}")


def _is_ours(path: Path, library: Library) -> bool:
    """Says whether a lesson is built in, or is a copy that says the same, wherever it is kept."""
    return library.form(path) in map(library.form, lesson_files(BUILT_IN).values())


def _lesson(path: Path, library: Library, *, is_fresh: bool | None) -> NamedActivity:
    lesson = read_lesson(path, library.data)
    form = cast(LessonForm, lesson.source)
    if lesson.is_lab_only:
        with within(path.stem):
            raise IkydError(
                _("its work is in JupyterLab, so a visitor can’t play it. Choose another lesson.")
            )
    if is_fresh is None:
        is_fresh = _is_ours(path, library)
    cards = _three_cards(lesson.deck) if form.needs_a_deck else []
    activity = KioskLesson(
        lesson.name,
        form_with_deck(lesson),
        is_fresh,
        title=lesson.title,
        idea=lesson.idea,
        picture=_picture_of(lesson, cards),
        credit=lesson.credit or _credit_of(lesson.deck),
    )
    # A lesson in logic has no fresh puzzles, and so is played as it was written.
    if not is_fresh or strand_of(form) == "logic" or form.argument or form.sees:
        return NamedActivity(activity)
    return NamedActivity(activity, _WORK_IT_OUT if form.is_deduction else _FIND_THE_RULE, cards)


def _picture_of(lesson: LessonSetup, cards: Sequence[str]) -> str:
    """Returns a lesson's own picture, or else its opening step's, or else one of its cards."""
    opening = lesson.steps[0]
    told = opening.picture if isinstance(opening, Tell) else ""
    if image := emoji_image(lesson.picture) or picture_image(told):
        return str(image)  # A photo is of a subclass of str, which plain data can't hold.
    return cards[1] if cards else _emoji("💡")
