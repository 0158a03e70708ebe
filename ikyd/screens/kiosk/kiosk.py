"""A kiosk is plain data, which needs no other file. Each visit is built afresh from that data."""

from dataclasses import replace

from msgspec import structs

from ikyd.common.activity import Running
from ikyd.common.chance import Dice
from ikyd.common.form import Form
from ikyd.files.deck_forms import PackedDeck
from ikyd.files.decks import unpacked
from ikyd.screens.activity import Context
from ikyd.screens.booklets.booklet import Booklet
from ikyd.screens.booklets.screen import BookletScreen
from ikyd.screens.explorer import EXPLORER
from ikyd.screens.lesson import LessonScreen
from ikyd.screens.registry import ACTIVITIES, GAME_SCREENS
from ikyd.screens.screen import Screen
from ikyd.teaching.lessons.dealing import new_version
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.loading import lesson_of
from ikyd.teaching.puzzles.fresh import fresh_puzzle
from ikyd.teaching.puzzles.practice import fresh_code, puzzle

IDLE_SECONDS = 90


class KioskActivity(Form, tag_field="kind", kw_only=True):
    """This is what a tile of the menu shows. Each kind of activity has a subclass."""

    title: str
    idea: str
    # The data address of an image.
    picture: str
    # Its author's own credit for its pictures.
    credit: str = ""

    def open(self, context: Context, dice: Dice) -> Screen:
        """Returns the screen for one visit, which shares no lesson or deck with any other visit."""
        raise NotImplementedError


class KioskLesson(KioskActivity, tag="lesson"):
    name: str
    # It has its deck inside.
    lesson: LessonForm
    # Whether each visitor gets a short puzzle like the lesson's, in place of the lesson as it was written.
    is_fresh: bool

    def open(self, context: Context, dice: Dice) -> Screen:
        written = lesson_of(self.name, self.lesson)
        lesson = fresh_puzzle(written, dice) if self.is_fresh else new_version(written, dice("deal"))
        return LessonScreen(Running(lesson), context.display)


class KioskGame(KioskActivity, tag="game"):
    # The game's key in the registry.
    key: str
    deck: PackedDeck

    def open(self, context: Context, dice: Dice) -> Screen:
        deck = unpacked(self.deck)
        if solo := ACTIVITIES[self.key].solo_game:
            return solo.open(context, self.key, deck, dice)
        screens = GAME_SCREENS[self.key.partition("/")[2]]
        match = screens.game.match(screens.game.first_options(deck).simplest(), (), dice)
        return screens.table(match, self.title, context.display)


class KioskPractice(KioskActivity, tag="practice"):
    # The kind and level with which its puzzles' codes begin, such as G2.
    start: str
    # The built-in decks that its puzzles use, by name.
    decks: dict[str, PackedDeck]

    def open(self, context: Context, dice: Dice) -> Screen:
        lesson = puzzle(fresh_code(self.start, dice), lambda name: unpacked(self.decks[name]))
        return LessonScreen(Running(lesson), context.display)


class KioskExplorer(KioskActivity, tag="explorer"):
    """It offers the built-in decks."""

    def open(self, context: Context, dice: Dice) -> Screen:
        return EXPLORER.open(context)


class KioskNotebook(KioskActivity, tag="notebook"):
    # It has no links, but those within itself.
    booklet: Booklet

    def open(self, context: Context, dice: Dice) -> Screen:
        # A recipe remembers what it has built, so each visit has copies. None is in whole-class mode.
        parts = [
            part if isinstance(part, str) else structs.replace(part, whole_class=False)
            for part in self.booklet.parts
        ]
        # A game inside it has no way out of its own, so it ends with Play again.
        display = replace(context.display, has_lobby=True)
        return BookletScreen(structs.replace(self.booklet, parts=parts), context._replace(display=display))


AnyKioskActivity = KioskLesson | KioskGame | KioskPractice | KioskExplorer | KioskNotebook


class Kiosk(Form):
    title: str
    welcome: str
    # The data address of the venue's own picture, or "".
    picture: str
    # The images that invite a visitor where the venue has no picture.
    stand_ins: list[str]
    idle_seconds: int
    activities: list[AnyKioskActivity]
