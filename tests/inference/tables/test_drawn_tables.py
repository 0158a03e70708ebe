"""A truth table is drawn in a notebook, in a lesson's panel and in the stepper."""

from bs4 import BeautifulSoup

import ikyd
from ikyd.drawing.templating import environment
from ikyd.inference.panel import Note
from tests.presses import send


def displayed(value):
    return BeautifulSoup(value._repr_html_(), "html.parser")


def panel_of(view, **options):
    ikyd.truth_table("p")._repr_html_()  # This gives the templates their filters.
    drawn = environment.get_template("remaining/truth_table.html.j2").module
    return BeautifulSoup(drawn.panel(view, **options), "html.parser")


def headings(page):
    return [cell.text for cell in page.select("thead th:not(.truth-place, .truth-remark)")]


def lines(page):
    """Returns each row's values, and what is said of it."""
    return [
        "".join(cell.text for cell in row.select(".truth-value [aria-hidden]"))
        + "".join(f" {cell.text}" for cell in row.select(".truth-remark")).rstrip()
        for row in page.select("tbody tr")
    ]


def test_an_argument_shows_its_verdict_and_what_became_of_each_row():
    page = displayed(ikyd.argument(["p → q", "q"], "p", key={"p": "It rains", "q": "<b>Wet</b>"}))
    assert headings(page) == ["p", "q", "Premise 1 p → q", "Premise 2 q", "Conclusion p"]
    assert lines(page) == [
        "TTTTT",
        "TFFFT Out by premise 1",
        "FTTTF Counterexample",
        "FFTFF Out by premise 2",
    ]
    assert "The argument is invalid.\nRow 3 is a counterexample" in page.select_one(".truth-verdict").text
    assert page.select_one(".truth-whys li").text == (
        "Row 2, premise 1. Here p is true and q is false, so “p → q” is false."
    )
    assert page.select_one(".truth-premises li").text == "1 p → q If it rains, then <b>Wet</b>."


def test_a_part_comes_once_and_before_its_whole():
    table = ikyd.truth_table("not (p and q)", "p and q", "¬p ∨ (p and q)", parts=True)
    # A line may not break at a space inside short brackets.
    shown = [heading.replace("\N{NO-BREAK SPACE}", " ") for heading in headings(displayed(table))]
    assert shown == ["p", "q", "p and q", "not (p and q)", "¬p", "¬p ∨ (p and q)"]


def test_sixty_four_rows_are_drawn_and_more_are_folded():
    assert len(ikyd.truth_table("a ∧ b ∧ c ∧ d ∧ e ∧ f").panel().rows) == 64
    page = displayed(ikyd.argument(["a → b", "b → c", "c ∨ d ∨ e", "f ↔ g"], "c"))
    folds = page.select(".truth-fold")
    assert [(fold.summary.text, fold.has_attr("open"), len(lines(fold))) for fold in folds] == [
        ("Counterexamples: 6", True, 6),
        ("Other rows left: 24", False, 16),
        ("Rows that are out: 98", False, 16),
    ]
    assert lines(folds[0])[0] == "FFFTTTTTTTTF Counterexample"
    assert [one.text for one in page.select(".truth-aside")] == ["…and 8 more", "…and 82 more"]


def test_a_lessons_panel_gives_nothing_away():
    claim = ikyd.argument(["p → q", "q"], "¬p ∧ q", parts=True)
    listed = panel_of(claim.panel())
    assert headings(listed) == ["p", "q", "Premise 1 p → q", "Premise 2 q"]
    assert "ounterexample" not in listed.text
    counted = panel_of(claim.told("¬q").panel(mode="count", with_verdict=True))
    assert (lines(counted), "clash" in counted.text) == (["TT", "TF", "FT", "FF"], False)
    assert headings(panel_of(ikyd.truth_table("p ∧ q").panel(), lagging=True)) == ["p", "q"]
    long = panel_of(ikyd.argument(["a ∧ b ∧ c ∧ d ∧ e ∧ f"], "g").panel())
    assert [one.text for one in long.select(".truth-fold > summary")] == [
        "Rows left: 2",
        "Rows that are out: 126",
    ]


def test_the_rows_that_are_left_can_be_tapped():
    view = ikyd.argument(["p → q"], "p").panel({0: Note("stays", "Stays")})
    page = panel_of(view, tap="pick", picks={"p=F q=T"})
    assert [(one["data-value"], one["aria-pressed"]) for one in page.select("[data-do=pick]")] == [
        ("p=T q=T", "false"),
        ("p=F q=T", "true"),
        ("p=F q=F", "false"),
    ]
    assert page.button["aria-label"] == "Row 1: p is true, q is true"
    assert lines(page)[0] == "TTT Stays"
    long = ikyd.argument(["a ∧ b ∧ c ∧ d ∧ e ∧ f"], "g")
    assert len(panel_of(long.panel(among=long.alive), tap="pick").select("button")) == 2


def test_the_stepper_ends_on_the_verdict():
    walk = ikyd.stepper(ikyd.argument(["p → q", "q"], "p"))
    assert lines(send(walk)) == ["TT", "TF", "FT", "FF"]
    page = send(walk, "forward", "forward")
    assert "Row 4. Here q is false." in page.select_one(".stage").text
    assert (headings(page)[-1], "invalid" in page.text) == ("Premise 2 q", False)
    page = send(walk, "forward", "forward")
    assert (walk.step, page.select_one(".stage h3").text) == (3, "The argument is invalid.")
    assert lines(page)[2] == "FTTTF Counterexample"
    assert walk.answers.left.tolist() == [3, 2, 2]


def test_a_plain_table_steps_column_by_column():
    walk = ikyd.stepper(ikyd.truth_table("p ∨ ¬p", parts=True))
    assert headings(send(walk)) == ["p"]
    assert lines(send(walk, "forward")) == ["TF", "FT"]
    assert send(walk, "forward").select_one(".stage h3").text == (
        "“p ∨ ¬p” is true in every row: it is a tautology."
    )


def test_predicting_asks_before_it_shows():
    walk = ikyd.stepper(ikyd.argument(["p", "¬p", "q"], "q"), predict=True)
    page = send(walk, "step:4")
    assert page.select_one(".stage h3").text == "4 rows are left. How many will premise 1 rule out?"
    assert headings(page) == ["p", "q"]
    page = send(walk, "expect:valid", "expect:half")
    assert page.select_one("[data-reply]").text == "You said “Exactly half”. Right! It is 2 of 4."
    assert [one.text for one in send(walk, "forward").select(".option")] == ["None", "Exactly half", "All"]
    # No row is left for the third premise to rule out, so nothing is asked of it.
    page = send(walk, "expect:none", "step:4")
    assert (walk.step, page.select_one(".stage h3").text) == (3, "Is the argument valid?")
    assert not page.select(".truth-verdict, .truth-conclusion")
    send(walk, "expect:valid")
    assert walk.answers.mark.tolist() == ["right", "wrong", "right"]
