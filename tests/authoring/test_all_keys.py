"""Whatever a deck or lesson file can say, Python can say."""

import re
from inspect import signature
from typing import get_args

import pandas as pd
import pypdfium2
import pytest
from PIL import Image

import ikyd
from ikyd import steps
from ikyd.classroom.store.digests import exact_content, outline
from ikyd.files.deck_forms import ColumnForm, DeckForm, LookForm, RuleForm
from ikyd.files.tables.options import ReadOptions
from ikyd.rules.grids.form import GridForm
from ikyd.rules.logic.form import ArgumentForm
from ikyd.rules.world_form import Worlds
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.scenes.rule_lists import TitledRule
from ikyd.teaching.steps import AnyStep
from tests.presses import send

DAYS = pd.DataFrame(
    {
        "name": ["Mon", "Tue", "Wed", "Thu"],
        "cake": [True, False, True, False],
        "guests": [1, 2, 3, 4],
        "code": [7, 8, 9, 7],
    }
)
# A lesson takes these keys from what it starts from.
FROM_THE_START = {"deck", "rules", "worlds", "grid", "argument", "sees"}


@pytest.fixture
def photo(tmp_path):
    Image.new("RGB", (8, 8), "red").save(tmp_path / "red.png")
    return tmp_path / "red.png"


@pytest.mark.parametrize(
    ("form", "function", "elsewhere"),
    [
        (LessonForm, ikyd.Lesson, FROM_THE_START),
        (Worlds, ikyd.combinations, set()),
        (GridForm, ikyd.grid, set()),
        (ArgumentForm, ikyd.argument, set()),
        (RuleForm, ikyd.load_deck("characters").rule, {"rule"}),
    ],
)
def test_each_key_of_a_form_is_an_argument(form, function, elsewhere):
    assert {*form.__struct_fields__} - {*signature(function).parameters} == elsewhere
    with pytest.raises(ikyd.IkydError, match=f"Did you mean “{form.__struct_fields__[-1]}”"):
        function(**{form.__struct_fields__[-1] + "x": 1})


def test_each_kind_of_step_is_its_form():
    assert {getattr(steps, name) for name in steps.__all__} == {*get_args(AnyStep)}


@pytest.mark.parametrize(
    ("form", "given"),
    [
        (DeckForm, lambda keys: keys),
        (ReadOptions, lambda keys: keys),
        (ReadOptions, lambda keys: {"read": keys}),
        (LookForm, lambda keys: {"look": keys}),
        (ColumnForm, lambda keys: {"columns": {"cake": keys}}),
        (RuleForm, lambda keys: {"rules": [{"rule": "cake", **keys}]}),
    ],
)
def test_each_key_of_a_deck_file_reaches_its_check(form, given):
    for key in form.__struct_fields__:
        with pytest.raises(ikyd.IkydError, match=key) as error:
            ikyd.load_deck(DAYS, **given({key: 1.5}))
        assert "no setting" not in str(error.value)


def test_settings_make_the_deck_that_a_file_makes(write):
    settings = {
        "noun": "day",
        "credit": "By Ann",
        "look": {"caption": "{name} {guests}", "count": "guests"},
        "columns": {
            "cake": {"yes": "has cake"},
            "guests": {"one": "guest", "marks": {4: "F"}},
            "code": "skip",
        },
        "rules": [{"rule": "cake", "title": "Treat", "difficulty": 2}, "guests > 2"],
    }
    table = write("days.csv", DAYS.to_csv(index=False))
    from_python = [ikyd.load_deck(table, **settings), ikyd.load_deck(DAYS, name="days", **settings)]
    write(
        "days.deck.toml",
        """format = 1
        noun = "day"
        credit = "By Ann"
        look = {caption = "{name} {guests}", count = "guests"}
        columns = {cake = {yes = "has cake"}, guests = {one = "guest", marks = {4 = "F"}}}
        rules = [{rule = "cake", title = "Treat", difficulty = 2}, {rule = "guests > 2"}]
        read = {columns = {code = "skip"}}""",
    )
    assert {*map(exact_content, from_python)} == {exact_content(ikyd.load_deck(table))}


def test_settings_go_on_top_of_a_decks_own(tmp_path):
    own = ikyd.load_deck("characters")
    deck = ikyd.load_deck("characters", noun="toy", columns={"Color": {"groups": {"warm": {"pink"}}}})
    assert [str(deck.rule("color = blue")), str(deck.rule("color = pink"))] == [
        "The toy is blue.",
        "The toy is warm.",
    ]
    assert (deck.rules, deck.cards[0].face) == (own.rules, own.cards[0].face)
    both = ikyd.load_deck(DAYS, columns={"code": {"kind": "text", "noun": "room"}})
    assert (both.column("code").kind, str(both.rule("code = 7"))) == ("text", "The room is 7.")


def test_photos_go_on_cards_and_steps(photo):
    deck = ikyd.load_deck(DAYS, photos={"Tue": {"path": photo, "alt": "Red"}})
    assert [card.face.photo and card.face.photo.alt for card in deck] == [None, "Red", None, None]
    lesson = ikyd.Lesson(steps=[steps.Tell("Look.", "red")], photos={"red": photo}, order=3, lab_only=True)
    assert lesson.steps[0].picture == deck.card("Tue").face.photo
    assert (lesson._lesson.order, lesson._lesson.is_lab_only) == (3, True)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"nuon": "day"}, "no setting “nuon”. Did you mean “noun”"),
        ({"columns": {"cak": {"yes": "x"}}}, "columns.cak.*Did you mean “cake”"),
        ({"columns": {"cake": {"yess": "x"}}}, "“columns”, “cake”.*Did you mean “yes”"),
        ({"look": {"color": "guest"}}, "look.*Did you mean “guests”"),
        ({"rules": ["cake", lambda card: True]}, "rule 2: .* can’t be a Python function"),
        ({"rules": "cake"}, "Give the rules as a list"),
    ],
)
def test_a_mistake_names_its_argument(settings, message):
    with pytest.raises(ikyd.IkydError, match=message):
        ikyd.load_deck(DAYS, **settings)


def test_a_rules_keys_reach_another_deck_a_saved_lesson_and_paper(tmp_path):
    deck = ikyd.load_deck(DAYS)
    treat = deck.rule("cake", title="Treat", note="Any cake", family="food", difficulty=4)
    assert (treat, deck.rule("cake").title) == (deck.rule("cake"), "")
    assert ikyd.load_deck(DAYS).rule(treat).card_keys == treat.card_keys
    assert {*TitledRule.__struct_fields__} == {"rule", "title", "weight"}
    start = ikyd.hypotheses(deck, [treat, {"rule": "guests > 2", "title": "Crowd", "weight": 3}])
    assert start.probabilities().to_dict() == pytest.approx({"guests > 2": 0.75, "cake": 0.25})
    unlisted = steps.NewSecret(deck.rule("guests = 2", title="Pair"), secret_is_listed=False)
    ikyd.Lesson(start, "cake", steps=[steps.CrossOut("Mon"), unlisted]).save(tmp_path / "a.toml")
    saved = ikyd.load_lesson(tmp_path / "a.toml")
    assert [rule.card_keys for rule in saved.start] == [rule.card_keys for rule in start]
    assert walk(saved._lesson)[-1].after.secret.label == "Pair"
    saved.print(tmp_path / "a.pdf", "worksheet")
    assert "Crowd" in pypdfium2.PdfDocument(tmp_path / "a.pdf")[0].get_textpage().get_text_range()
    with pytest.raises(ikyd.IkydError, match="difficulty: give a whole number from 1 to 5"):
        deck.rule("cake", difficulty=9)


def test_a_dict_may_give_titles_or_weights():
    deck = ikyd.load_deck(DAYS)
    named = ikyd.hypotheses(deck, {"Treat": "cake", "Crowd": lambda card: card.guests > 2})
    assert [(rule.label, rule.text) for rule in named] == [("Treat", "cake"), ("Crowd", "crowd()")]
    with pytest.raises(ikyd.IkydError, match="The weight of “cake”"):
        ikyd.hypotheses(deck, {"cake": "heavy"})


def test_a_lesson_of_lambdas_keeps_its_outline_and_never_shows_that_word():
    def high(card):
        return card.number > 3

    pink, rising = lambda card: card.color == "pink", lambda card, previous: card.number > previous.number
    start = ikyd.hypotheses(ikyd.load_deck("characters"), {"number is odd": 1, pink: 2, high: 1, rising: 1})
    two = steps.NewSecret(lambda card: card.number == 2, secret_is_listed=False)
    lesson = ikyd.Lesson(start, pink, title="T", steps=[steps.CrossOut("pink cat 3"), two, steps.StateRule()])
    assert outline(lesson._lesson) == "a82df0d7b2cd7166"
    assert [rule.label for rule in lesson._lesson.functions] == ["Rule 2", "High", "Rule 4", "Rule 5"]
    window = ikyd.lesson(lesson)
    page = send(window)
    pick = page.find(attrs={"data-value": "lambda()"})["data-do"]
    page = send(window, f"{pick}:lambda()", "check")
    assert re.findall("Rule 2", page.text)
    assert [*window.answers.first_answer] == ["Rule 2"]
    assert "lambda" not in page.text + window.answers.to_string()


def test_some_suspects_new_worlds_worded_premises_and_draws():
    worlds = steps.NewSecret("x = b", worlds=ikyd.combinations({"x": ["a", "b"]}))
    start = ikyd.suspects(ikyd.load_deck(DAYS))
    lesson = ikyd.Lesson(start, "Mon", suspects=["Mon", "Tue"], steps=[steps.RuleOut("cake"), worlds])
    assert [card.name for card in lesson.start] == ["Mon", "Tue"]
    claim = ikyd.argument([{"rule": "p → q", "text": "Rain wets it."}], "q", formulas=["¬p"])
    assert (claim.clues[0].text, "¬p" in claim.to_frame()) == ("Rain wets it.", True)
    problems = [steps.Valid(argument=claim), steps.Valid(argument=ikyd.argument(["p"], "p"))]
    drawn = ikyd.Lesson(steps=problems, versions=True, draws=[{"steps": [1, 2]}], idea="Test")
    assert exact_content(ikyd.problem_set([problems], idea="Test")._lesson) == exact_content(drawn._lesson)


def test_no_table_names_a_lambda():
    deck = ikyd.load_deck("characters")
    pink = lambda card: card.color == "pink"  # noqa: E731
    lesson = ikyd.Lesson(ikyd.hypotheses(deck, ["number is odd", pink]), pink, steps=[steps.StateRule()])
    seen = lesson.start
    assert [*seen.to_frame().index] == ["number is odd", "Rule 2"]
    assert "lambda" not in f"{[*seen]} {seen.probabilities()}"
    trials = ikyd.compare(
        seen, ["random", lambda seen, cards: cards[0], lambda seen, cards: cards[-1]], games=4
    )
    assert [*dict.fromkeys(trials.to_frame().strategy)] == ["random", "Strategy 2", "Strategy 3"]
    assert "lambda" not in trials.to_frame().to_string()
    bots = [lambda view: view.legal_moves[0], lambda view: view.legal_moves[-1]]
    assert "Bot 2" in ikyd.tournament("line", bots, games=1).to_frame().to_string()


def test_a_misspelled_argument_of_a_step_gets_the_nearest():
    with pytest.raises(ikyd.IkydError, match=r"There is no argument “tlak”\. Did you mean “talk”"):
        steps.Tell("Look.", tlak="Why?")


@pytest.mark.parametrize(
    ("text", "sentence", "label"),
    [
        ('"2020" >= 5', "The 2020 value is 5 or more.", "2020: 5 or more"),
        ("Hobbies = chess", "The value for Hobbies is chess.", "Hobbies: chess"),
    ],
)
def test_a_heading_that_is_no_noun_is_said_shortly_and_read_back(text, sentence, label):
    table = {"name": [*"abcd"], "2020": [1, 5, 7, 9], "Hobbies": ["golf", "chess", "chess", "go"]}
    rule = ikyd.load_deck(pd.DataFrame(table)).rule(text)
    assert (str(rule), rule.label, rule.deck.readings(sentence)) == (sentence, label, [rule])
