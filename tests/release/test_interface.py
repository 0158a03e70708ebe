"""This pins every name, argument and flag of the first release. A later one may only add to them."""

import json
from inspect import Parameter, signature

import pytest
from typer.main import get_command
from typer.testing import CliRunner

import ikyd
from ikyd.cli import app

FUNCTIONS = {
    "lesson": lambda source, *, whole_class=False: 0,
    "play": lambda game, *, seed=None, players=None, keeper="computer", difficulty=None, secret=None,
    rings=None, coop=False, close_calls=False, deck=None, panel=None, whole_class=False: 0,
    "home": lambda: 0,
    "make": lambda: 0,
    "load_deck": lambda source, **options: 0,
    "hypotheses": lambda deck, rules=None: 0,
    "conjunctions": lambda deck, columns=None: 0,
    "formulas": lambda deck, tests=None, max_tests=3: 0,
    "compare": lambda start, strategies, *, games=100, seed=0: 0,
    "explore": lambda start=None: 0,
    "exercises": lambda lesson, seed=0: 0,
    "results": lambda data=None, *, class_name=None: 0,
}  # fmt: skip
# A method's arguments, or None for a plain attribute.
MEMBERS = {
    "deck": {"to_frame": lambda: 0, "rules": None, "rule": lambda text: 0},
    "rule": {"text": None, "fits": lambda card, previous=None: 0, "family": None, "difficulty": None},
    "hypotheses": {
        **dict.fromkeys(["yes", "no"], lambda card: 0),
        **dict.fromkeys(["probabilities", "beliefs"], lambda sampling="weak", error=0: 0),
        **dict.fromkeys(
            ["to_frame", "best_tests", "most_specific", "most_general", "diagram", "conflict"], lambda: 0
        ),
        "failed_run": lambda *cards: 0,
        "why_not": lambda rule: 0,
        "teach": lambda secret, *, gentle=False: 0,
    },
    "clue": dict.fromkeys(["number", "cards", "fits"]),
    "conflict": dict.fromkeys(["clues", "is_smallest", "suspects", "wider"]),
    "teaching": dict.fromkeys(["clues", "method", "after"]),
    "exercise": {"given": None, "check": lambda answer: 0},
    "trials": {"to_frame": lambda: 0},
    "game": {"review": lambda: 0},
}
READING = "--sheet --encoding --separator --header --transpose --name-column --decimal --column --all-rows"
FLAGS = {
    "serve": "--lan --seats --port --data --no-browser --kiosk",
    "lab": "--port --no-browser --copy-only",
    "check": f"--data {READING}",
    "new lesson": f"--deck --secret --rivals --ages --title --out --data --force {READING}",
    "print": f"--out --part --paper --versions --seed --small --font --data {READING}",
    "simulate": "--games --seed --players --strength --rings --coop --json",
}


def assert_takes(function, released):
    """Each call that the released function took means the same to this one."""
    old, new = (signature(one).parameters for one in (released, function))
    for place, (name, was) in enumerate(old.items()):
        assert new[name].kind == was.kind
        # An argument that every call had to give may become optional.
        assert was.default is was.empty or new[name].default == was.default
        assert was.kind in (was.KEYWORD_ONLY, was.VAR_KEYWORD) or [*new][place] == name
    assert all(new[name].default is not Parameter.empty for name in new.keys() - old.keys())


@pytest.fixture(scope="module")
def values(deck):
    seen = ikyd.hypotheses(deck, ["color = pink", "character = cat"])
    return {
        "deck": deck,
        "rule": deck.rules[0],
        "hypotheses": seen,
        "clue": seen.no("pink taco 1").why_not("color = pink"),
        "conflict": seen.no("pink cat 1").conflict(),
        "teaching": seen.teach("color = pink"),
        "exercise": ikyd.exercises("size-principle")[0],
        "trials": ikyd.compare(seen, ["random", "positive", "information"], games=1),
        "game": ikyd.play("line"),
    }


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function(name):
    assert name in ikyd.__all__
    assert_takes(getattr(ikyd, name), FUNCTIONS[name])


def test_the_error():
    assert "IkydError" in ikyd.__all__
    assert issubclass(ikyd.IkydError, ValueError)


@pytest.mark.parametrize("name", MEMBERS)
def test_the_members_of_a_value(values, name):
    for member, released in MEMBERS[name].items():
        found = getattr(values[name], member)
        if released:
            assert_takes(found, released)
        else:
            assert not callable(found)


def test_the_columns_of_each_table(values, school):
    released = [
        (values["hypotheses"].to_frame(), "sentence possible removed_by"),
        (values["hypotheses"].best_tests(), "yes no unknown bits"),
        (values["trials"].to_frame(), "strategy game secret tests solved rules_left"),
        (values["game"].review(), "player kind cards right rules_before rules_after expected_bits best_bits"),
        (values["game"].review(), "best_card gained_bits skill luck known"),
        (ikyd.results(school.path.parent), "class_name nickname label activity step kind mark first_answer"),
        (ikyd.results(school.path.parent), "last_answer tries misjudged time"),
    ]
    for frame, columns in released:
        assert set(columns.split()) <= set(frame)


@pytest.mark.parametrize(
    ("option", "choices"),
    [
        ("sheet", ["Sheet1"]),
        ("encoding", ["utf-8", "cp1252"]),
        ("separator", ["comma", "semicolon", "tab", "bar", "dash", "spaces", "none"]),
        ("header", [1]),
        ("transpose", [False]),
        ("name_column", ["name", ""]),
        ("decimal", ["point", "comma"]),
        ("columns", [{"name": kind} for kind in ("text", "number", "yes/no", "ticks", "picture", "skip")]),
        ("all_rows", [True]),
        ("pictures", [False]),
    ],
)
def test_an_option_for_reading_a_table(write, option, choices):
    for choice in choices:
        assert len(ikyd.load_deck(write("a.csv", "name\nbee\nox\n"), **{option: choice})) == 2


@pytest.mark.parametrize(
    ("game", "argument", "choices"),
    [
        ("line", "seed", [1, "one"]),
        ("line", "players", [6, ["person", "random", "cautious", "reasoner"]]),
        ("line", "keeper", ["computer", "person", "table"]),
        ("line", "difficulty", [5, "any"]),
        ("line", "secret", ["Pink", "number > 2"]),
        ("line", "close_calls", [True]),
        ("line", "deck", ["shapes", "numbers", "triples", "playing-cards"]),
        ("line", "panel", ["off", "count", "list"]),
        ("rings", "rings", [1, 3, ["attribute", "word", "context"]]),
        ("rings", "coop", [True]),
    ],
)
def test_an_argument_of_a_game(game, argument, choices):
    for choice in choices:
        assert "player" in ikyd.play(game, **{argument: choice}).review()


@pytest.mark.parametrize("name", FLAGS)
def test_the_flags_of_a_command(name):
    command = get_command(app)
    for word in name.split():
        command = command.commands[word]
    assert set(FLAGS[name].split()) <= {flag for one in command.params for flag in one.opts}


@pytest.mark.parametrize(("game", "turns"), [("line", 14.67), ("rings", 3)])
def test_a_seed_simulates_the_same_games(game, turns):
    figures = json.loads(CliRunner().invoke(app, ["simulate", game, "--games", "3", "--json"]).output)
    assert (figures["games"], figures["finished"], figures["mean_turns"]) == (3, 3, turns)
    assert figures["strengths"]["random"] == {"seats": 3, "wins": 0, "mean_turns": turns}
