"""The tests of lessons on grids share these puzzles and presses."""

import ikyd
from tests.samples import lesson_text

PETS = {"person": ["Ann", "Bo", "Cy"], "pet": ["cat", "dog", "fish"], "age": [7, 8, 9]}
CLUES = ["age(cat) = age(dog) + 2", "age(Ann) = 7", "pet(Bo) != cat"]
SOLUTION = "Ann: dog, 7; Bo: fish, 8; Cy: cat, 9"
WRONG = "Ann: dog, 7; Bo: cat, 9; Cy: fish, 8"
SOLVE = {"kind": "solve", "told": CLUES}
EVERY_STEP = [
    {"kind": "tell", "text": "Now {{left}} of {{total}} are left.", "told": CLUES[:1]},
    {"kind": "follows", "claim": "pet(Ann) = dog", "suppose": "age(Ann) = 7"},
    {"kind": "rule-out", "clue": CLUES[1]},
    {"kind": "solve", "told": CLUES[2:]},
    {"kind": "multiple-choice", "prompt": "Who is oldest?", "options": ["Ann", "Cy"], "answer": "Cy"},
    {"kind": "explain", "prompt": "Why is it {{secret}}?"},
]


def grid_text(*steps, categories=PETS, grid=None, **settings):
    table = {"categories": categories, **(grid or {})}
    return lesson_text(*steps, **{"deck": None, "rules": None, "secret": None, "grid": table} | settings)


def saved(folder, *steps, **settings):
    path = folder / "lessons" / "pets.toml"
    path.parent.mkdir(exist_ok=True)
    path.write_text(grid_text(*steps, **settings), encoding="utf-8")
    return path


def loaded(folder, *steps, **settings):
    return ikyd.load_lesson(saved(folder, *steps, **settings))


def told(grid, clues):
    left = ikyd.suspects(grid)
    for clue in clues:
        left = left.told(clue)
    return left


def ticking(name, categories=PETS):
    """Returns the presses that tick each row of a world, from the places of its items in the categories."""
    items = [str(item) for listed in categories.values() for item in listed]
    presses = []
    for row, words in enumerate(name.split("; ")):
        for item in words.partition(": ")[2].split(", "):
            presses += [f"mark:{row}.{items.index(item)}"] * 2
    return presses
