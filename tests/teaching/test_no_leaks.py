"""No example and no worksheet gives a secret away."""

from dataclasses import replace

import pytest

import ikyd
from ikyd import steps
from ikyd.common.activity import Activity
from ikyd.common.chance import Dice
from ikyd.drawing.paper.document import Document
from ikyd.drawing.paper.lessons import Worksheet
from ikyd.inference.induction.rule_lookup import read_rule
from ikyd.inference.induction.twins import mean_the_same
from ikyd.maker.blueprint import blueprint
from ikyd.maker.lesson_drafting import drafted
from ikyd.rules import syntax as s
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.viewing import lesson_view
from ikyd.teaching.puzzles.practice import fresh_code, puzzle
from ikyd.teaching.puzzles.versions import version
from ikyd.teaching.scenes.moves import GoTo
from tests.deductions import WORLDS
from tests.presses import send
from tests.samples import cross_out, lesson_text, library, load_lesson

LIBRARY = library()
LINE = "_" * 24


def example_at(lesson, at):
    view = lesson_view(lesson, Activity.replay(lesson, [GoTo(at)]).state)
    draft = lesson.steps[at].answer_type(view, None)
    draft.restore(())
    return draft.example


def check_examples(lesson):
    secrets = [secret for one in lesson.puzzles for secret in one.secrets]
    for at, walked in enumerate(walk(lesson)):
        if walked.step.kind in ("conjecture", "state-rule"):
            example = read_rule(str(example_at(lesson, at)), lesson.deck)
            parts = [node for node in s.nodes(example.formula) if isinstance(node, s.Test)]
            assert not any(mean_the_same(example, secret) for secret in secrets)
            assert not any(mean_the_same(lesson.deck.rule_of(one), walked.before.secret) for one in parts)


@pytest.mark.parametrize(("level", "count"), [(3, 20), (4, 20), (5, 40)])
def test_the_example_of_a_typed_rule_is_never_a_puzzles_secret(level, count):
    for code in (f"{level}BCD", *(fresh_code(level, Dice(seed)) for seed in range(count))):
        check_examples(puzzle(code, LIBRARY.built_in))


@pytest.mark.parametrize("name", LIBRARY.listings)
def test_nor_is_it_any_secret_of_a_lesson(name):
    check_examples(LIBRARY.lesson(name))


def test_secrets_that_give_the_same_clues_get_the_same_example():
    lesson = puzzle("5BCD", LIBRARY.built_in)
    clues = lesson.steps[0].opened(lesson.puzzle).remaining.clues
    twins = [replace(lesson, puzzle=replace(lesson.puzzle, secret=rule)) for rule in lesson.deck.rules]
    alike = [one for one in twins if one.steps[0].opened(one.puzzle).remaining.clues == clues]
    assert len(alike) > 5
    assert len({example_at(one, 0) for one in alike}) == 1


def test_with_no_clue_yet_there_is_no_example_and_a_slip_names_no_hidden_rule(write):
    rules = [{"rule": "color = pink", "title": "Flamingo"}, "color = blue"]
    text = lesson_text({"kind": "conjecture", "panel": "list"}, rules=rules, secret="color = pink")
    window = ikyd.lesson(write("a.toml", text))
    assert "Say what a card needs to fit." in send(window, "way:type", "type:flamingi").text
    assert "Flamingo" not in send(window, "add").text


@pytest.mark.parametrize("name", LIBRARY.deck_names)
def test_a_games_examples_are_none_of_the_secrets_that_it_can_deal(name):
    deck = LIBRARY.deck(name)
    assert all(all(example.answers(None)) for example in deck.examples)
    assert not any(mean_the_same(example, rule) for example in deck.examples for rule in deck.rules)


def examples_shown(window):
    page = send(window, "panel:how")
    step = page.find(string=lambda text: "These are two examples." in text).find_parent("li")
    return [title.text for title in step.select(".rule-card > b")]


def test_how_to_play_shows_those_examples():
    shown = examples_shown(ikyd.play("line", deck="characters", seed=1))
    assert shown == [rule.label for rule in LIBRARY.deck("characters").examples]


@pytest.mark.parametrize("kind", ["attribute", "context"])
def test_a_rings_examples_are_of_its_own_kind_and_never_its_secret(kind):
    of_its_kind = [rule for rule in LIBRARY.deck("things").rules if rule.family == kind]
    secret, *others = of_its_kind
    shown = examples_shown(ikyd.play("rings", rings=[kind], secret=[secret.text], seed=1))
    assert len(set(shown)) == 2
    assert set(shown) <= {rule.label for rule in others}


def words_of(block):
    """Returns a block's text, without the pictures of its TeX."""
    return "".join(run[0] for run in block.get("text", ()) if isinstance(run[0], str))


def sheet_of(lesson, others=()):
    """Returns each step's words by its number, the lists of rules, and the words of the key."""
    document = Document("")
    sheet = Worksheet(document, lesson, "", None, others)
    sheet.add_worksheet()
    sheet.add_key()
    blocks, key = (one["blocks"] for one in document.sheets)
    steps, number = {}, 0
    for block in (one for one in blocks if one["kind"] == "step"):
        number = int(block["number"] or number)
        steps[number] = steps.get(number, "") + words_of(block)
    lists = [[rule["label"] for rule in one["rules"]] for one in blocks if one["kind"] == "rules"]
    return steps, lists, " ".join(map(words_of, key))


def check_worksheet(lesson, others=()):
    steps, lists, key = sheet_of(lesson, others)
    for number, walked in enumerate(walk(lesson), 1):
        for secret in (*walked.before.secrets, *others):
            if walked.step.kind in ("tell", "explain") and "{{fallen" not in walked.step.own_prompt:
                is_a_guess = "{{possible" in walked.step.own_prompt
                assert is_a_guess or f"“{secret.label}”".lower() not in steps[number].lower()
            assert [secret.label] not in lists
        if "{{secret}}" in walked.step.own_prompt:
            assert (LINE in steps[number], f"“{walked.before.secret.label}”" in key) == (True, True)


@pytest.mark.parametrize("name", [name for name, cover in LIBRARY.listings.items() if not cover.grid])
def test_no_version_of_a_worksheet_prints_a_secret(name):
    lesson = LIBRARY.lesson(name)
    check_worksheet(lesson)
    check_worksheet(version(lesson, 2, Dice(0)), lesson.puzzles[-1].secrets)


@pytest.mark.parametrize("band", ["7-10", "16+"])
def test_nor_does_a_made_lessons(deck, band):
    for secret in deck.rules[band == "16+" :: 12]:
        check_worksheet(drafted(blueprint(secret, band)))


@pytest.mark.parametrize(
    "words", ["{{secret}}", "{{survivors}}", "pink", "**PINK**", "color = pink", "“not blue and not green”"]
)
def test_a_secret_is_left_off_in_whatever_words_the_teacher_gave_it(write, words):
    told = {"kind": "tell", "text": f"It was {words}, of course."}
    lesson = load_lesson(write("a.toml", lesson_text(cross_out("pink cat 3"), told, secret="color = pink")))
    steps, _lists, key = sheet_of(lesson)
    assert steps[2] == f"It was {LINE}, of course."
    assert "of course" in key


def test_a_secret_that_a_lesson_opens_with_is_printed(write):
    told = {"kind": "tell", "text": "Today it is {{secret}}."}
    lesson = load_lesson(write("a.toml", lesson_text(told, cross_out("pink cat 3"), secret="color = pink")))
    assert sheet_of(lesson)[0][1] == "Today it is “Pink”."


def test_the_best_test_the_best_question_and_the_worlds_left_are_not_printed_after_they_are_asked():
    def printed(name, kind):
        steps = [one for one in walk(LIBRARY.lesson(name)) if one.step.kind == kind]
        return steps[-1], steps[-1].step.on_paper(steps[-1], str)

    walked, (asked, told) = printed("can-we-tell-yet", "choose-test")
    assert (told.cards, str(walked.new_clues[0]) in asked.key) == ([], True)
    walked, (asked, told) = printed("who-is-it", "choose-question")
    clue = str(walked.after.remaining.clues[-1])
    assert (clue in told.text, clue in asked.key) == (False, True)
    walked, (asked,) = printed("knights-and-knaves", "rule-out")
    assert len(walked.before.remaining) < len(asked.parts["options"]) == 8


def test_a_hidden_list_sends_nothing_that_the_clues_settle():
    def page(secret, clue):
        asked = [steps.Tell("Look.", told=[{"rule": clue, "text": "A clue."}]), steps.Follows("cy = cat")]
        return send(ikyd.lesson(ikyd.Lesson(WORLDS, secret, title="T", steps=asked, panel="count")), "next")

    assert page("ann = dog and bo = cat", "ann = dog") == page("ann = cat and bo = dog", "ann = cat")
