"""This pins what the second release added to the public interface. A later one may only add more."""

import pytest
from typer.main import get_command

import ikyd
from ikyd.cli import app
from tests.presses import send
from tests.release.test_interface import assert_takes

FUNCTIONS = {
    "stepper": lambda hypotheses, *, predict=False, belief=False: 0,
    "Lesson": lambda start, secret, *, title=None, steps=None, secret_is_listed=True, panel=None, idea="",
    takeaway="", picture="", ages=None, minutes=None, guide=None: 0,
    "load_lesson": lambda source: 0,
    "read_answers": lambda files, lesson=None: 0,
    "new_game": lambda game, *, seed=None, players=1, difficulty=None, secret=None, rings=None, coop=False,
    close_calls=False, deck=None: 0,
    "tournament": lambda game, players, *, games=100, seed=0, difficulty="any", rings=None, close_calls=False,
    deck=None: 0,
    "conjunctions": lambda deck, columns=None, *, every_combination=False: 0,
    "suspects": lambda deck: 0,
    "combinations": lambda columns, distinct=None, *, verb="", pictures=None: 0,
    "habits": lambda data=None, class_name=None: 0,
}  # fmt: skip
# Each class's own settings, in the order in which it takes them.
STEPS = {
    "Tell": "text picture cards clues alt told",
    "CrossOut": "card run",
    "Predict": "card",
    "ChooseTest": "cards",
    "Investigate": "skill",
    "Conjecture": "clues ways columns skill look_for",
    "Place": "card rings secret_ring placed",
    "StateRule": "ways",
    "Count": "rows columns rule",
    "Weigh": "rules sampling",
    "Explain": "prompt cards starter sample",
    "NewSecret": "secret text rules secret_is_listed suspects worlds",
    "MultipleChoice": "prompt options answer why",
    "Selection": "sides rule text pictures",
    "RuleOut": "clue text",
    "ChooseQuestion": "questions",
    "Follows": "claim text suppose",
    "Solve": "told",
}
# A method's arguments, or None for a plain attribute.
MEMBERS = {
    "lesson": {
        **dict.fromkeys(["title", "start", "steps"]),
        "save": lambda path: 0,
        "print": lambda path, parts=(), *, paper="a4", versions=1, seed=0: 0,
    },
    "game": {
        **dict.fromkeys(["turn", "is_over", "winner", "winners"]),
        "view": lambda seat=None: 0,
        "play": lambda move: 0,
        "review": lambda: 0,
    },
    "view": dict.fromkeys(["seat", "hand", "hand_sizes", "hypotheses", "legal_moves"])
    | {"run": lambda *cards: 0},
    "move": dict.fromkeys(["kind", "cards", "rule", "rings"]),
    "tournament": {"to_frame": lambda: 0},
    "suspects": {
        **dict.fromkeys(["follows", "because"], lambda rule: 0),
        **dict.fromkeys(["conflict", "to_frame"], lambda: 0),
        "told": lambda rule, holds=True, *, text="": 0,
        "why_not": lambda card: 0,
        "clues": None,
    },
    "statement": dict.fromkeys(["number", "rule", "holds"]) | {"reason": lambda card: 0},
    "lesson widget": dict.fromkeys(["step", "hypotheses", "value", "answers"]) | {"hand_in": lambda path: 0},
    "stepper": dict.fromkeys(["step", "hypotheses", "value", "answers"]),
    "explorer": dict.fromkeys(["step", "hypotheses", "value", "answers"]),
    "game widget": dict.fromkeys(["turn", "hypotheses", "value", "answers"]),
}
FLAGS = {"publish": "--out --runtime --data", "collect": "--data"}


@pytest.fixture(scope="module")
def values(deck):
    game, left = ikyd.new_game("line", seed=7), ikyd.suspects(deck).told("color = pink")
    seen = ikyd.hypotheses(deck, ["color = pink", "character = cat"]).yes("pink cat 1")
    return {
        "lesson": ikyd.load_lesson("cross-it-out"),
        "game": game,
        "view": game.view(),
        "move": game.view().legal_moves[0],
        "tournament": ikyd.tournament("line", ["random", "reasoner"], games=1),
        "suspects": left,
        "statement": left.clues[0],
        "lesson widget": ikyd.lesson("cross-it-out"),
        "stepper": ikyd.stepper(seen, predict=True),
        "stepper of suspects": ikyd.stepper(left),
        "explorer": ikyd.explore(seen),
        "game widget": ikyd.play("who"),
    }


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function(name):
    assert name in ikyd.__all__
    assert_takes(getattr(ikyd, name), FUNCTIONS[name])


@pytest.mark.parametrize("name", STEPS)
def test_a_kind_of_step(name):
    released, taken = STEPS[name].split(), getattr(ikyd.steps, name).__struct_fields__
    assert [*taken[: len(released)]] == released
    assert {"talk", "say", "watch", "do", "panel"} <= set(taken)


@pytest.mark.parametrize("name", MEMBERS)
def test_the_members_of_a_value(values, name):
    for member, released in MEMBERS[name].items():
        found = getattr(values[name], member)
        if released:
            assert_takes(found, released)
        else:
            assert not callable(found)


def test_the_columns_of_each_table(values, school, tmp_path):
    send(values["lesson widget"], "next", "next", "none")
    values["lesson widget"].hand_in(tmp_path / "mine.json")
    answers = "step kind mark first_answer last_answer tries misjudged cards"
    released = [
        (values["lesson widget"].answers, answers),
        (ikyd.read_answers(tmp_path / "mine.json"), f"file activity {answers}"),
        (values["stepper"].answers, "step cards answer foreseen fits mark"),
        (values["stepper of suspects"].answers, "step clue left"),
        (values["explorer"].answers, "step cards fits rules_left"),
        (values["suspects"].to_frame(), "color possible removed_by reason"),
        (values["tournament"].to_frame(), "game player won seat moves finished secret"),
        (ikyd.results(school.path.parent), "attempt cards"),
        (ikyd.habits(school.path.parent), "class_name nickname label habit chances shown finding"),
    ]
    for frame, columns in released:
        assert set(columns.split()) <= set(frame)


@pytest.mark.parametrize("strength", ["beginner", "learner", "thinker", "expert"])
def test_a_computer_players_name(strength):
    assert ikyd.new_game("line", seed=1, players=["person", strength]).view().seat == 0


@pytest.mark.parametrize("name", FLAGS)
def test_the_flags_of_a_command(name):
    command = get_command(app).commands[name]
    assert set(FLAGS[name].split()) <= {flag for one in command.params for flag in one.opts}
