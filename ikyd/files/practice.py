"""Endless practice: a short code stands for a whole puzzle, the same on every machine with this release."""

import re
import secrets
from collections.abc import Callable
from typing import NamedTuple

from ikyd.common.chance import Dice
from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.files.lesson_forms import LessonForm
from ikyd.files.lessons import lesson_of
from ikyd.inference.hypotheses import Hypotheses
from ikyd.inference.spaces import Space
from ikyd.inference.twins import can_refute
from ikyd.maker.blueprint import blueprint
from ikyd.rules.deck import Deck
from ikyd.teaching.clue_choice import possible_clues
from ikyd.teaching.lesson import Lesson
from ikyd.teaching.scene import Scene
from ikyd.teaching.steps.cross_out import CrossOut
from ikyd.teaching.steps.investigate import Investigate
from ikyd.teaching.steps.state_rule import StateRule
from ikyd.teaching.steps.tell import Tell

PRACTICE = "practice/"
_LETTERS, _LENGTH = "BCDFGHJKMNPQRSTVWXZ", 3


class Level(NamedTuple):
    about: str
    decks: tuple[str, ...]
    difficulties: tuple[int, ...]
    rivals: int
    looks_back: bool = False


LEVELS = {
    1: Level(_("One thing to notice"), ("characters", "shapes"), (1,), 3),
    2: Level(_("More rules to keep track of"), ("characters", "shapes"), (1, 2), 5),
    3: Level(_("Rules with and, or and not"), ("characters", "shapes"), (2, 3), 7),
    4: Level(_("Patterns in numbers"), ("numbers", "triples"), (2, 3), 7),
    5: Level(_("The order of the cards matters"), ("characters",), (3, 4), 7, looks_back=True),
}


def fresh_code(level: int) -> str:
    return str(level) + "".join(secrets.choice(_LETTERS) for _letter in range(_LENGTH))


def tidy_code(typed: str) -> str:
    code = re.sub(r"[\s-]", "", typed).upper()
    if not re.fullmatch(f"[1-{len(LEVELS)}][{_LETTERS}]{{{_LENGTH}}}", code):
        raise IkydError(_("That is not a puzzle code. One looks like this: 2KXM"))
    return code


def puzzle(code: str, built_in: Callable[[str], Deck]) -> Lesson:
    """It uses the built-in decks, as a teacher's own copies would change what a code means."""
    number, chance = int(code[0]), Dice(code)("practice")
    level = LEVELS[number]
    deck = built_in(chance.choice(level.decks))
    suited = [
        rule
        for rule in deck.rules
        if rule.difficulty in level.difficulties and rule.looks_back == level.looks_back
    ]
    secret = chance.choice(suited)
    rules = blueprint(secret, "7-10" if number < 3 else "11-15", level.rivals).rules
    # It is drawn again from the list. Otherwise it would always be the rule that is most like the others.
    secret = chance.choice(
        [
            rule
            for rule in rules
            if rule.looks_back == level.looks_back
            and all(can_refute(rule, other, None) for other in rules if other != rule)
        ]
        or [secret]
    )
    start = Scene(secret, Hypotheses.of(Space(deck, rules)))
    gentle = [
        step for step in possible_clues(start) if step.fits and step.refutes.bit_count() <= len(rules) // 2
    ]
    useful = [step for step in gentle if step.refutes] or gentle or possible_clues(start)
    first = chance.choice(useful).card.name
    is_told = not start.tested(deck.card(first)).seen.alive ^ start.seen.alive
    form = LessonForm(
        title=_("Puzzle {code}").format(code=code),
        takeaway=_("Give a friend the code {code} to try this same puzzle.").format(code=code),
        ages=(7, 10) if number < 3 else (11, 99),
        deck=deck.name,
        rules=[rule.text for rule in rules],
        secret=secret.text,
        steps=[
            Tell(
                text=_("The **secret rule** is on the list.\nHere is one clue."), picture="🔍", clues=[first]
            )
            if is_told
            else CrossOut(card=first),
            Investigate(),
            StateRule(ways=["pick"]),
        ],
    )
    return lesson_of(PRACTICE + code, form, deck)
