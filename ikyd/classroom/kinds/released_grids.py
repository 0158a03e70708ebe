"""This migration gives back the practice grids of the second release, whose codes now stand for others.

A handed-in file has only a puzzle's code and outline, so marking one takes the puzzle as it was. The data
file has a line for each code, in alphabetical order. A clue there is a capital for its form, a digit for each
person that it names, and a small letter for each thing. Neither that file nor the words below may change.
"""

import bz2
import re
from functools import cache
from itertools import product
from pathlib import Path

from ikyd.inference.deduction.suspects import Suspects
from ikyd.rules.world_form import Worlds
from ikyd.rules.worlds import worlds_deck
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.loading import PRACTICE, lesson_of
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.scenes.rule_lists import Worded
from ikyd.teaching.steps.solve import Solve

TABLE = Path(__file__).with_suffix(".txt.bz2")
_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
# By level, the number of people and the number of topics.
_SIZES = {"1": (3, 2), "2": (4, 2), "3": (4, 3)}
_PEOPLE = ("ann", "bo", "cy", "di")
_THINGS = {
    "pet": {"cat": "🐱", "dog": "🐶", "fish": "🐟", "rabbit": "🐰"},
    "snack": {"apple": "🍎", "cookie": "🍪", "pretzel": "🥨", "banana": "🍌"},
    "toy": {"ball": "⚽", "drum": "🥁", "kite": "🪁", "robot": "🤖"},
}
_BY_LETTER = dict(
    zip("abcdefghijkl", [(topic, thing) for topic in _THINGS for thing in _THINGS[topic]], strict=True)
)


@cache
def _lines() -> dict[str, str]:
    codes = ("G" + "".join(signs) for signs in product(_SIZES, _LETTERS, _LETTERS, _LETTERS))
    text = bz2.decompress(TABLE.read_bytes()).decode()
    return dict(zip(codes, text.split(), strict=True))


def released_grid(code: str) -> LessonSetup | None:
    """Returns the puzzle that a code stood for in the second release, or None if it was no grid's code."""
    if code not in _lines():
        return None
    size, topic_count = _SIZES[code[1]]
    people, topics = _PEOPLE[:size], [*_THINGS][:topic_count]
    pictures = {topic: dict([*_THINGS[topic].items()][:size]) for topic in topics}
    worlds = Worlds(
        columns={f"{who}_{topic}": [*pictures[topic]] for topic in topics for who in people},
        distinct=[[f"{who}_{topic}" for who in people] for topic in topics],
        verb="has the",
        pictures={thing: picture for topic in topics for thing, picture in pictures[topic].items()},
    )
    written = re.findall(r"([A-Z])(\d*)([a-z]+)", _lines()[code])
    clues = [_clue(form, digits, letters, people) for form, digits, letters in written]
    left = Suspects.of(worlds_deck(worlds))
    for clue in clues:
        left = left.told(clue.rule)
    (secret,) = left
    form = LessonForm(
        title=f"Puzzle {code}",
        takeaway=f"Give a friend the code {code} to try this same puzzle.",
        ages=(11, 99),
        worlds=worlds,
        secret=secret.name,
        steps=[Solve([*clues])],
    )
    return lesson_of(PRACTICE + code, form, left.deck)


def _clue(form: str, digits: str, letters: str, everyone: tuple[str, ...]) -> Worded:
    named = [_PEOPLE[int(digit)] for digit in digits]
    things = [_BY_LETTER[letter] for letter in letters]
    boxes = [[f"{who}_{topic} = {thing}" for topic, thing in things] for who in named or everyone]
    names = [who.capitalize() for who in named]
    one, other = things[0][1], things[-1][1]
    someone_has_all = " or ".join(" and ".join(some) for some in boxes)
    match form:
        case "I":
            return Worded(someone_has_all)
        case "N":
            return Worded(f"not {someone_has_all}")
        case "O":
            return Worded(someone_has_all, f"{names[0]} or {names[1]} has the {one}.")
        case "X":
            return Worded(
                f"not ({' or '.join(boxes[0])})", f"{names[0]} has neither the {one} nor the {other}."
            )
        case "W":
            return Worded(someone_has_all, f"Whoever has the {one} also has the {other}.")
    return Worded(f"not ({someone_has_all})", f"Whoever has the {one} does not have the {other}.")
