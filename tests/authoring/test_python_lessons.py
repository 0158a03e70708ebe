"""A lesson that is written in Python is as good as one from a file."""

import inspect
from typing import get_args

import numpy as np
import pypdfium2
import pytest

import ikyd
from ikyd import steps
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.steps import AnyStep
from tests.classes import Device
from tests.samples import FOUR_RULES, lesson_text, library, zoo


def high(card):
    """High cards"""
    return card.number >= 4


def rising(card, previous):
    return card.number > previous.number


@pytest.fixture
def start(deck):
    return ikyd.hypotheses(deck, FOUR_RULES)


def keys(lesson):
    return [(one.question.prompt, one.key) for one in walk(lesson._lesson)]


def test_every_kind_of_step_is_public_and_documents_its_arguments():
    kinds = {getattr(steps, name) for name in steps.__all__}
    assert kinds == set(get_args(AnyStep))
    for kind in kinds:
        assert [name for name in inspect.signature(kind).parameters if name not in kind.__doc__] == []


@pytest.mark.parametrize(
    "name", ["both-and-neither", "order-matters", "version-spaces", "size-principle", "the-2-4-6-trap"]
)
def test_a_lesson_of_the_course_is_the_same_when_rebuilt_and_saved(name, tmp_path):
    loaded = ikyd.load_lesson(name)
    ikyd.Lesson(loaded.start, library().listings[name].secret, steps=loaded.steps).save(tmp_path / "a.toml")
    assert keys(ikyd.load_lesson(tmp_path / "a.toml")) == keys(loaded)


@pytest.mark.parametrize(
    ("step", "written"),
    [
        (steps.CrossOut("pink cot 3"), {"kind": "cross-out", "card": "pink cot 3"}),
        (steps.CrossOut(), {"kind": "cross-out"}),
        (steps.ChooseTest(["pink cat 3"]), {"kind": "choose-test", "cards": ["pink cat 3"]}),
        (steps.StateRule(["tipe"]), {"kind": "state-rule", "ways": ["tipe"]}),
        (steps.Tell(""), {"kind": "tell", "text": ""}),
        (steps.Explain("{{yes: cat}}"), {"kind": "explain", "prompt": "{{yes: cat}}"}),
        (steps.NewSecret("number = 2"), {"kind": "new-secret", "secret": "number = 2"}),
    ],
)
def test_a_mistake_gets_the_message_that_it_would_in_a_file(start, write, step, written):
    with pytest.raises(ikyd.IkydError) as in_a_file:
        ikyd.load_lesson(path := write("a.toml", lesson_text(written, secret="color = pink")))
    with pytest.raises(ikyd.IkydError, match=r"^step 1") as in_python:
        ikyd.Lesson(start, "color = pink", steps=[step])
    assert f"{path}: {in_python.value}" == str(in_a_file.value)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"steps": [steps.StateRule]}, r"step 1: StateRule needs its brackets"),
        ({"steps": ["pink cat 3"]}, "is not a step from ikyd.steps"),
        ({"steps": steps.StateRule()}, "Give the steps as a list"),
        ({"steps": []}, "it must not be empty"),
        ({"secret": high}, "is not among the lesson's rules"),
        ({"secret": high, "secret_is_listed": False}, "Give the steps"),
        ({"ages": 7}, "“ages”: it should be a list"),
        ({"guide": {"gaol": "x"}}, "Did you mean “goal”"),
        ({"start": "characters"}, "A lesson starts from a deck, hypotheses"),
    ],
)
def test_a_mistake_that_only_python_can_make(start, arguments, cause):
    with pytest.raises(ikyd.IkydError, match=cause):
        ikyd.Lesson(**{"start": start, "secret": "color = pink"} | arguments)


def test_clues_of_the_start_are_given_first(start):
    seen = start.yes("pink cat 3").no("blue cat 2")
    assert (
        walk(ikyd.Lesson(seen, "color = pink", steps=[steps.StateRule()])._lesson)[1].before.remaining.history
        == seen.history
    )
    with pytest.raises(ikyd.IkydError, match="“blue cat 2 does not fit” goes against the secret"):
        ikyd.Lesson(seen, "character = cat")


def test_steps_are_drafted_for_a_dataframe_and_a_function(tmp_path):
    def long_name(card):
        return len(card.name) > 3

    mine = ikyd.Lesson(ikyd.hypotheses(zoo(), ["legs >= 4", "name contains e", long_name]), long_name)
    assert ("The secret was “Long name”.", None) in keys(mine)
    with pytest.raises(ikyd.IkydError, match=r"can’t hold a Python function, so “Long name” can’t be saved"):
        mine.save(tmp_path / "a.toml")
    mine.print(tmp_path / "a.pdf", versions=2)
    assert "Long name" in pypdfium2.PdfDocument(tmp_path / "a.pdf")[0].get_textpage().get_text_range()
    assert [path.name for path in tmp_path.iterdir()] == ["a.pdf"]


def test_weights_are_kept_and_saved(tmp_path):
    numbers = ikyd.load_deck("numbers")
    asked = [steps.Tell("Look", clues=np.array([16])), steps.Weigh(["number is even", "number is square"])]
    start = ikyd.hypotheses(numbers, {"number is even": 9, "number is square": 1})
    ikyd.Lesson(start, "number is even", steps=asked).save(tmp_path / "a.toml")
    last = walk(ikyd.load_lesson(tmp_path / "a.toml")._lesson)[-1]
    assert last.key == ("number is even",)
    assert "more weight than" in last.step.judge(last.before, last.key).lines[0]


def test_a_generated_space_is_listed_if_it_is_small(deck):
    small = ikyd.formulas(deck, FOUR_RULES, max_tests=2)
    mine = ikyd.Lesson(small, "color = pink", steps=[steps.StateRule()])
    assert mine.start.probabilities().to_dict() == pytest.approx(small.probabilities().to_dict())
    with pytest.raises(ikyd.IkydError, match="up to 2,000 rules"):
        ikyd.Lesson(ikyd.formulas(deck), "color = pink")


def test_a_served_lesson_with_functions_reaches_the_console_and_the_results(school, deck, monkeypatch):
    school.serve(monkeypatch)
    start = ikyd.hypotheses(deck, [high, rising, lambda card: None, "color = pink"])
    asked = [
        steps.Tell("Go", clues=["pink cat 5"]),
        steps.CrossOut("blue cat 4"),
        steps.Count(high, "color = pink", high),
    ]
    shown = ikyd.lesson(ikyd.Lesson(start, high, title="Mine", steps=asked))
    assert (shown.step, len(shown.hypotheses)) == (0, 4)
    pupil = Device(shown._presenter.screen, school.roster.join())
    pupil.press("next", "cross:rising()", "cross:high()", "check")
    row = ikyd.results(school.path.parent).iloc[0]
    assert (row.activity, row.mark, row.misjudged) == ("Mine", "partly", "High cards; Pink")
    console = school.teacher.press("lesson:mine", "hold:2")
    assert "How many cards fit “High cards”?" in console.text
    assert "How many cards fit “High cards”?" in pupil.text
