"""Whatever a student does in induction, each sentence that they are shown is true."""

from contextlib import suppress
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pandas as pd
import pytest

import ikyd
from ikyd import steps
from ikyd.common.errors import IkydError
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.panel import rule_panel
from ikyd.inference.induction.spaces import Space
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.setup import LessonSetup, with_panels
from ikyd.teaching.predictions import prediction
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.steps.predict import OPTIONS
from tests.findings.induction.playing import CarelessStudent, hear_panel, table_of, weights_of
from tests.findings.induction.step_checks import checks
from tests.findings.induction.truth import Moment
from tests.presses import send
from tests.samples import library

LIBRARY = library()
BLOCKS = ikyd.load_deck(
    pd.DataFrame(
        {
            "name": ["ann", "bob", "cy", "dee", "eve", "flo", "gus", "hal"],
            "color": ["red", "red", "red", "red", "blue", "blue", "blue", "blue"],
            "shape": ["star", "star", "ball", "ball", "star", "star", "ball", "ball"],
            "number": [1, 2, 3, 4, 3, 4, 1, 2],
            "weight": [1, None, 3, 1, 3, None, 1, 3],
        }
    )
)
PLAIN = [
    "color = red", "color != blue", "color = blue", "shape = star", "shape = ball", "number is odd",
    "number > 1", "number > 2", "number = 4", "number > 4", "color = red and shape = star",
    "color = red or shape = star", "color = blue or number = 1", "shape = ball and number is odd",
]  # fmt: skip
UNSURE = ["weight > 2", "weight < 2", "weight > 2 and shape = star", "weight > 2 or color = red"]
ORDERED = [
    "color = previous.color", "color != previous.color", "shape != previous.shape",
    "number >= previous.number", "if previous.number = 4 then color = red else any card",
]  # fmt: skip


def made_up_scene(chance):
    """Returns a puzzle that may have twins, weights, unknowns, order, or a secret off its list."""
    pool = chance.choice([PLAIN, PLAIN, PLAIN[:6] + UNSURE, UNSURE, PLAIN[:4] + ORDERED, ORDERED])
    texts = chance.sample(pool, min(len(pool), chance.choice([2, 3, 4, 6, 14])))
    rules = [BLOCKS.rule(text) for text in texts]
    weights = [chance.choice([0, 1, 1, 2, 2, 4]) for _rule in rules] if chance.random() < 0.4 else None
    secret = BLOCKS.rule(chance.choice(texts if chance.random() < 0.8 else pool))
    return RuleScene(secret, Hypotheses.of(Space(BLOCKS, rules, weights)))


def made_up_step(chance, scene):
    cards = chance.sample([card.name for card in BLOCKS], 3)
    listed = [rule.text for rule in scene.remaining.space.rules]
    counted = chance.choice(["color = red", "number > 4", *PLAIN[10:12]])
    makers = [
        lambda: steps.Tell(text="Look.", clues=cards[:1]),
        lambda: steps.Tell(text=chance.choice(["Look.", "It is {{secret}}."])),
        lambda: steps.CrossOut(card=cards[0], panel="list"),
        lambda: steps.CrossOut(run=cards[:2], panel="list"),
        lambda: steps.Predict(card=cards[0]),
        lambda: steps.Place(card=cards[0], rings=PLAIN[3 : chance.randint(3, 5)], secret_ring=True),
        lambda: steps.ChooseTest(cards=cards[: chance.randint(2, 3)]),
        lambda: steps.Investigate(skill=chance.choice([None, "change-one"])),
        lambda: steps.StateRule(),
        lambda: steps.Weigh(rules=listed[: chance.randint(2, 3)], sampling=chance.choice(["strong", "weak"])),
        lambda: steps.Count(rows="color = red", columns="shape = star", rule=counted),
        lambda: steps.MultipleChoice(prompt="Which?", options=["A", "B"], answer="A", why="It is first."),
    ]
    return chance.choice(makers)()


def made_up_lesson(chance):
    """Returns a lesson of random steps, less any that a lesson file would be refused for."""
    scene = made_up_scene(chance)
    panel = chance.choice(["list", "list", "list", "count", "off"])
    lesson = LessonSetup("made-up", "Made up", scene, (), is_puzzle=chance.random() < 0.5)
    while len(lesson.steps) < 5:
        longer = replace(lesson, steps=with_panels([*lesson.steps, made_up_step(chance, scene)], panel))
        with suppress(IkydError):
            walk(longer)
            lesson = longer
    return lesson


def play_the_course(times):
    lessons = [LIBRARY.lesson(name) for name in LIBRARY.listings]
    lessons = [lesson for lesson in lessons if isinstance(lesson.puzzle, RuleScene)]
    assert len(lessons) >= 13
    for lesson in lessons:
        for seed in times:
            CarelessStudent(lesson, Random(f"{lesson.name} {seed}")).play_through()


def play_made_up_lessons(seeds):
    for chance in map(Random, seeds):
        CarelessStudent(made_up_lesson(chance), chance, PLAIN[:3] + UNSURE[:1] + ORDERED[:2]).play_through()


def play_rare_lessons():
    """Plays the lessons whose sentences need more of a coincidence than random ones can be relied on for."""
    ann, bob = steps.Tell(text="Look.", clues=["ann"]), steps.Tell(text="Look.", clues=["bob"])
    nested = ["color = red", "color = red and shape = star"]
    for texts, weights, secret, *path in [
        (nested, [2, 1], nested[0], ann, steps.Weigh(rules=nested)),
        ([*nested, "shape = star"], [0, 0, 1], "shape = star", steps.Weigh(rules=nested)),
        (["color = red", "weight > 2"], None, nested[0], bob, steps.Predict(card="bob")),
        (["color = red", "weight > 2"], None, nested[0], bob, steps.Place(card="bob")),
        (["color = blue"], None, nested[0], ann, steps.ChooseTest(cards=["bob", "cy"]), steps.Investigate()),
    ]:
        space = Space(BLOCKS, [*map(BLOCKS.rule, texts)], weights)
        lesson = LessonSetup("rare", "Rare", RuleScene(BLOCKS.rule(secret), Hypotheses.of(space)), (*path,))
        for seed in range(5):
            CarelessStudent(lesson, Random(seed)).play_through()


def with_any_clues(chance):
    seen = made_up_scene(chance).remaining
    for _clue in range(chance.randrange(4)):
        cards = chance.sample(BLOCKS.cards, 2)
        seen = chance.choice([seen.yes(cards[0]), seen.no(cards[0]), seen.failed_run(*cards)])
    return seen


def walk_steppers(seeds):
    for seen in map(with_any_clues, map(Random, seeds)):
        for clue in seen.clues:
            now = table_of(seen.after(clue.number))
            moment = Moment(now, now.after(clue.number - 1), now, step=SimpleNamespace(kind="stepper"))
            for answer in OPTIONS:
                marked, _votes = prediction(seen, clue.number, answer)
                checks.hear(replace(moment, answer=answer, clue=clue), marked.feedback)
            checks.hear(moment, seen.after(clue.number).effect)
            hear_panel(moment, rule_panel(seen.after(clue.number), brief=True))


def explore(seeds):
    for chance in map(Random, seeds):
        window = ikyd.explore(with_any_clues(chance))
        screen = window._presenter.screen
        for _press in range(3):
            names = screen.names()
            now = table_of(names["seen"])
            card = names["chosen"] or names["outlook"].best
            moment = Moment(now, now, now, weights=weights_of(names["seen"]), card=card)
            checks.hear(moment, *names["advice"], screen.announcement)
            if names["chosen"]:
                send(window, chance.choice(["yes", "no"]))
            else:
                send(window, f"card:{chance.choice(BLOCKS.cards).name}")


def test_each_sentence_is_true():
    play_the_course([0])
    play_made_up_lessons(range(80))
    play_rare_lessons()
    walk_steppers(range(60))
    explore(range(4))


@pytest.mark.slow
def test_in_longer_play_each_sentence_is_true_and_each_is_heard():
    play_the_course(range(1, 4))
    play_made_up_lessons(range(80, 680))
    play_rare_lessons()
    walk_steppers(range(60, 400))
    explore(range(4, 24))
    assert checks.unheard == []
