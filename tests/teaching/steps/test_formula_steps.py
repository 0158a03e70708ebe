"""The steps fill-table, same-meaning and symbolize, on a student's screen and around it."""

import pytest
from bs4 import BeautifulSoup

import ikyd
from ikyd.classroom.store.digests import outline
from ikyd.common.errors import IkydError
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.guide_views import guide_parts
from tests.findings.logic.formulas import FILL, FILL_16, RAIN, SAME, SYMBOLIZE, formula_lesson
from tests.presses import key_presses, send, table_presses
from tests.samples import lesson_text, load_lesson


def text_of(page, where=".stage"):
    return " ".join(page.select_one(where).get_text().split())


def cells(page):
    return "".join(
        text_of(cell, "span")[0] if cell.select(".truth-value") else "-"
        for cell in page.select(".filling-cell")
    )


@pytest.fixture
def opened(write):
    """Returns a function that gives a lesson's window, and its steps with their keys."""

    def opened(*steps, **settings):
        path = write("one.toml", formula_lesson(*steps, **settings))
        return ikyd.lesson(path), walk(load_lesson(path))

    return opened


@pytest.mark.parametrize("text", [lesson_text, formula_lesson])
def test_each_suits_any_lesson_and_shows_nothing_of_its_puzzle(write, text):
    path = write("one.toml", text(FILL, SAME, SYMBOLIZE))
    window = ikyd.lesson(path)
    for walked in walk(load_lesson(path)):
        assert send(window).select(".panel, .statements, .trays, .chart") == []
        *presses, go_on = key_presses(walked)
        assert text_of(send(window, *presses)).startswith("Right!")
        send(window, go_on)
    assert "3 of 3" in text_of(send(window))


def test_a_cell_goes_round_and_a_table_with_gaps_is_not_marked(opened):
    window, _steps = opened(FILL)
    assert [cells(send(window, "cell:2.0"))[0] for _tap in range(4)] == ["T", "F", "-", "T"]
    page = send(window, "cell:0.0", "cell:9.9", "put:2.1=X", "put:3.0=F", "fill:TT", "check")
    assert cells(page) == "TF------"
    assert text_of(page, ".notice") == "6 cells are still empty. Fill them in."
    assert page.select_one(".filling-pointed")["data-value"] == "2.1"
    assert window.answers.empty


def test_the_first_slip_is_explained_and_can_be_mended(opened):
    window, (walked,) = opened(FILL | {"formulas": ["¬(p ∧ q)", "p&q"], "parts": False})
    page = send(window, *table_presses(walked, ["FFTT", "TTFF"]), "check")
    assert text_of(page, ".words") == (
        "Partly right. Look at row 2, under “p&q”. You put T. Here q is false, so “p&q” is false."
        " An “and” is true only when all its parts are true. You worked on from it correctly, so the dashed"
        " cell is no new mistake. Change it too. That is your only mistake."
    )
    assert "“p and q” is false" in window.frame["spoken"]
    assert len(page.select("tbody tr:nth-child(2) :is(.filling-slip, .filling-carried)")) == 2
    assert send(window, "back").select_one(".filling-pointed")["data-value"] == "3.1"
    assert text_of(send(window, "put:3.1=F", "put:2.1=T", "check")).startswith("Right!")
    assert [*window.answers.iloc[0][["mark", "first_answer"]]] == [
        "partly",
        "¬(p ∧ q): F F T T; p&q: T T F F",
    ]


def test_a_draft_is_one_press_that_brings_it_back(opened):
    window, _steps = opened(FILL_16, SYMBOLIZE)
    before = cells(send(window, "cell:4.0", "put:7.15=F", "put:5.3=T"))
    ((press,),) = window._presenter.screen.innermost.drafts.values()
    again, _steps = opened(FILL_16, title="Again")
    assert cells(send(again, ":".join(press))) == before


def test_columns_can_be_given_or_come_from_the_argument(opened):
    _window, (given, of_argument) = opened(FILL | {"given": ["p & q"]}, {"kind": "fill-table"})
    assert (given.key, given.question.prompt) == (("FTTT",), "Fill in the empty column.")
    assert of_argument.answer == "a ∨ b: T T T F; ¬a: F F T T"


def test_two_formulas_are_shown_as_written_and_then_told_apart(opened):
    window, (walked,) = opened(SAME)
    assert [one.get_text() for one in send(window).select(".symbols-pair li")] == ["p → q", "q -> p"]
    page = send(window, "pick:yes", "check")
    assert text_of(page, ".words") == (
        "Not quite. They don’t mean the same. They differ in 2 rows, such as row 2: p “It rains” true"
        " q “The street is wet” false Here p is true and q is false, so “p → q” is false."
        " Here q is false, so “q -> p” is true."
    )
    assert [row["data-key"] for row in page.select("tr:has(.truth-tag)")] == ["row-1", "row-2"]
    assert walked.answer == "No. They differ when p is true, q is false."


def test_a_sentence_is_marked_by_its_meaning_and_its_answer_waits(opened):
    window, _steps = opened(SYMBOLIZE | {"answer": "¬q → ¬p", "why": "It is a *need*."})
    page = send(window, "type:p unless q", "check")
    assert "has no sign of its own" in text_of(page, ".notice")
    assert "¬q" not in page.get_text() + str(window.frame)
    assert window.answers.empty
    page = send(window, "type:Q->P", "check")
    assert text_of(page, ".case-values") == "p “It rains” true q “The street is wet” false"
    assert (
        "but yours is true: p, “It rains”: true. q, “The street is wet”: false."
        in window.frame["announcement"]
    )
    assert text_of(page, "details") == "Show an answer One way to write it is “¬q → ¬p”. It is a need."
    assert "One way" not in window.frame["announcement"]
    assert send(window, "back").select_one("input")["value"] == "Q->P"
    assert "We wrote “¬q → ¬p”, which means the same." in text_of(send(window, "type:~pvq", "check"))


def test_the_student_sees_how_their_formula_is_grouped(opened):
    window, _steps = opened(
        SYMBOLIZE | {"letters": {}}, argument={"key": RAIN | {"r": "It is cold"}, "formulas": ["p ∧ q ∧ r"]}
    )
    readings = [
        text_of(send(window, f"type:{text}"), ".symbols-reading") for text in ("p v q & r", "(p|q)&r", "p v")
    ]
    assert readings == ["With parentheses put in, yours is: p ∨ (q ∧ r)", "Yours is: (p ∨ q) ∧ r", ""]


@pytest.mark.parametrize(
    ("step", "shown"),
    [(FILL, "Here is the whole table."), (SAME, "They don’t mean"), (SYMBOLIZE, "One way to write it")],
)
def test_a_teacher_can_reveal_each_with_no_answer(opened, step, shown):
    window, _steps = opened(step)
    assert text_of(send(window, "whole-class", "check")).startswith(shown)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"kind": "fill-table"}, "give it “formulas”"),
        (FILL | {"formulas": ["p"]}, "nothing to fill in"),
        (FILL | {"formulas": ["a&b&c&d&e&f"]}, "6 letters"),
        (FILL | {"formulas": ["¬" * 11 + "p"]}, "11 columns"),
        (FILL | {"formulas": ["¬a&¬b&¬c&¬d&¬e"]}, "192 cells"),
        (FILL | {"given": ["p ∨ q"]}, "no column of the table"),
        (SAME | {"other": "q unless p"}, "In the formula “q unless p”"),
        (SAME | {"letters": {"P": "It rains"}}, "differ only in capitals"),
        (SYMBOLIZE | {"answer": "p → r"}, "the letter “r”"),
        (SYMBOLIZE | {"letters": RAIN | {"or": "Gold"}}, "“or” can’t be a letter"),
    ],
)
def test_an_author_is_told_what_is_wrong(write, step, cause):
    with pytest.raises(IkydError, match=f"step 1: .*{cause}"):
        load_lesson(write("one.toml", lesson_text(step)))


def test_rewording_keeps_the_outline_and_another_answer_does_not(write):
    changes = [{}, {"text": "Other.", "letters": {"p": "A", "q": "B"}, "why": "So."}, {"answer": "q → p"}]
    paths = [write(f"{at}.toml", formula_lesson(SYMBOLIZE | one)) for at, one in enumerate(changes)]
    first, reworded, other = (outline(load_lesson(path)) for path in paths)
    assert first == reworded != other


def test_paper_and_the_guide_have_all_that_is_asked(write):
    lesson = load_lesson(write("one.toml", formula_lesson(FILL | {"why": "Not *both*."}, SAME, SYMBOLIZE)))
    table, same, symbols = (walked.step.on_paper(walked, str)[0] for walked in walk(lesson))
    assert table.parts["cells"][:2] == [["p", "q", "p ∧ q", "¬(p ∧ q)"], ["T", "T", "", ""]]
    assert table.key == "See the table.\nNot *both*."
    assert table.key_table[1] == ["T", "T", "T", "F"]
    assert "**p → q**\n**q -> p**\n**Key:** p: It rains" in same.text
    assert SYMBOLIZE["text"] in symbols.text
    assert symbols.key == "p → q, or any formula that means the same"
    assert guide_parts(lesson)[1][0].question.in_full == "Fill in the table.\n**¬(p ∧ q)**"


def test_a_lesson_in_a_notebook_lists_all_that_is_asked():
    steps = [
        ikyd.steps.FillTable(["p ∧ q"]),
        ikyd.steps.SameMeaning("p ∨ q", "¬q"),
        ikyd.steps.Symbolize("It pours.", "p", letters=RAIN),
    ]
    page = BeautifulSoup(ikyd.Lesson(ikyd.truth_table("z"), steps=steps)._repr_html_(), "html.parser")
    listed = text_of(page, ".outline")
    assert [one for one in ("p ∧ q", "p ∨ q", "¬q", "It pours.", "p: It rains") if one not in listed] == []


def test_an_arrow_between_words_is_said_in_feedback(opened):
    window, _steps = opened({"kind": "same-meaning", "one": "rain → wet", "other": "wet"})
    page = send(window, "pick:yes", "check")
    assert [sign["data-said"] for sign in page.select(".words p [data-said]")] == ["implies"]
    assert "“rain implies wet” is true" in window.frame["spoken"]


def test_tex_is_shown_as_signs_on_screen_and_in_the_key(opened):
    window, (_same, symbols) = opened(SAME | {"one": r"\neg p \to q"}, SYMBOLIZE | {"answer": r"p \to q"})
    assert "“¬p → q” is" in text_of(send(window, "pick:yes", "check"))
    assert symbols.answer.startswith("p → q, or")
