"""Several tests share these small decks and lessons."""

import io
import json
import random
import zipfile
from itertools import product

import openpyxl
import pandas as pd
from PIL import Image, ImageDraw
from pillow_heif import register_heif_opener

import ikyd
from ikyd.common.settings import Settings
from ikyd.teaching.lessons import loading
from ikyd.teaching.library import Library

FOUR_RULES = ["color = pink", "character = cat", "number is odd", "color = blue"]

CHARACTER_TESTS = [
    *(f"character = {one}" for one in ("taco", "cat", "goat", "pizza")),
    *(f"color = {one}" for one in ("pink", "blue", "green")),
    *(f"number = {one}" for one in range(1, 7)),
    *(f"number >= {one}" for one in (3, 4, 5)),
    "number is odd",
]

PINK, CAT, ODD, BLUE = FOUR_RULES
LOGIC = [
    "truth-tables",
    "does-it-follow",
    "say-it-in-symbols",
    "all-some-and-none",
    "i-know-that-you-dont-know",
]


def booleans(columns):
    """Returns a deck with a card for each way to answer some yes/no columns, with a name such as 011."""
    rows = product([False, True], repeat=len(columns))
    named = [("".join(str(int(cell)) for cell in row), *row) for row in rows]
    return ikyd.load_deck(pd.DataFrame(named, columns=["name", *columns]))


def zoo():
    """Returns a deck with every kind of column, awkward names, and unknown cells."""
    return ikyd.load_deck(
        pd.DataFrame(
            {
                "name": ["bee", "Moose", "sea horse", 'the "yeti"', "ox", "kangaroo"],
                "legs": [6, 4, 0, None, 4, 2],
                "weight": [0.1, 450, 0.2, 200, None, 0.3],
                "blue eyes": [False, False, None, True, False, True],
                "home": ["hive", "and", "sea", None, "3", "not"],
                "not": [True, False, True, None, False, True],
            }
        )
    )


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_toml(one)}" for key, one in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def lesson_text(*steps, **settings):
    """Returns a lesson file with these steps. A setting of None is left out."""
    usual = {
        "format": 1,
        "title": "Sample",
        "deck": "characters",
        "rules": FOUR_RULES,
        "secret": FOUR_RULES[1],
    }
    given = usual | {"steps": list(steps) or [cross_out("pink cat 3")]} | settings
    return "".join(f"{key} = {_toml(value)}\n" for key, value in given.items() if value is not None)


def cross_out(card):
    return {"kind": "cross-out", "card": card}


# Whichever of pink, cat and odd is the secret, the Keeper says the same all the way to the last step.
EVERY_KIND = [
    {"kind": "tell", "text": "Hello"},
    cross_out("pink cat 3"),
    {"kind": "predict", "card": "pink goat 2"},
    {"kind": "choose-test", "cards": ["pink cat 5", "green cat 2"]},
    {"kind": "investigate"},
    {"kind": "state-rule"},
]
EXPLAIN = {"kind": "explain", "prompt": "Why?", "starter": "I know because…", "sample": "Only cats fit."}

ANIMALS = [
    ["Animal", "Legs", "Flies", "Lays eggs", "Fur", "Habitat", "Weight (kg)"],
    *(
        [name, int(legs), *("x" if mark in marks else None for mark in "fec"), home, float(weight)]
        for name, legs, marks, home, weight in map(
            str.split,
            [
                "bat 2 fc cave 0.02",
                " bee 6 fe meadow 0.0001",
                " cat 4 c farm 4",
                " cow 4 c farm 700",
                " crab 10 e sea 0.5",
                "\n            dog 4 c farm 20",
                " dolphin 0 - sea 200",
                " duck 2 fe pond 1.2",
                " eagle 2 fe forest 5",
                " fox 4 c forest 6",
                "\n            frog 4 e pond 0.03",
                " hen 2 e farm 2",
                " horse 4 c farm 500",
                " newt 4 e pond 0.01",
                " octopus 8 e sea 15",
                "\n            otter 4 c pond 10",
                " owl 2 fe forest 1.5",
                " penguin 2 e sea 25",
                " platypus 4 ec pond 2",
                " rabbit 4 c meadow 2",
                "\n            seal 0 c sea 100",
                " snail 0 e meadow 0.01",
                " snake 0 e forest 3",
                " swan 2 fe pond 10",
                " whale 0 - sea 30000",
                "\n            butterfly 6 fe meadow 0.0005",
            ],
        )
    ),
]
AT = ANIMALS[0].index


def workbook(rows, edit=lambda book: None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    edit(book)
    book.save(file)
    return file.getvalue()


def load_lesson(source):
    return loading.load_lesson(source, Settings.from_environment().data)


def library():
    return Library(Settings.from_environment().data)


LEAVES = {
    "oak": ("y", "green"), "maple": ("y", "red"), "beech": ("n", "green"), "holly": ("n", "green"),
    "hawthorn": ("y", "green"), "red_birch": ("n", "red"), "ginkgo": ("y", "yellow"), "elm": ("n", "yellow"),
}  # fmt: skip


def photo(kind="JPEG", size=(400, 300), seed=0, color="green", **more):
    """Returns a photo whose top left corner is black."""
    chance, image = random.Random(seed), Image.new("RGB", size, "ivory")
    draw, (width, height) = ImageDraw.Draw(image), size
    draw.polygon([(chance.uniform(0.1, 1) * width, chance.uniform(0.1, 1) * height) for _ in range(7)], color)
    draw.rectangle((0, 0, width // 8, height // 8), "black")
    register_heif_opener()
    image.save(file := io.BytesIO(), kind, **more)
    return file.getvalue()


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def leaf_photos():
    return {
        f"Leaves/{name}.JPG": photo(seed=n, color=facts[1]) for n, (name, facts) in enumerate(LEAVES.items())
    }
