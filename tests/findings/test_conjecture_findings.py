"""Students play every conjecture at random, mostly badly, and all that they hear must be true."""

import random
from functools import cache
from itertools import islice
from typing import get_args

import pandas as pd
import pytest
from msgspec.structs import replace

import ikyd
from ikyd import steps
from ikyd.common.errors import IllegalMove
from ikyd.teaching.conjecture.news import advice_on, news_of, remark_on
from ikyd.teaching.conjecture.skills import Skill
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.scenes.rule_lists import TitledRule
from ikyd.teaching.scenes.rule_scene import RuleScene
from tests.findings.conjecture_checks import TESTS, Deed, Played, checks, is_solved, things_changed
from tests.random_walks import LESSONS
from tests.samples import load_lesson


@cache
def conjectures(name):
    return [(one.step, one.before) for one in walk(load_lesson(name)) if one.step.kind == "conjecture"]


def unusual_conjectures():
    """Yields one with no clue, one whose deck has gaps, and one in which order seldom matters."""
    characters = ikyd.load_deck("characters")
    gaps = ikyd.load_deck(
        pd.DataFrame(
            [
                {"name": f"pet {n}", "furry": n % 2 == 0, "small": [True, False, None][n % 3], "tame": n < 9}
                for n in range(12)
            ]
        )
    )
    after_blue = "if previous.color = blue then number >= 4 else any card"
    for deck, rules, clues in [
        (characters, ["character = cat", "color = pink", "number is odd"], []),
        (gaps, ["furry", "small", "tame", "furry and tame"], ["pet 0"]),
        (characters, [after_blue, "any card", "color = previous.color"], ["pink cat 3"]),
    ]:
        step = steps.Conjecture(clues, ["type"], look_for=TitledRule(rules[1], "one of those"))
        yield step, RuleScene.opening(ikyd.hypotheses(deck, rules).space, rules[0], is_listed=True)


def next_act(chance, played, ideas):
    """Returns an act. A tested card is often next to a clue, and an announced rule is often the secret."""
    kind = chance.choice(["add", "add", "add", *TESTS, "announce", "announce", "drop"])
    if kind in TESTS:
        cards = chance.sample(played.cards, min(12, len(played.cards)))
        if chance.random() < 0.5:
            cards.sort(key=lambda card: things_changed(Deed(kind, card, played.clues, ())) or 0)
        return kind, cards[0]
    if kind == "add" or not played.listed:
        return "add", played.secret if chance.random() < 0.3 else chance.choice(ideas)
    if played.secret in played.listed and chance.random() < 0.5:
        return kind, played.secret
    return kind, chance.choice(played.listed)


def play_at_random(step, scene, chance):
    """Plays once, and is shown the secret after each act, as marked in each way that a step can be."""
    inquiry = step.inquiry(scene, ())
    seen = inquiry.scene.remaining
    ideas = [*islice(seen, 8), *seen.space.rules[:4]]
    played = Played(step, scene.secret, [], tuple(seen.clues), ())
    markings = [step, *(replace(step, skill=skill, look_for=None) for skill in (None, *get_args(Skill)))]
    if seen.space.looks_back or not seen.clues:
        # A rule's size, or the examples, would mean nothing here.
        markings.pop()
    checks.hear(played, advice_on(inquiry), step.judge(scene, None).headline)
    log = ()
    for _act in range(9):
        kind, about = next_act(chance, played, ideas)
        written = f"{kind}:{about.name if kind in TESTS else about.text}"
        try:
            inquiry = step.inquiry(scene, (*log, written))
        except IllegalMove:
            continue
        log = (*log, written)
        if kind not in TESTS:
            about = scene.deck.rule(about.text)  # The log has no titles.
        played.deeds.append(Deed(kind, about, played.clues, played.listed))
        played.clues, played.listed = tuple(inquiry.scene.remaining.clues), inquiry.rules
        checks.hear(played, news_of(inquiry).words, advice_on(inquiry))
        for played.picked in inquiry.rules[-2:]:
            checks.hear(played, remark_on(played.picked, inquiry).words)
        if played.statements:
            for marking in markings:
                checks.hear(played, marking._marked(scene, inquiry)[1])
        if inquiry.is_solved:
            break
    if played.statements:
        hear_the_outcome(played, step.judge(scene, log))


def hear_the_outcome(played, outcome):
    checks.hear(played, outcome.headline, *outcome.lines)
    assert outcome.mark in (("right", "partly") if is_solved(played) else ("partly", "wrong"))
    for played.ours, _card, sentence in outcome.figure.missed:
        checks.hear(played, sentence)
    for place, note in outcome.notes.items():
        if note.tone != "secret":
            played.ours = outcome.after.space.rules[place]
            checks.hear(played, note.tag)
            assert note.tone == "unsure", "Only the secret may look right."


@pytest.mark.parametrize("plays", [2, pytest.param(15, marks=pytest.mark.slow)])
def test_all_that_is_said_in_every_conjecture_is_true(plays):
    checks.heard.clear()
    chance = random.Random(plays)
    for name in LESSONS:
        for step, scene in conjectures(name):
            for _play in range(plays):
                play_at_random(step, scene, chance)
    for step, scene in unusual_conjectures():
        for _play in range(50):
            play_at_random(step, scene, chance)
    assert checks.unheard == []


@pytest.mark.parametrize(
    ("name", "acts", "line"),
    [
        ("the-2-4-6-trap", ["add:first > second"], "You did not put a rule of yours to any test."),
        (
            "the-2-4-6-trap",
            ["add:first > second", "no:1-2-3"],
            "You tested a card that a rule of yours refused.",
        ),
        (
            "the-2-4-6-trap",
            ["add:first = 9", "yes:9-5-2", "announce:first = 9", "add:first > second", "no:1-2-3"],
            "Next time, test a card that a rule of yours refuses, before you announce.",
        ),
        ("can-we-tell-yet", ["add:number is odd"], "You did not test a card, or announce a rule."),
        (
            "can-we-tell-yet",
            ["add:number is odd", "yes:pink cat 1"],
            "You tested, but you did not announce a rule.",
        ),
        (
            "can-we-tell-yet",
            ["yes:pink cat 1", "add:SECRET", "announce:SECRET"],
            "You tested first, and then you announced the secret.",
        ),
        (
            "size-principle",
            ["yes:20", "add:SECRET", "announce:SECRET"],
            "You tested a card before you made a rule. Next time, make one from the examples alone.",
        ),
        (
            "size-principle",
            ["add:SECRET", "announce:SECRET"],
            "From the examples alone, you thought of a small rule that fits them all.",
        ),
    ],
)
def test_an_exit_puzzle_says_what_the_student_did(name, acts, line):
    step, scene = conjectures(name)[-1]
    log = tuple(act.replace("SECRET", scene.secret.text) for act in acts)
    assert step.judge(scene, log).lines == (line,)


def test_a_wrong_guess_that_brought_no_clue_is_not_said_to_have():
    step, scene = conjectures("cross-it-out")[0]
    log = [f"{kind}:{rule}" for rule in ("color = pink", scene.secret.text) for kind in ("add", "announce")]
    assert step.judge(scene, tuple(log)).lines == ("Check the clues first. Clue 1 went against “Pink”.",)


def test_finding_the_secret_after_slips_is_close_and_says_what_slipped():
    step, scene = conjectures("sort-the-things")[-1]
    slips = [f'add:name starts with "{letter}"' for letter in "gb"]
    outcome = step.judge(scene, (*slips, f"add:{scene.secret.text}", f"announce:{scene.secret.text}"))
    assert outcome.mark == "partly"
    assert outcome.lines[0].startswith("Check the clues first. Clue 1 went against")


def test_a_rejected_rule_is_not_followed_by_advice_to_announce():
    step, scene = conjectures("cross-it-out")[0]
    inquiry = step.inquiry(scene, (f"add:{scene.secret.text}", "add:color = pink"))
    assert advice_on(inquiry) == "Try another rule."


def test_a_yes_is_not_called_a_no():
    step, scene = conjectures("change-one-thing")[-1]
    clues = step.opened(scene).remaining.clues
    card = next(
        one for one in scene.deck if scene.verdict(one) and things_changed(Deed("", one, clues, ())) == 2
    )
    outcome = step.judge(scene, (f"add:{scene.secret.text}", f"yes:{card}"))
    assert outcome.lines == (f"With “{card}”, you changed 2 things at once. It fit, but that was a risk.",)


def test_a_fact_that_some_card_lacks_still_counts_as_a_thing_changed():
    step, scene = list(unusual_conjectures())[1]
    outcome = replace(step, skill="change-one", look_for=None).judge(scene, ("add:furry", "no:pet 1"))
    assert outcome.lines[0].startswith("With “pet 1”, you changed 2 things at once.")
