"""Under another language, every screen's wording is translated, and nothing that is stored changes."""

import csv
import json
import os
import re
import subprocess
import sys
import tomllib
from collections import defaultdict
from pathlib import Path

import pytest

from ikyd.files.text import ENCODINGS
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.puzzles.grids.themes import THEMES
from tests.english.pseudo_language import MARK, WORD
from tests.english.walks import OWN_LESSONS, TABLE
from tests.random_walks import TYPED
from tests.samples import load_lesson

ROOT = Path(__file__).parents[2]
# The values of these settings are keywords of the file format, and so must not reach a screen as they are.
KEYWORDS = ("kind", "panel", "ways", "skill", "style")
# These are tables whose keys are an author's words.
NAMING = ("categories", "columns", "groups", "pictures", "words", "timing")
# A code, a letter on a card or in a formula, the name of a file, or a blank that an author may edit.
CODE = re.compile(r"\b[A-Z\d]{4,}\b|\b[B-HJ-Zb-z]\b|^[AI]$|\w+\.(json|sqlite)\b|\{\{\w+\}\}")
# A refusal may quote one word of what was typed. Outside quotation marks, that word must be translated.
QUOTED_BACK = re.compile("|".join(f"“{re.escape(word)}”" for text in TYPED for word in text.split()))


def recorded(folder):
    """Each language needs a process of its own, since messages are translated at import."""
    environment = os.environ | {"PYTHONHASHSEED": "0"}
    files = {language: folder / f"{language}.json" for language in ("english", "pseudo")}
    for language, file in files.items():
        command = [sys.executable, "-m", "tests.english.record_walks", language, str(file)]
        subprocess.run(command, cwd=ROOT, env=environment, check=True, timeout=300)
    return [json.loads(file.read_text(encoding="utf-8")) for file in files.values()]


def texts_in(value, key=""):
    if isinstance(value, str) and key not in KEYWORDS:
        yield value
    elif isinstance(value, list):
        for one in value:
            yield from texts_in(one, key)
    elif isinstance(value, dict):
        if key in NAMING:
            yield from value
        for name, one in value.items():
            yield from texts_in(one, name)


def material():
    """Yields every text that a deck, a lesson or a student brings to the walks."""
    tables = [path.read_text(encoding="utf-8") for path in ROOT.glob("decks/*.csv")]
    for table in (*tables, TABLE):
        yield from (cell for row in csv.reader(table.splitlines()) for cell in row)
    paths = [*ROOT.glob("decks/*.toml"), *ROOT.glob("lessons/*.toml")]
    for file in (*(path.read_text(encoding="utf-8") for path in paths), *OWN_LESSONS.values()):
        yield from texts_in(tomllib.loads(file))
    yield from (path.name.partition(".")[0] for path in paths)
    for theme in THEMES:
        yield from (theme.noun, theme.ranking.name, theme.ranking.unit, *map(str, theme.ranking.items))
        yield from (name for alike in theme.names for name in alike.split())
        yield from (word for things in theme.things for word in (things.name, *things.pictures))
    yield from TYPED
    # These are in the random walks' own worlds and arguments.
    yield from ("hen", "cats", "pets", "all cats are pets", "some pets are cats")
    for walked in walk(load_lesson("all-some-and-none")):
        yield from map(str, walked.after.remaining.terms)
    yield from ("utf-8", *ENCODINGS)
    # We made these up for the bare table, and they are stored with it: a heading, and its noun.
    yield from ("column 4", "card")


def words_in(text):
    return tuple(re.findall(f"{WORD}{MARK}?", re.sub(r"’s\b", "", CODE.sub("", text)).casefold()))


def phrases_of(texts):
    """Returns the pieces between the texts' blanks, TeX, lines and sentences, by their first words."""
    phrases = defaultdict(set)
    for text in texts:
        for piece in re.split(r"\$+[^$]*\$+|\{[^{}]*\}|\n|(?<=[.?!:]) ", text):
            if words := words_in(piece):
                phrases[words[0]].add(words)
    return phrases


def untranslated(run, phrases):
    """Returns the words that have no mark, and are not part of a whole phrase of the material.

    A lone word would prove nothing, since most words are in some lesson.
    """
    words, found, covered_to = words_in(run), [], 0
    for at, word in enumerate(words):
        ends = [at + len(one) for one in phrases.get(word, ()) if words[at : at + len(one)] == one]
        covered_to = max([covered_to, *ends])
        if at >= covered_to and not word.endswith(MARK):
            found.append(word)
    return found


@pytest.mark.slow
def test_all_wording_is_translated_and_nothing_that_is_stored_is(tmp_path):
    english, pseudo = recorded(tmp_path)
    phrases = phrases_of(material())
    left = {
        f"{' '.join(words)} (in the walk {name}: {run})"
        for name, runs in pseudo["wording"].items()
        for run in runs
        if (words := untranslated(run, phrases)) and untranslated(QUOTED_BACK.sub("", run), phrases)
    }
    assert sorted(left) == []

    for name, tables in english["stored"].items():
        for table, rows in tables.items():
            assert rows
            assert pseudo["stored"][name][table] == rows, f"The {table} of the walk {name} differ."
