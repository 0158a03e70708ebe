"""For endless practice, a short code stands for a whole puzzle, on any machine with this release."""

import re
from collections.abc import Callable, Collection
from functools import lru_cache
from itertools import product
from random import Random
from typing import Any, NamedTuple

from ikyd.common.chance import Dice, shuffled
from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.spaces import Space
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.teaching.chips.rule_chips import JOINTS, ChipPlace, built_rule, chip_rows, chips_for
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.loading import PRACTICE, lesson_of
from ikyd.teaching.lessons.practice_wording import GRID_TITLE, TAKEAWAY, TITLE
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.puzzles.grids.levels import GRID_LEVELS, themed_puzzle
from ikyd.teaching.puzzles.logic.syllogisms import SYLLOGISM_LEVELS
from ikyd.teaching.puzzles.logic.tables import TABLE_LEVELS
from ikyd.teaching.puzzles.logic.validity import VALIDITY_LEVELS
from ikyd.teaching.puzzles.logic_puzzles import knights_puzzle, stored_solving_step, who_puzzle
from ikyd.teaching.puzzles.open_clues import kept_open
from ikyd.teaching.puzzles.rivals import among_rivals
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.steps.conjecture import Conjecture
from ikyd.teaching.steps.solve import Solve

# A code has a level, and then this many of these letters.
_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
_LENGTH = 3
# A puzzle that a student sets has this in place of a level. It is on one of these decks.
SET = "9"
SET_DECKS = ("characters", "shapes")
# Its letters spell a number, which has been multiplied by _JUMBLE to hide the rule.
_SET_LENGTH = 5
_SET_CODES = len(_LETTERS) ** _SET_LENGTH
_JUMBLE = 1_530_307


class Level(NamedTuple):
    """A level says from which decks and rule cards a secret is drawn, and how many rivals it has."""

    about: str
    decks: tuple[str, ...]
    difficulties: tuple[int, ...]
    rivals: int
    looks_back: bool = False


LEVELS = {
    1: Level(_("One thing to notice"), ("characters", "shapes"), (1,), 5),
    2: Level(_("More kinds of rule"), ("characters", "shapes"), (2,), 7),
    3: Level(_("Rules with and, or and not"), ("characters", "shapes"), (3,), 7),
    4: Level(_("Patterns in numbers"), ("numbers", "triples"), (2, 3), 7),
    5: Level(_("The order of the cards matters"), ("characters",), (3, 4), 7, looks_back=True),
}


class PuzzleKind(NamedTuple):
    title: str
    # What each level is about.
    levels: dict[int, str]


# The kinds of puzzle for a course in logic, each with its title and levels. Their puzzles have several steps.
LOGIC_KINDS = {
    "T": (_("Truth tables"), TABLE_LEVELS),
    "V": (_("Validity"), VALIDITY_LEVELS),
    "S": (_("Syllogisms"), SYLLOGISM_LEVELS),
}
# The kinds of puzzle, by the letter that comes before the level in a code.
PUZZLE_KINDS = {
    "": PuzzleKind(_("Secret rules"), {number: level.about for number, level in LEVELS.items()}),
    "W": PuzzleKind(_("Who is it?"), {1: _("Plain clues"), 2: _("Clues with “or”"), 3: _("Clues with “if”")}),
    "G": PuzzleKind(_("Logic grids"), {number: level.about for number, level in GRID_LEVELS.items()}),
    "K": PuzzleKind(
        _("Knights and knaves"),
        {1: _("One speaker at a time"), 2: _("Two speakers together"), 3: _("Three speakers together")},
    ),
    **{
        letter: PuzzleKind(title, {number: level.about for number, level in levels.items()})
        for letter, (title, levels) in LOGIC_KINDS.items()
    },
}
STARTS = [f"{letter}{level}" for letter, kind in PUZZLE_KINDS.items() for level in kind.levels]


def fresh_code(start: int | str, dice: Dice | None = None) -> str:
    """Returns a random code that begins with `start`, which is a level, or a kind's letter and a level."""
    chance = (dice or Dice(None))("code")
    return str(start) + "".join(chance.choices(_LETTERS, k=_LENGTH))


def fresh_codes(start: str, count: int, dice: Dice) -> list[str]:
    """Returns this many different codes that begin with `start`."""
    endings = ["".join(letters) for letters in product(_LETTERS, repeat=_LENGTH)]
    return [start + ending for ending in shuffled(endings, dice("codes", start))[:count]]


def _bare(typed: str) -> str:
    return re.sub(r"[\s-]", "", typed).upper()


def is_a_code(typed: str) -> bool:
    drawn_code = f"({'|'.join(STARTS)})[{_LETTERS}]{{{_LENGTH}}}"
    set_code = f"{SET}[{_LETTERS}]{{{_SET_LENGTH}}}"
    return bool(re.fullmatch(f"{drawn_code}|{set_code}", _bare(typed)))


def tidy_code(typed: str) -> str:
    """Returns a typed code in capitals, with no spaces or dashes. It refuses text that is not a code."""
    if not is_a_code(typed):
        raise IkydError(_("That is not a puzzle code. One looks like this: 2KXM"))
    return _bare(typed)


def kind_and_level(code: str) -> tuple[str, int]:
    """Returns a code's key in PUZZLE_KINDS, and its level."""
    if code[0].isalpha():
        return code[0], int(code[1])
    return "", int(code[0])


def _cover(code: str, *, is_young: bool, title: str = TITLE) -> dict[str, Any]:
    """Returns the fields that the lesson form of every practice puzzle has."""
    return {
        "title": title.format(code=code),
        "takeaway": TAKEAWAY.format(code=code),
        "ages": (7, 10) if is_young else (11, 99),
    }


@lru_cache(maxsize=64)
def _grid_puzzle(code: str) -> LessonSetup:
    """Returns a logic grid. It is remembered, since opening one asks for it several times."""
    level = GRID_LEVELS[int(code[1])]
    story, grid, clues = themed_puzzle(level, Dice(code)("practice"))
    cover = _cover(code, is_young=level.is_for_young, title=GRID_TITLE)
    return lesson_of(PRACTICE + code, LessonForm(**cover, grid=grid, steps=[Solve([*clues], prompt=story)]))


@lru_cache(maxsize=64)
def _logic_puzzle(code: str) -> LessonSetup:
    """Returns a few questions in logic. They are remembered, as a grid is."""
    kind, level = kind_and_level(code)
    _title, levels = LOGIC_KINDS[kind]
    cover = _cover(code, is_young=False)
    cover["ages"] = (14, 99)
    return lesson_of(PRACTICE + code, LessonForm(**cover, steps=levels[level].steps(Dice(code)("practice"))))


def _deduction_puzzle(code: str, built_in: Callable[[str], Deck]) -> LessonSetup:
    kind, level = kind_and_level(code)
    chance = Dice(code)("practice")
    if kind == "W":
        secret, left = who_puzzle(built_in("monsters"), level, chance)
    else:
        secret, left = knights_puzzle(level, chance)
    worlds = left.deck.worlds
    form = LessonForm(
        **_cover(code, is_young=kind == "W" and level < 3),
        deck="" if worlds else left.deck.name,
        worlds=worlds,
        suspects=None if worlds else [card.name for card in left.after(0)],
        secret=secret.name,
        steps=[stored_solving_step(left)],
    )
    return lesson_of(PRACTICE + code, form, left.deck)


def code_of(deck: Deck, chips: Collection[ChipPlace], joint: str) -> str:
    """Returns the code of a puzzle that a student sets. It holds the rule, too jumbled for others to read."""
    places = _places(deck)
    chosen = sum(1 << places.index(place) for place in chips)
    number = chosen * len(JOINTS) + [*JOINTS].index(joint)
    number = number * len(SET_DECKS) + SET_DECKS.index(deck.name)
    number = number * _JUMBLE % _SET_CODES
    code = SET
    for _letter in range(_SET_LENGTH):
        number, digit = divmod(number, len(_LETTERS))
        code += _LETTERS[digit]
    return code


def _places(deck: Deck) -> list[ChipPlace]:
    """Returns the place of each of a deck's chips, in the order of their bits in a code."""
    return [(at, n) for at, row in enumerate(chip_rows(deck)) for n in range(len(row.options))]


def is_fair(secret: Rule | None) -> bool:
    """Says whether there is a secret, and it has both cards that fit and cards that don't."""
    return secret is not None and all(secret.answers(None))


def _set_secret(code: str, built_in: Callable[[str], Deck]) -> Rule:
    """Returns the secret of a puzzle that a student set, by undoing each step of `code_of`."""
    jumbled = sum(_LETTERS.index(letter) * len(_LETTERS) ** at for at, letter in enumerate(code[1:]))
    number = jumbled * pow(_JUMBLE, -1, _SET_CODES) % _SET_CODES
    number, deck_place = divmod(number, len(SET_DECKS))
    chosen, joint_place = divmod(number, len(JOINTS))
    deck = built_in(SET_DECKS[deck_place])
    places = _places(deck)
    chips = [place for at, place in enumerate(places) if chosen >> at & 1]
    secret = built_rule(deck, chip_rows(deck), chips, [*JOINTS][joint_place])
    has_unknown_chips = chosen.bit_length() > len(places)
    if secret is None or has_unknown_chips or not is_fair(secret):
        raise IkydError(_("No puzzle has that code. Check each letter."))
    return secret


def _drawn_secret(level: Level, built_in: Callable[[str], Deck], chance: Random) -> Rule:
    """Returns a random rule card that suits the level, and that can be built from chips."""
    deck = built_in(chance.choice(level.decks))
    suited = [
        rule
        for rule in shuffled(deck.rules, chance)
        if rule.difficulty in level.difficulties and rule.looks_back == level.looks_back
    ]
    return next(rule for rule in suited if chips_for(rule, chip_rows(deck, level.looks_back)))


def _opening_clues(scene: RuleScene, chance: Random) -> list[str]:
    """Returns the names of a random card that fits and then of one that doesn't, where there are such."""
    names = []
    for fits in (True, False):
        suited = [card for card in scene.deck if scene.verdict(card) is fits]
        card = chance.choice(suited or scene.deck.cards)
        scene = scene.tested(card)
        names.append(card.name)
    return names


def puzzle(code: str, built_in: Callable[[str], Deck], *, as_drawn: bool = False) -> LessonSetup:
    """Returns the puzzle that a code stands for, as a lesson.

    It uses the built-in decks, as a teacher's own copies would change what a code means. With `as_drawn`,
    even an opening clue that gives the secret away stays, as it does in work from the first two releases.
    """
    if code[0] == "G":
        return _grid_puzzle(code)
    if code[0] in LOGIC_KINDS:
        return _logic_puzzle(code)
    if code[0].isalpha():
        return _deduction_puzzle(code, built_in)
    chance = Dice(code)("practice")
    if code[0] == SET:
        level = LEVELS[3]
        secret = _set_secret(code, built_in)
    else:
        level = LEVELS[int(code[0])]
        secret = _drawn_secret(level, built_in, chance)
    # The student makes rules of their own, so our list is only for comparing afterward.
    rules = among_rivals(secret, level.rivals, is_for_young=False)
    scene = RuleScene(secret, Hypotheses.of(Space(secret.deck, rules)))
    clues = _opening_clues(scene, chance)
    if not as_drawn:
        clues = [*kept_open(scene, clues, chance)]
    is_young = code[0] in "12"
    form = LessonForm(
        **_cover(code, is_young=is_young),
        deck=secret.deck.name,
        rules=[rule.text for rule in rules],
        secret=secret.text,
        steps=[Conjecture(clues=[*clues], ways=["build"] if is_young else None)],
    )
    return lesson_of(PRACTICE + code, form, secret.deck)
