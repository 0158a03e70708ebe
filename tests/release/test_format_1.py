"""What the first release stored opens whole. Its files here must never be made again from a later one."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import get_args

import pytest
from msgspec.structs import fields

import ikyd
from ikyd.classroom.store.digests import digest_of_text, exact_content
from ikyd.common.settings import STORE_NAME
from ikyd.files.workspace import copy_kit
from ikyd.games.line import companion as line_companion
from ikyd.games.line import moves as line
from ikyd.games.rings import companion as rings_companion
from ikyd.games.rings import moves as rings
from ikyd.inference.induction import explorer
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.scenes import moves as lesson_moves
from tests.classes import Device, School
from tests.samples import load_lesson

FILES = Path(__file__).with_name("format-1")


def test_a_store_in_format_1_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / STORE_NAME)) as db:
        db.executescript(Path(__file__).with_name("format-1.sql").read_text(encoding="utf-8"))
    school = School(tmp_path)
    first, second = map(school.device, school.roster.students(1))
    assert "Step 2 of 7" in first.text
    assert "Step 2 of 7" in second.text
    frame = ikyd.results(tmp_path)
    assert frame.last_answer[frame.kind == "explain"].tolist() == ["Cats fit."]
    assert frame.activity[frame.kind == "game"].tolist() == ["line", "rings"]
    school.teacher.press("free")
    assert "Clue 1" in first.press("home", "open:game/line").text
    assert "3 of these 4 rules" in first.press("home", "open:tool/explorer").text
    assert "Table companion, with the 4 rule cards" in second.press("home", "open:game/line").text


@pytest.mark.parametrize(
    ("module", "released"),
    [
        (lesson_moves, "Answer choices, Try card, Next, Back, StartAgain, GoTo step"),
        (line, "Play seat cards, Trade seat, Pick seat place, Open card, Verdict added, Undo, Offer rules"),
        (rings, "Place seat thing region, Verdict region, GiveClue thing region, Overrule thing region"),
        (rings, "Undo placement, Guess rule, Shuffle order"),
        (line, "Shuffle order"),
        (line_companion, "Enter kind cards added, Strike place, Flip place"),
        (rings_companion, "Enter thing region, Strike thing, Overrule thing region"),
        (explorer, "Mark card fits, Unmark place"),
    ],
)
def test_moves_keep_their_names_and_fields(module, released):
    moves = {move.__name__: [one.name for one in fields(move)] for move in get_args(module.Move)}
    for name, *known in map(str.split, released.split(",")):
        assert moves[name][: len(known)] == known


EVERY_ARGUMENT = {"seed": 7, "players": ["person", "random"], "difficulty": "any", "rings": 2, "coop": True}
EVERY_ARGUMENT |= {"secret": ["alive", "Has an O"], "deck": "things", "panel": "list", "whole_class": True}


@pytest.mark.parametrize(
    ("game", "arguments", "key"),
    [
        ("line", {}, "game/line/e6299129abf7"),
        ("line", {"close_calls": True, "deck": "shapes", "players": 2}, "game/line/9ee4a8084816"),
        ("rings", EVERY_ARGUMENT, "game/rings/ea60c29545e8"),
    ],
)
def test_a_served_call_of_play_keeps_its_game_under_the_same_key(school, monkeypatch, game, arguments, key):
    school.serve(monkeypatch)
    Device(ikyd.play(game, **arguments)._presenter.screen, school.roster.join())
    assert school.roster.store.rows("SELECT activity FROM works") == [(key,)]


@pytest.mark.parametrize(
    ("name", "keys", "digest"),
    [
        (
            "every-setting",
            "character = cat, number >= 5, number is odd, can't tell, 36, 1, green cat 2, 1, "
            "character = cat, Only “Cats” is left., blue taco 1",
            "3e6e42e7f11ec693c10e1613cc321a4b",
        ),
        (
            "made",
            "Flies, Legs = 2, Legs < 3, Legs >= 4, can't tell, not Flies, Legs = 4, Answers will vary., "
            "bat, bee, Flies",
            "7b0eb92044d7a9d6fd297908db3898fd",
        ),
    ],
)
def test_a_lesson_has_the_same_answers_and_is_stored_as_the_same_lesson(tmp_path, name, keys, digest):
    lesson = load_lesson(FILES / f"lessons/{name}.toml")
    assert ", ".join(part for one in walk(lesson) for part in one.key or ()) == keys
    # Under another digest, a class that began it before an upgrade would be split from one that began after.
    today, old = exact_content(lesson), json.loads(exact_content(lesson).json)
    old["steps"] = [dict(sorted(step.items(), key=lambda item: item[0] == "prompt")) for step in old["steps"]]
    text = json.dumps(old, ensure_ascii=False, separators=(",", ":"))
    assert digest_of_text(text) == digest
    with closing(sqlite3.connect(tmp_path / STORE_NAME)) as db, db:
        db.executescript(Path(__file__).with_name("format-1.sql").read_text(encoding="utf-8"))
        db.execute("INSERT INTO materials VALUES (?, ?)", [digest, text])
        db.execute("INSERT INTO works VALUES (99, 1, 1, ?, 'lesson', ?, '{}', 0, NULL)", [name, digest])
        db.execute("UPDATE classes SET plan = ?", [json.dumps({"lesson": name, "material": digest})])
    roster = School(tmp_path).roster
    assert roster.current.plan.material == today.digest
    assert roster.store.rows(
        "SELECT digest, json FROM materials JOIN works ON material = digest WHERE id = 99"
    ) == [today]
    assert not roster.store.rows("SELECT 1 FROM materials WHERE digest NOT IN (SELECT material FROM works)")


def test_a_deck_beside_its_table():
    deck = ikyd.load_deck(FILES / "decks/pets.deck.toml")
    assert deck.to_frame().loc["flamingo"].tolist() == [2, True, "pink", 3.5]
    assert [str(rule) for rule in deck.rules[:3]] == [
        "The pet can fly.",
        "The pet has 4 legs or more.",
        "The pet is warm-colored.",
    ]
    first, face = deck.rules[0], deck.card("bee").face
    assert (first.title, first.family, first.difficulty, first.note) == ("Fliers", "body", 1, "By itself.")
    assert (face.caption, face.picture, face.color, face.count) == ("bee (yellow)", "🐝", "yellow", 6)


def test_a_deck_that_the_maker_saved():
    deck = ikyd.load_deck(FILES / "decks/zoo.deck.toml")
    assert (len(deck), len(deck.rules), deck.card("bat").face.picture) == (14, 6, "🦇")
    assert deck.to_frame().loc["bat"].to_dict() == {"Legs": 2, "Flies": True, "Lays eggs": False, "Fur": True}


def test_the_record_of_copies_still_tells_a_changed_file_from_an_old_one(write, tmp_path):
    for name, text in {"a": "old", "b": "mine"}.items():
        write(f"lessons/{name}.toml", text)
        write(f"kit/lessons/{name}.toml", "new")
    shutil.copy(FILES / ".ikyd-copies.json", tmp_path)
    copy_kit(tmp_path, tmp_path / "kit")
    assert [(tmp_path / f"lessons/{name}.toml").read_text() for name in "ab"] == ["new", "mine"]
