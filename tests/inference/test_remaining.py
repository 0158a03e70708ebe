"""Every kind of what remains keeps one contract, on which the panel, the chart and the stepper rely."""

from inspect import isabstract

import pytest

import ikyd
from ikyd.common.activity import Running
from ikyd.inference.remaining import Remaining
from ikyd.screens.presenter import Presenter
from ikyd.screens.steppers.sliding import StepperScreen
from ikyd.teaching.stepper import Stepper
from tests.grids import street
from tests.presses import shown


def rules():
    return ikyd.hypotheses(ikyd.load_deck("characters")).yes("pink cat 3").no("blue taco 2")


def suspects():
    return ikyd.suspects(ikyd.load_deck("monsters")).told("horns").told("spots", False)


def worlds():
    pets = dict.fromkeys(["ann", "bo", "cy", "di"], ("cat", "dog", "fish", "hen"))
    return ikyd.suspects(ikyd.combinations(pets, [[*pets]])).told("ann != cat").told("bo = dog")


def grid():
    return street().after(2)


def rows():
    return ikyd.argument(["p → q", "q ∧ r"], "p")


def terms():
    return ikyd.argument(["all M are P", "all S are M"], "all S are P")


KINDS = [rules, suspects, worlds, grid, rows, terms]


def kinds_of(base):
    if not isabstract(base):
        return {base}
    return {kind for subclass in base.__subclasses__() for kind in kinds_of(subclass)}


@pytest.fixture(params=KINDS)
def remaining(request):
    """It has had two clues, and each removed something."""
    return request.param()


def test_every_kind_is_tested_here():
    assert {type(make()) for make in KINDS} == kinds_of(Remaining)


def test_it_can_go_back_to_any_clue(remaining):
    counts = remaining.counts
    assert counts[0] > counts[1] > counts[2] == remaining.count
    assert [clue.number for clue in remaining.clues] == [1, 2]
    for count in range(3):
        earlier = remaining.after(count)
        assert (earlier.counts, earlier.clues) == (counts[: count + 1], remaining.clues[:count])
        assert {earlier} == {remaining.after(2).after(count)}


def test_each_that_fell_names_its_clue_and_a_reason(remaining):
    fallen = remaining.just_fallen(2)
    assert [one.clue for one in fallen] == [remaining.clues[-1]] * 2
    assert all(one.reason.endswith(".") for one in fallen)
    assert f"{remaining.counts[1] - remaining.count:,}" in remaining.effect
    assert not remaining.after(0).just_fallen(2)


@pytest.mark.parametrize("mode", ["off", "count", "list"])
def test_its_panel_has_the_counts_in_every_mode(remaining, mode):
    panel = remaining.panel(mode=mode)
    assert (panel.total, panel.left, panel.counts) == (remaining.counts[0], remaining.count, remaining.counts)


def test_the_one_stepper_walks_it(remaining):
    presenter = Presenter(StepperScreen(Running(Stepper(remaining))))
    for step, count in enumerate(remaining.counts):
        presenter.handle({"do": "step", "value": str(step), "turn": presenter.frame["turn"]})
        page = shown(presenter)
        assert page.select_one(".panel .count").text == f"{count:,}"
        assert [bar.text for bar in page.select(".chart li b")] == [
            f"{one:,}" for one in remaining.counts[: step + 1]
        ]
    assert remaining.effect in page.select_one(".stage").text
