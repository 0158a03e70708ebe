"""A lesson's TeX is typeset wherever its prose is shown, and `ikyd check` names any that can't be."""

from pathlib import Path

import pypdfium2
import pytest
from bs4 import BeautifulSoup

import ikyd
from ikyd.drawing.notebook import as_html
from ikyd.drawing.paper.printing import PrintOptions, pdf_of
from ikyd.files.schema import toml_data
from ikyd.teaching.lessons.checking import advice, walk
from ikyd.teaching.scenes.blanks import filled, filled_plainly
from tests.presses import key_presses, send
from tests.samples import lesson_text, load_lesson

SIGNS = Path(__file__).with_name("tex.toml")


def said(page):
    return [one.text.strip() for one in page.select(".tex")]


def test_every_screen_of_a_lesson_has_its_tex_typeset():
    window = ikyd.lesson(SIGNS)
    pages, announced = [], []
    for walked in walk(load_lesson(SIGNS)):
        pages.append(BeautifulSoup(window.frame["html"], "html.parser"))
        if walked.step.kind == "explain":
            pages.append(send(window, "type:I wrote $z$.", "check"))
        elif walked.key is not None:
            pages.append(send(window, *key_presses(walked)[:-1]))
        announced.append(window.frame["announcement"])
        last = send(window, "next")
    assert [text for page in [*pages, last] for text in [page.text, *announced] if "\\" in text] == []
    assert said(pages[2]) == ["not p and not q", "or"]
    assert "Each or turns over." in announced[1]
    assert "p or false" in said(pages[4].select_one(".statements"))
    assert "I wrote $z$." in pages[-1].text
    assert "for $5 and $10." in last.text


def test_a_lessons_worksheet_key_and_guide_have_no_tex_as_typed():
    pdf = pypdfium2.PdfDocument(pdf_of(load_lesson(SIGNS), PrintOptions()))
    text = " ".join(page.get_textpage().get_text_range() for page in pdf)
    assert "\\" not in text
    assert text.count("$") == 2 * text.count("$5 or $10") > 0


def test_a_lessons_display_brings_the_styles_of_its_formulas():
    page = BeautifulSoup(as_html(load_lesson(SIGNS)), "html.parser")
    assert "gamma proves phi" in said(page.select_one(".mathjax_ignore"))
    assert ".tex-display" in page.style.string


def test_a_blank_is_never_tex_and_tex_has_no_blanks(tmp_path):
    (tmp_path / "names.csv").write_text("name,big\n$x$,yes\nb,no\n")
    text = lesson_text(
        {"kind": "tell", "text": "Hi"}, deck="names.csv", rules=None, secret="$x$", suspects="all"
    )
    (tmp_path / "names.toml").write_text(text)
    scene = load_lesson(tmp_path / "names.toml").puzzle
    assert filled("$y^{{total}}$ {{total}} {{secret}}", scene) == r"$y^{{total}}$ 2 “\$x\$”"
    plain = filled_plainly("$y$ {{secret}}", scene)
    assert (plain, plain.tex) == ("$y$ “$x$”", {"$y$"})


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("So $\neg p$.", r"lost the backslash of “\neg”"),
        ("So $p \to q$.", r"lost the backslash of “\to”"),
        ("So $$\forall x$$.", r"lost the backslash of “\forall”"),
        (r"So $\nope$.", r"step 1 has the TeX “\nope”, which shows as typed."),
        (r"So \(p\).", "between dollar signs"),
        ("So $x = {{left}}$.", "no blank is filled"),
        (r"So $1 + 2 + 3 + 4 + 5 + 6 + 7 = x^{{n}}$.", None),
        ("So $$\n\tx = y\n$$", None),
    ],
)
def test_the_check_names_a_fault_in_tex_and_neither_counts_nor_doubts_the_rest(text, remark, tmp_path):
    path = tmp_path / "one.toml"
    path.write_text(lesson_text({"kind": "tell", "text": text}, ages=[7, 8]), encoding="utf-8")
    assert [remark in one for one in advice(load_lesson(path))] == [True] * bool(remark)


def test_a_backslash_that_toml_refuses_gets_advice():
    with pytest.raises(ikyd.IkydError, match="single quotes"):
        toml_data(r'text = "$p \land q$"')


def test_a_premises_own_words_may_have_tex(tmp_path):
    argument = {"premises": [{"rule": "p", "text": r"$\alpha$ holds"}], "conclusion": "p"}
    text = lesson_text({"kind": "valid"}, deck=None, rules=None, secret=None, argument=argument)
    (path := tmp_path / "one.toml").write_text(text)
    assert "alpha" in said(BeautifulSoup(ikyd.lesson(path).frame["html"], "html.parser"))
    pdf = pypdfium2.PdfDocument(pdf_of(load_lesson(path), PrintOptions()))
    assert "$" not in " ".join(page.get_textpage().get_text_range() for page in pdf)


def test_the_console_and_the_projector_typeset_a_question_its_tally_and_its_answer(school, write):
    write("lessons/signs.toml", SIGNS.read_text(encoding="utf-8"))
    school.join().press("open:signs", "next", r"pick:$\neg p \lor \neg q$", "check")
    console = school.teacher.press("lesson:signs", "step:1", "project").look()
    projector = school.projector().press("show:answer").look()
    for page in (console, projector):
        assert {"not p or not q", "not p and not q"} <= {*said(page)}
        assert "\\" not in page.text
