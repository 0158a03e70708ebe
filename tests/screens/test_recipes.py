"""A recipe, after a trip through JSON, opens a screen that shows just what the live widget shows."""

import random
import re
import subprocess
import sys

import msgspec
import pandas as pd
import pytest

import ikyd
from ikyd import steps
from ikyd.classroom.session import Session
from ikyd.classroom.store.digests import outline
from ikyd.common.settings import Settings
from ikyd.screens import launch
from ikyd.screens.activity import Context
from ikyd.screens.booklets.recipes import with_keys_apart
from ikyd.screens.screen import DisplayOptions
from ikyd.teaching.library import Library
from tests.classes import Device
from tests.presses import shown
from tests.samples import FOUR_RULES
from tests.screens.recipes import recipe_from

DECK = ikyd.load_deck("characters")
FOUR = ikyd.hypotheses(DECK, FOUR_RULES)
PETS = ikyd.grid({"person": ["Ann", "Bo", "Cy"], "pet": ["cat", "dog", "fish"], "age": [7, 8, 9]})


def is_small(card):
    """The number is small."""
    return card.number < 3


def climbs(card, previous):
    return card.number > previous.number


def clued(start):
    return start.yes("pink cat 3").no("green goat 2").yes("blue cat 5")


def own_deck():
    frame = pd.DataFrame({"name": [f"thing {n}" for n in range(24)]})
    return ikyd.load_deck(frame.assign(size=[*range(1, 7)] * 4, hue=["red"] * 11 + ["blue"] * 13))


def worlds():
    return ikyd.combinations({"ann": [1, 2, 3], "bo": [1, 2, 3]}, [["ann", "bo"]])


def pets():
    left = (
        ikyd.suspects(PETS)
        .told("pet(Ann) = cat", False)
        .told("age(dog) > age(Bo)", text="The dog’s is older.")
    )
    return left.told("pet(Cy) = fish").told("age(Cy) = 9")


def own_lesson(secret=is_small):
    start = ikyd.hypotheses(DECK, [is_small, climbs, "color = pink"])
    asked = [steps.Tell("Is $x^2$ small?", clues=["pink cat 1"]), steps.Predict("blue cat 2")]
    return ikyd.Lesson(start, secret=secret, steps=asked, title="Mine")


def left_at(window, step):
    window.step = step
    return window


STEPPED = {
    "listed": lambda: clued(FOUR),
    "rule cards": lambda: clued(ikyd.hypotheses(DECK)),
    "titled": lambda: clued(
        ikyd.hypotheses(
            DECK, [DECK.rule("color = pink", title="Rosy", note="Look!"), DECK.rule(is_small, title="Wee")]
        )
    ),
    "weighted": lambda: clued(ikyd.hypotheses(DECK, {"number is odd": 5, "character = cat": 1})),
    "functions": lambda: clued(
        ikyd.hypotheses(DECK, [lambda c: c.number > 2, lambda c: c.number > 4, is_small])
    ),
    "runs": lambda: (
        ikyd.hypotheses(DECK, [climbs, "color = pink"])
        .yes("pink cat 1")
        .failed_run("pink cat 2", "blue cat 3")
    ),
    "conjunctions": lambda: clued(ikyd.conjunctions(DECK, ["color", "character"])),
    "formulas": lambda: clued(ikyd.formulas(DECK, [is_small, "color = pink", "character = cat"], 2)),
    "suspects": lambda: ikyd.suspects(DECK).told("color = pink", False, text="Is it pink?").told(is_small),
    "worlds that people see": lambda: (
        ikyd.suspects(worlds(), sees={"Ann": ["bo"], "Bo": ["ann"]})
        .told(lambda world: world.ann != 1)
        .told("not Ann knows")
        .told("Bo knows")
    ),
    "argument": lambda: ikyd.argument(["p → q", "q"], "p", key={"p": "It rains", "q": "It is wet"}),
    "terms": lambda: ikyd.argument(["all M are P", "some S are M"], "some S are P"),
    "truth table": lambda: ikyd.truth_table("p → q", "¬q → ¬p", parts=True),
}
WIDGETS = {
    **{name: lambda seen=seen: ikyd.stepper(seen(), predict=True) for name, seen in STEPPED.items()},
    **{
        f"plain {name}": lambda name=name: ikyd.stepper(STEPPED[name]())
        for name in ("listed", "suspects", "argument")
    },
    "belief": lambda: ikyd.stepper(STEPPED["weighted"](), belief="strong", title="Likely"),
    "set step": lambda: left_at(ikyd.stepper(clued(FOUR), predict=True), 2),
    "grid": lambda: ikyd.stepper(pets()),
    "walk": lambda: ikyd.stepper(pets().explain()),
    "short walk": lambda: ikyd.stepper(pets().explain().shortened()),
    "own lesson": lambda: ikyd.lesson(own_lesson()),
    "built-in lesson": lambda: ikyd.lesson("and-or-not"),
    "projected set": lambda: ikyd.lesson(ikyd.problem_set([STEPPED["argument"]()]), whole_class=True),
    "line": lambda: ikyd.play("line", seed=1, players=["person", "learner"], panel="list"),
    "close calls": lambda: ikyd.play("line", seed=1, difficulty="any", close_calls=True),
    "line on a frame": lambda: ikyd.play("line", seed="a", deck=own_deck()),
    "function secret": lambda: ikyd.play("line", seed=1, secret=is_small, whole_class=True),
    "keeper": lambda: ikyd.play("line", seed=1, keeper="person"),
    "companion": lambda: ikyd.play("line", keeper="table"),
    "rings": lambda: ikyd.play("rings", seed=2, rings=["word"], players=2, coop=True),
    "who": lambda: ikyd.play("who", seed=3, deck=own_deck()),
    "who among worlds": lambda: ikyd.play("who", seed=3, deck=worlds()),
    "explorer": ikyd.explore,
    "explorer on a deck": lambda: ikyd.explore(own_deck()),
    "explorer on rules": lambda: ikyd.explore(STEPPED["functions"]()),
}


def opened(recipe):
    return recipe.open(Context(Session.alone(), Library(Settings.from_environment().data), DisplayOptions()))


def seen_of(screen):
    """Only a notebook's own lesson has a Hand in button with no page around it."""
    html = re.sub(r'<button[^>]*data-do="hand-in".*?</button>', "", screen.page().html, flags=re.DOTALL)
    return " ".join(html.split())


QUICK = ("functions", "worlds that people see", "argument", "set step", "walk", "line on a frame")


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=() if name in QUICK else pytest.mark.slow) for name in WIDGETS]
)
def test_a_recipe_shows_what_its_widget_shows(name):
    window = WIDGETS[name]()
    recipe = recipe_from(window)
    live, again = Device(window._presenter.screen), Device(opened(recipe))
    chance = random.Random(name)
    for _press in range(8):
        assert seen_of(again.presenter.screen) == seen_of(live.presenter.screen)
        buttons = shown(again.presenter).select("[data-do]:not([disabled], [data-do=back], [data-do=set-up])")
        if buttons:
            button = chance.choice(buttons)
            for device in (live, again):
                device.request(button["data-do"], button.get("data-value", ""))
    assert again.presenter.screen.title == live.presenter.screen.title


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: ikyd.play("line", players=["person", lambda view: view.hand[0]]), "is Python code"),
        (ikyd.make, "only while its notebook is running"),
        (ikyd.home, "beside the notebook"),
        (lambda: ikyd.stepper(ikyd.argument(["p", "q"], "p").after(0).told("p")), "can’t be built again"),
    ],
)
def test_what_cannot_be_data_says_why(make, why):
    with pytest.raises(ikyd.IkydError, match=why):
        launch.recipe_of(make()._presenter.screen)


@pytest.mark.slow
def test_a_recipe_says_what_a_page_must_carry():
    needing = {
        name
        for name in ("listed", "belief", "formulas", "explorer")
        if recipe_from(WIDGETS[name]()).needs_numpy
    }
    assert needing == {"belief", "formulas", "explorer"}
    assert recipe_from(WIDGETS["own lesson"]()).tex == ["$x^2$"]
    assert recipe_from(ikyd.stepper(ikyd.suspects(DECK).told("number < 3", text="$n < 3$"))).tex == [
        "$n < 3$"
    ]


def test_steppers_on_the_same_clues_share_a_key_only_if_they_ask_the_same():
    asking = [ikyd.stepper(clued(FOUR), predict=True, title=title) for title in "abc"]
    windows = [*asking[:2], left_at(asking[2], 1), ikyd.stepper(clued(FOUR))]
    one, retitled, later, plain = (recipe_from(window).key for window in windows)
    assert one == retitled
    assert len({one, later, plain}) == 3


def test_different_lessons_of_one_name_get_different_keys():
    one, other = (recipe_from(ikyd.lesson(own_lesson(secret))) for secret in (is_small, "color = pink"))
    first, _prose, second, third = with_keys_apart([one, "<p>", other, one], {})
    assert (first.key, third.key) == ("mine", "mine")
    assert second.key == second.material().name == f"mine-{outline(other.material())[:6]}"


@pytest.mark.slow
def test_a_recipe_opens_with_no_library_that_it_has_not_asked_for():
    recipes = [recipe_from(make()) for make in WIDGETS.values()]
    recipes.append(
        recipe_from(left_at(ikyd.stepper(FOUR.yes("pink cat 3").no("pink cat 3"), predict=True), 2))
    )
    script = """
import pathlib, sys, msgspec
sys.modules.update(dict.fromkeys(["numpy", "pandas", "IPython", "ipywidgets", "tomlkit", "ikyd.authoring"]))
from ikyd.screens.booklets.recipes import AnyRecipe, Context, Session
from ikyd.screens.screen import DisplayOptions
from ikyd.teaching.library import Library
for recipe in msgspec.json.decode(sys.stdin.buffer.read(), type=list[AnyRecipe]):
    screen = recipe.open(Context(Session.alone(), Library(pathlib.Path("none")), DisplayOptions()))
    for do, value in [("forward", ""), ("expect", "yes"), ("step", "3"), ("", "")]:
        screen.page()
        screen.act(do, value)
"""
    light = msgspec.json.encode([recipe for recipe in recipes if not recipe.needs_numpy])
    subprocess.run([sys.executable, "-c", script], input=light, check=True)
