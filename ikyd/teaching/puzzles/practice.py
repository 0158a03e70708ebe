"""Endless practice: a short code stands for a whole puzzle, the same on every machine with this release."""

import re
from collections.abc import Callable, Collection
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
from ikyd.teaching.lessons.practice_wording import TAKEAWAY, TITLE
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.puzzles.logic_puzzles import grid_puzzle, knights_puzzle, stored_solving_step, who_puzzle
from ikyd.teaching.puzzles.rivals import among_rivals
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.steps.conjecture import Conjecture

_LETTERS, _LENGTH = "BCDFGHJKMNPQRSTVWXZ", 3
# A puzzle that a student sets has this in place of a level.
SET, SET_DECKS, _SET_LENGTH, _JUMBLE = "9", ("characters", "shapes"), 5, 1_530_307


class Level(NamedTuple):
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


# By the letter that comes before the level in a code.
KINDS = {
    "": PuzzleKind(_("Secret rules"), {number: level.about for number, level in LEVELS.items()}),
    "W": PuzzleKind(_("Who is it?"), {1: _("Plain clues"), 2: _("Clues with “or”"), 3: _("Clues with “if”")}),
    "G": PuzzleKind(
        _("Logic grids"),
        {1: _("One clue at a time"), 2: _("Two clues together"), 3: _("Three clues together")},
    ),
    "K": PuzzleKind(
        _("Knights and knaves"),
        {1: _("One speaker at a time"), 2: _("Two speakers together"), 3: _("Three speakers together")},
    ),
}
STARTS = [f"{letter}{level}" for letter, kind in KINDS.items() for level in kind.levels]


def fresh_code(start: int | str, dice: Dice | None = None) -> str:
    """It starts with a level, or with a kind and a level."""
    return str(start) + "".join((dice or Dice(None))("code").choices(_LETTERS, k=_LENGTH))


def _bare(typed: str) -> str:
    return re.sub(r"[\s-]", "", typed).upper()


def is_a_code(typed: str) -> bool:
    return bool(
        re.fullmatch(
            f"({'|'.join(STARTS)})[{_LETTERS}]{{{_LENGTH}}}|{SET}[{_LETTERS}]{{{_SET_LENGTH}}}", _bare(typed)
        )
    )


def tidy_code(typed: str) -> str:
    if not is_a_code(typed):
        raise IkydError(_("That is not a puzzle code. One looks like this: 2KXM"))
    return _bare(typed)


def kind_and_level(code: str) -> tuple[str, int]:
    kind = code[0] if code[0].isalpha() else ""
    return kind, int(code[len(kind)])


def _cover(code: str, *, is_young: bool) -> dict[str, Any]:
    return {
        "title": TITLE.format(code=code),
        "takeaway": TAKEAWAY.format(code=code),
        "ages": (7, 10) if is_young else (11, 99),
    }


def _logic_puzzle(code: str, built_in: Callable[[str], Deck]) -> LessonSetup:
    (kind, level), chance = kind_and_level(code), Dice(code)("practice")
    if kind == "W":
        secret, left = who_puzzle(built_in("monsters"), level, chance)
    else:
        secret, left = (grid_puzzle if kind == "G" else knights_puzzle)(level, chance)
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
    """For a puzzle that a student sets. The code holds its rule, too jumbled for a classmate to read."""
    places = _places(deck)
    number = sum(1 << places.index(place) for place in chips) * len(JOINTS) + [*JOINTS].index(joint)
    number = (number * len(SET_DECKS) + SET_DECKS.index(deck.name)) * _JUMBLE % len(_LETTERS) ** _SET_LENGTH
    return SET + "".join(_LETTERS[number // len(_LETTERS) ** at % len(_LETTERS)] for at in range(_SET_LENGTH))


def _places(deck: Deck) -> list[ChipPlace]:
    return [(at, n) for at, row in enumerate(chip_rows(deck)) for n in range(len(row.options))]


def is_fair(secret: Rule | None) -> bool:
    return secret is not None and all(secret.answers(None))


def _set_secret(code: str, built_in: Callable[[str], Deck]) -> Rule:
    size = len(_LETTERS) ** _SET_LENGTH
    number = sum(_LETTERS.index(letter) * len(_LETTERS) ** at for at, letter in enumerate(code[1:]))
    number, which = divmod(number * pow(_JUMBLE, -1, size) % size, len(SET_DECKS))
    (chosen, joint), deck = divmod(number, len(JOINTS)), built_in(SET_DECKS[which])
    chips = [place for at, place in enumerate(_places(deck)) if chosen >> at & 1]
    secret = built_rule(deck, chip_rows(deck), chips, [*JOINTS][joint])
    if secret is None or chosen >> len(_places(deck)) or not is_fair(secret):
        raise IkydError(_("No puzzle has that code. Check each letter."))
    return secret


def puzzle(code: str, built_in: Callable[[str], Deck]) -> LessonSetup:
    """It uses the built-in decks, as a teacher's own copies would change what a code means."""
    if code[0].isalpha():
        return _logic_puzzle(code, built_in)
    chance, level = Dice(code)("practice"), LEVELS[3 if code[0] == SET else int(code[0])]
    if code[0] == SET:
        secret = _set_secret(code, built_in)
    else:
        deck = built_in(chance.choice(level.decks))
        suited = [
            rule
            for rule in shuffled(deck.rules, chance)
            if rule.difficulty in level.difficulties and rule.looks_back == level.looks_back
        ]
        secret = next(rule for rule in suited if chips_for(rule, chip_rows(deck, level.looks_back)))
    # Our list is for comparing afterward.
    rules = among_rivals(secret, level.rivals, is_for_young=False)
    scene, clues = RuleScene(secret, Hypotheses.of(Space(secret.deck, rules))), []
    for fits in (True, False):
        card = chance.choice(
            [card for card in secret.deck if scene.verdict(card) is fits] or secret.deck.cards
        )
        scene = scene.tested(card)
        clues.append(card.name)
    is_young = code[0] in "12"
    form = LessonForm(
        **_cover(code, is_young=is_young),
        deck=secret.deck.name,
        rules=[rule.text for rule in rules],
        secret=secret.text,
        steps=[Conjecture([*clues], ["build"] if is_young else None)],
    )
    return lesson_of(PRACTICE + code, form, secret.deck)
