"""A lesson can begin from an argument, or bring one at each step."""

import re

import pypdfium2
import pytest
from bs4 import BeautifulSoup

import ikyd
from ikyd import steps
from ikyd.authoring.check_reports import report
from ikyd.classroom.store.digests import outline
from ikyd.common.activity import Running
from ikyd.common.errors import IkydError
from ikyd.drawing.paper.printing import PrintOptions, pdf_of
from ikyd.drawing.pictures import emoji_image
from ikyd.screens.lesson import LessonScreen
from ikyd.screens.screen import DisplayOptions
from ikyd.teaching.lessons.checking import advice, walk
from ikyd.teaching.lessons.guide_views import guide_parts
from ikyd.teaching.lessons.loading import load_lesson
from ikyd.teaching.lessons.veiling import veiled
from tests.classes import Device
from tests.presses import key_presses
from tests.samples import lesson_text
from tests.serving.kiosks import kiosk_screen

KEY = {"p": "It rains", "q": "The street is wet"}
AFFIRMING = {"premises": ["p → q", "q"], "conclusion": "p", "key": KEY}
PONENS = {"premises": ["p → q", "p"], "conclusion": "q"}
CLASHING = {"premises": ["p", "r", "¬p"], "conclusion": "q"}
VALID, CASE = {"kind": "valid"}, {"kind": "counterexample"}
PETS = {"columns": {"ann": ["cat", "dog"], "bo": ["cat", "dog"]}}


@pytest.fixture
def written(tmp_path):
    """Returns a function that writes a lesson file with no deck, and loads it."""

    def load(*some_steps, **settings):
        path = tmp_path / "logic.toml"
        bare = {"deck": None, "rules": None, "secret": None}
        path.write_text(lesson_text(*some_steps, **bare | settings), encoding="utf-8")
        return load_lesson(path, tmp_path)

    return load


def opened(lesson):
    return Device(LessonScreen(Running(lesson), DisplayOptions()))


def tell(text):
    return {"kind": "tell", "text": text}


@pytest.mark.parametrize("argument", [AFFIRMING, PONENS, CLASHING])
@pytest.mark.parametrize("question", [VALID, CASE])
def test_no_table_or_count_gives_the_verdict_away(written, argument, question):
    lessons = [
        written(tell("Look."), question, argument=argument),
        written({"kind": "new-secret", "argument": argument}, question),
        written(tell("Look."), question | {"argument": argument}),
    ]
    for lesson in lessons:
        device = opened(lesson)
        assert not device.look().select(".panel, .chart")
        assert not device.press("next").look().select(".panel, .chart")
        assert device.look().select(".truth-therefore")
        page = device.press(*key_presses(walk(lesson)[1])[:-1]).look()
        assert "Right!" in device.text
        assert page.select(".panel .truth-conclusion")
        assert bool(page.select(".truth-refutes")) == (argument is AFFIRMING)


def test_a_table_that_the_author_asks_for_has_no_verdict_until_the_answer(written):
    page = opened(written(VALID, argument=AFFIRMING, panel="list")).look()
    assert page.select(".panel table")
    assert not page.select(".truth-conclusion, .truth-refutes")


def test_a_wrong_verdict_is_shown_a_counterexample_in_english(written):
    device = opened(written(VALID, argument=AFFIRMING))
    assert "q The street is wet" in device.text
    device.press("pick:valid", "check")
    assert "p “It rains” false q “The street is wet” true" in device.text
    assert "Conclusion: Here p is false." in device.text


@pytest.mark.parametrize(
    ("argument", "why"),
    [
        (CLASHING, "Premises 1 and 3 clash"),
        (
            {"premises": ["q"], "conclusion": "p ∨ ¬p"},
            "The conclusion can’t be false, so it needs no premise.",
        ),
        ({"premises": ["r", "p → q", "p"], "conclusion": "q"}, "Premises 2 and 3 alone are enough."),
    ],
)
def test_a_wrong_verdict_on_a_valid_argument_is_told_why(written, argument, why):
    device = opened(written(VALID, argument=argument)).press("pick:invalid", "check")
    assert "Not quite. The argument is valid." in device.text
    assert why in device.look().select_one(".stage").text


def test_a_case_is_set_letter_by_letter_and_comes_back_after_back(written):
    device = opened(written(CASE, argument=AFFIRMING)).press("pick:p=T", "check")
    assert "Set every letter first" in device.text
    device.press("pick:none", "pick:p=F", "pick:p=T", "pick:q=F", "pick:z=T", "check")
    assert "Premise 1 is false in your case." in device.text
    assert "A counterexample would be this: p is false and q is true." in device.text
    pressed = device.press("back").look().select("[data-do=pick][aria-pressed=true]")
    assert [button["data-value"] for button in pressed] == ["p=T", "q=F"]


@pytest.mark.parametrize("choices", [(), ("p=T",), ("p=T", "p=F"), ("p=T", "q=F", "none"), ("p=1", "q=0")])
def test_an_answer_that_is_no_case_is_refused(written, choices):
    (walked,) = walk(written(CASE, argument=AFFIRMING))
    with pytest.raises(IkydError, match="is not a row of this table"):
        walked.step.judge(walked.before, choices)


def test_premises_shrink_the_table_to_nothing_and_then_anything_follows(written):
    rule_outs = [{"kind": "rule-out", "clue": clue} for clue in ("p", "q ∧ ¬p", "r")]
    lesson = written(*rule_outs, {"kind": "follows", "claim": "s"}, VALID | {"conclusion": "¬s"}, argument={})
    walked = walk(lesson)
    assert [one.key for one in walked] == [("p=F",), ("p=T q=T", "p=T q=F"), (), ("must",), ("valid",)]
    device = opened(lesson)
    for number, one in enumerate(walked):
        stage = device.press(*key_presses(one)[:-1]).look().select_one(".stage").text
        assert "Right!" in stage
        assert ("clash" in stage) == (number > 0)
        device.press("next")
    assert "Right on the first try: 5 of 5." in device.text


def test_a_steps_conclusion_stands_in_only_until_the_next_question(written):
    talk = tell("It is {{verdict}}, by {{needed}}.")
    lesson = written(VALID | {"conclusion": "q ∨ r"}, talk, VALID, argument=AFFIRMING)
    first, second, third = walk(lesson)
    assert (first.key, second.question.prompt, third.key) == (
        ("valid",),
        "It is valid, by premise 2.",
        ("invalid",),
    )


def test_blanks_prove_what_the_prose_says_of_an_argument(written):
    text = "{{left}} of {{total}}, {{size: p}}, {{counterexamples}}: {{counterexample}}. {{verdict: q}}."
    more = "By premises 1 and 2, $x_1$ and p1 → p2 are {{value: p → q @ q=F p=T}}."
    lesson = written(tell(text), tell(more), argument=AFFIRMING)
    assert walk(lesson)[0].question.prompt == "2 of 4, 1, 1: p is false and q is true. valid."
    assert walk(lesson)[1].question.prompt.endswith("are false.")
    assert advice(lesson) == []
    assert "“3” typed in" in advice(written(tell("It leaves 3 rows."), argument=AFFIRMING))[0]
    with pytest.raises(IkydError, match="it has no counterexample"):
        written(tell("{{counterexample}}"), argument=PONENS)


def test_a_table_with_only_a_key_has_its_letters(written):
    assert walk(written(tell("{{total}}"), argument={"key": KEY}))[0].question.prompt == "4"


def test_an_authors_english_is_shown_and_is_no_part_of_the_outline(written):
    premises = [{"rule": "p → q", "text": "Rain wets streets."}, "q"]
    worded = written(
        VALID, argument=AFFIRMING | {"premises": premises, "conclusion": {"rule": "p", "text": "Rain!"}}
    )
    assert "Rain wets streets." in opened(worded).text
    assert "Rain!" in opened(worded).text
    assert outline(worded) == outline(written(VALID, argument=AFFIRMING))
    own = written(VALID | {"conclusion": {"rule": "q", "text": "Wet!"}}, argument=AFFIRMING)
    assert outline(own) == outline(written(VALID | {"conclusion": "q"}, argument=AFFIRMING))


def test_a_new_argument_is_no_secret_and_no_gift(written):
    lesson = written(VALID, {"kind": "new-secret", "argument": PONENS}, VALID, argument=AFFIRMING)
    device = opened(lesson).press("pick:invalid", "check", "next")
    assert "Here is a new argument" in device.text
    assert not device.look().select(".stage img")
    device.press("next", "pick:valid", "check", "next")
    assert "secret" not in f"{device.text} {guide_parts(lesson)}".lower()


@pytest.mark.parametrize(
    ("some_steps", "settings", "message"),
    [
        ([VALID], {"argument": PONENS, "deck": "characters"}, "a “deck” or an “argument”, but not both"),
        ([VALID], {"argument": PONENS, "secret": "p"}, "has no use for “secret”"),
        ([VALID], {"argument": PONENS, "worlds": PETS}, "has no use for “worlds”"),
        ([{"kind": "new-secret", "argument": PONENS, "secret": "p"}], {}, "step 1: .*no use for “secret”"),
        ([{"kind": "solve"}], {"argument": PONENS}, "“solve” can’t be played on this argument. Use “tell”"),
        ([{"kind": "state-rule"}], {"argument": PONENS}, "“state-rule” can’t be played on this argument"),
        ([VALID], {}, "step 1: there is no conclusion"),
        ([tell("Hi."), VALID | {"argument": {"conclusion": "p →"}}], {}, "step 2: “argument”"),
        ([VALID | {"conclusion": "p →"}], {}, "step 1: “conclusion”"),
        ([VALID], {"deck": "characters", "secret": "color = pink"}, "give it an “argument”"),
        ([tell("Hi.")], {"worlds": PETS}, "“secret” is missing.*use an “argument” or a “grid”"),
        ([tell("Hi.")], {"secret": "color = pink"}, "“deck” is missing"),
        ([tell("Hi.") | {"cards": ["Ada"]}], {}, "“deck” is missing"),
    ],
)
def test_a_lesson_that_makes_no_sense_is_refused_clearly(written, some_steps, settings, message):
    with pytest.raises(IkydError, match=message):
        written(*some_steps, **settings)


def test_a_clue_that_is_false_of_the_secret_plays_as_its_opposite_and_the_author_is_told(written, tmp_path):
    told = tell("Look.") | {"told": ["ann = dog", {"rule": "bo = cat", "text": "Is it Bo’s cat?"}]}
    lesson = written(told, worlds=PETS, secret="ann = cat and bo = dog")
    assert [clue.holds for clue in walk(lesson)[0].new_clues] == [False, False]
    (remark,) = advice(lesson)
    assert remark.startswith("step 1: “ann = dog” is false of the secret, so students are told the opposite")
    assert "told as false: ann = dog" in report(str(tmp_path / "logic.toml"), tmp_path, {})[2]


def test_a_problem_in_a_lesson_on_cards_leaves_the_secret_in_the_summary(written):
    first = {"kind": "cross-out", "card": "pink cat 3"}
    lesson = written(first, VALID | {"argument": PONENS}, deck="characters", secret="color = pink")
    device = opened(lesson)
    for walked in walk(lesson):
        device.press(*key_presses(walked))
    assert len(device.look().select(".solved > li")) == 1


def test_a_hundred_problems_each_keep_their_own_argument(written, tmp_path):
    problems = [
        {"premises": [f"p{n} → q", "q" if n % 2 else f"p{n}"], "conclusion": f"p{n}"} for n in range(100)
    ]
    lesson = written(*(VALID | {"argument": one, "say": "It is {{verdict}}."} for one in problems))
    _before, noted, _after = guide_parts(lesson)
    assert [one.notes["Say"] for one in noted] == ["It is valid.", "It is invalid."] * 50
    assert all(f"p{n} → q" in one.question.in_full for n, one in enumerate(noted))
    lines = report(str(tmp_path / "logic.toml"), tmp_path, {})
    assert lines[0].endswith("100 steps in logic")
    assert lines[1].endswith("1 of 4 rows left; answer: valid")


def test_paper_states_each_argument_and_keeps_the_verdicts_for_the_key(written):
    lesson = written(
        {"kind": "rule-out", "clue": "q"},
        VALID | {"conclusion": "p"},
        tell("So it is {{verdict}}."),
        CASE | {"argument": PONENS},
        argument={"premises": ["p → q"], "key": KEY},
    )

    def printed(part):
        pages = pypdfium2.PdfDocument(pdf_of(lesson, PrintOptions([part])))
        return " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())

    sheet, key = printed("worksheet"), printed("key")
    assert sheet.count("Premise 1: p → q") == 3
    assert "p: It rains" in sheet
    assert "So it is invalid" not in sheet
    assert "Invalid. p is false and q is true. This is the only counterexample." in key
    assert "Valid: there is no counterexample." in key


def test_paper_keeps_the_verdict_on_a_card_in_view():
    step = steps.Tell("It {{verdict: pink cat 3}}.")
    assert veiled(step, []) == step


def test_a_kiosk_plays_it_as_written_and_shows_no_cards(written, tmp_path):
    written(VALID, argument=AFFIRMING)
    visitor = Device(kiosk_screen(tmp_path / "logic.toml"))
    assert [image["src"] for image in BeautifulSoup(visitor.presenter.page.html, "html.parser")("img")] == [
        emoji_image("💡")
    ]
    assert "Is this argument valid?" in visitor.press("begin").text


def test_a_drafted_lesson_goes_premise_by_premise_and_is_saved_whole(tmp_path):
    claim = ikyd.argument(["p → q"], "r", key=KEY).told("q", text="It is wet.")
    lesson = ikyd.Lesson(claim)
    assert [step.kind for step in lesson.steps] == ["new-secret", "rule-out", "rule-out", "valid"]
    assert walk(lesson._lesson)[1].after.remaining.counts == (8, 6)
    lesson.save(tmp_path / "saved.toml")
    loaded = load_lesson(tmp_path / "saved.toml", tmp_path)
    assert (loaded.source, loaded.puzzle.remaining) == (lesson._lesson.source, claim)
    assert outline(ikyd.Lesson(claim, steps=lesson.steps)._lesson) == outline(loaded)
    assert "Conclusion" in lesson._repr_html_()


@pytest.mark.parametrize(("major", "verdict"), [("all M are P", "valid"), ("all P are M", "invalid")])
def test_a_syllogism_is_drafted_and_played_as_an_argument_of_letters_is(major, verdict):
    lesson = ikyd.Lesson(ikyd.argument([major, "some S are M"], "some S are P"))._lesson
    device = opened(lesson).press("next", "next", "next", "pick:valid", "check")
    assert f"The argument is {verdict}." in device.text


def test_a_plain_table_is_drafted_as_columns_to_fill_in_with_none_on_show():
    lesson = ikyd.Lesson(ikyd.truth_table("p → q", "¬p ∨ q"))._lesson
    assert [step.kind for step in lesson.steps] == ["fill-table"] * 2
    assert not opened(lesson).look().select(".truth-panel")


def test_a_lesson_whose_steps_bring_their_formulas_never_shows_a_blank_table(written):
    lesson = written(tell("Hello."), {"kind": "same-meaning", "one": "p", "other": "¬¬p"})
    device = opened(lesson)
    for walked in walk(lesson):
        assert not device.look().select(".truth-panel")
        device.press(*key_presses(walked))
    assert not device.look().select(".truth-panel")


def test_steps_from_python_take_arguments(tmp_path):
    ponens = ikyd.argument(["p → q", "p"], "q")
    own = [steps.Valid("p ∨ ¬p"), steps.Counterexample(argument=ponens), steps.NewSecret(argument=ponens)]
    ikyd.Lesson(ikyd.truth_table("p → q"), steps=own).save(tmp_path / "saved.toml")
    assert [one.key for one in walk(load_lesson(tmp_path / "saved.toml", tmp_path))] == [
        ("valid",),
        ("none",),
        None,
    ]
    assert [step.kind for step in ikyd.Lesson(ponens, steps=[steps.Valid()]).steps] == ["valid"]
    with pytest.raises(IkydError, match="no use for “secret”"):
        ikyd.Lesson(ponens, "p")


def test_marks_reach_the_gradebook_and_the_projector_states_the_argument(school):
    text = lesson_text(
        VALID | {"argument": AFFIRMING}, CASE | {"argument": AFFIRMING}, deck=None, rules=None, secret=None
    )
    (school.library.data / "lessons").mkdir(exist_ok=True)
    (school.library.data / "lessons/logic.toml").write_text(text, encoding="utf-8")
    pupil = school.join().press("open:logic", "pick:valid", "check", "next", "pick:p=F")
    school.device(pupil.student).press("pick:q=T", "check", "next")
    (row,) = ikyd.gradebook(school.library.data).itertuples()
    assert (row.points, row.out_of) == (1, 2)
    assert "p is false and q is true" in school.teacher.press("lesson:logic", "step:1", "project").text
    assert "Premise 1: p → q" in school.projector().text


def test_a_lesson_of_only_words_needs_no_deck_and_speaks_of_no_puzzle(written, tmp_path):
    choice = {
        "kind": "multiple-choice",
        "prompt": "Is **ice** hot?",
        "options": ["Yes", "No"],
        "answer": "No",
    }
    lesson = written(tell("Hi."), choice, {"kind": "explain", "prompt": "Why?"})
    device = opened(lesson)
    said = [device.text, device.press("next").text, device.press("pick:Yes", "check").text]
    assert "You were asked: Is ice hot? You chose: Yes" in said[-1]
    assert not device.look().select(".panel, .chart, .statements")
    said += [str(guide_parts(lesson)), str(report(str(tmp_path / "logic.toml"), tmp_path, {}))]
    assert not re.search(r"(?i)\b(secret|argument|premise)", " ".join(said))


@pytest.mark.parametrize(("asked", "is_shown"), [({}, False), ({"panel": "list"}, True)])
def test_words_before_a_step_on_formulas_show_the_table_if_asked_to(written, asked, is_shown):
    fill = {"kind": "fill-table", "formulas": ["p ∧ q"]}
    device = opened(written(tell("Look.") | asked, fill, argument={"formulas": ["p ∨ q"]}))
    assert bool(device.look().select(".truth-panel")) == is_shown
    assert "is true in" not in device.text
    assert not device.press("next").look().select(".truth-panel")


def test_paper_labels_the_lines_and_gives_the_key_a_short_table(written):
    short, long = walk(written(VALID, VALID | {"conclusion": "r ∧ s"}, argument=AFFIRMING))
    (printed,) = short.step.on_paper(short, str)
    assert printed.parts["blank"] == "A counterexample, or why there is none:"
    assert printed.key_table == [
        ["Row", "p", "q", "p → q", "q", "∴ p", ""],
        ["1", *"TTTTT", ""],
        ["2", *"TFFFT", "Out by premise 1"],
        ["3", *"FTTTF", "Counterexample"],
        ["4", *"FFTFF", "Out by premise 2"],
    ]
    assert long.step.on_paper(long, str)[0].key_table == []


def test_the_digit_of_a_practice_code_is_no_claim(tmp_path):
    assert "Note:" not in str(report("V1KXM", tmp_path, {}))
