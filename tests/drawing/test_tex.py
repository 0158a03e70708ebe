"""An author's TeX is typeset, and nothing else is."""

import random
import re
import subprocess
import sys

import pypdfium2
import pytest
from bs4 import BeautifulSoup

import ikyd
from ikyd.common.errors import IkydError
from ikyd.common.feedback import found, together
from ikyd.common.tex import typesetting
from ikyd.common.tex.finding import authored
from ikyd.common.tex.typesetting import aloud, checked, typeset
from ikyd.drawing.paper.document import Document
from ikyd.drawing.prose import inline, paragraphs, runs, with_tex
from ikyd.teaching.scenes.blanks import as_markdown


def parsed(html):
    return BeautifulSoup(html, "html.parser")


def formulas(html):
    return [one.text.strip() for one in parsed(html).select(".tex")]


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5 and $10",
        "$5-$10, or $5/$10, or $1,000–$.50",
        "From 5$ to 10$",
        "US$5 or CA$ 7",
        "The price ($) and the tip ($)",
        "Is it $, $$ or $$$?",
        "$$ is cheap and $$ is dear",
        "Pay $5 or give 10$ back",
        "${{least}}-${{most}}",
        "$ x $",
    ],
)
def test_money_stays_as_it_was_typed(text):
    assert inline(text) == with_tex(authored(text)) == text
    assert "".join(words for words, _bold, _italic in runs(text)) == text


def test_escapes_and_code_are_not_tex():
    assert inline(r"\$x\$ `$y$` \(z\)") == "$x$ <code>$y$</code> (z)"


@pytest.mark.parametrize(
    ("tex", "words"),
    [
        (r"$\neg p \land q \lor r$", "not p and q or r"),
        (r"$\forall x \exists y\, Rxy$", "for all x there exists y R x y"),
        (r"$\Gamma \not\models \bot$", "gamma does not entail false"),
        (r"$p \vdash q \iff r$", "p proves q if and only if r"),
        (r"$\frac{1}{2} < x_1^2$", "1 over 2 is less than x sub 1 squared"),
        (r"$\frac{a+b}{2}$", "the fraction a plus b over 2, end of fraction"),
        (r"$x \notin \mathbb{R} \cup \emptyset$", "x is not in R union the empty set"),
        (r"$$\begin{aligned} a &= b \\ c &= d \end{aligned}$$", "a equals b; c equals d"),
        (r"$\text{50\% off}$", "50% off"),
        (r"${\sim}(A \cdot B)$", "not open paren A and B close paren"),
        (r"$A_1 \supset \sim B \equiv C$", "A sub 1 implies not B if and only if C"),
        (r"$\forall x {\sim}Fx$", "for all x not F x"),
        (r"$a \cdot b$", "a times b"),
        (r"$a \sim b$", "a tilde b"),
        (r"$x \to 2 \cdot y$", "x arrow 2 times y"),
        (
            r"$$\begin{array}{l} p \to q \\ \sim q \\ \hline \sim p \end{array}$$",
            "p implies q; not q; therefore not p",
        ),
        (r"$$\begin{array}{l} p \\ \hline \therefore p \end{array}$$", "p; therefore p"),
        (r"$$\begin{array}{r} 12 \\ +3 \\ \hline 15 \end{array}$$", "12; plus 3; 15"),
        ("$ax - by$", "a x minus b y"),
    ],
)
def test_a_formula_is_a_picture_with_words_to_say(tex, words):
    (formula,) = parsed(inline(f"So {tex}.")).select(".tex")
    assert formula.text.strip() == aloud(authored(tex)) == words
    assert formula.select("svg[aria-hidden=true] path")


@pytest.mark.parametrize("above", range(4))
def test_an_arrays_line_is_drawn_between_the_right_rows(above):
    rows = [r"x \\"] * 3
    rows.insert(above, r"\hline")
    picture = parsed(checked(rf"$$\begin{{array}}{{l}} {' '.join(rows)} \end{{array}}$$").svg)
    (line,) = picture.select("rect")
    heights = [float(re.findall(r"-?[\d.]+", letter["d"])[1]) for letter in picture.select("path")]
    assert (len(heights), sum(y < float(line["y"]) for y in heights)) == (3, above)
    _left, top, _width, height = map(float, picture.svg["viewbox"].split())
    assert top < float(line["y"]) < top + height


def test_a_lesson_in_a_notebook_tells_its_author_of_bad_tex():
    lesson = ikyd.Lesson(ikyd.argument(["p"], "p"), steps=[ikyd.steps.Tell(r"See $\nope x$.")])
    assert r"ikyd does not know “\nope”" in parsed(lesson._repr_html_()).select_one(".remark").text


def test_markdown_leaves_tex_whole():
    page = parsed(paragraphs("**So $a*b*c_1$** and *$x_2$*\n$$\na\n- b\n\n+ c\n$$\nNext\n- $d$"))
    assert [formulas(str(page.select_one(tag))) for tag in ("strong", "em", "li")] == [
        ["a star b star c sub 1"],
        ["x sub 2"],
        ["d"],
    ]
    assert page.select_one(".tex-display").text.strip() == "a minus b plus c"
    assert page.select_one(".tex-display").next_sibling == "Next"


def test_plain_text_has_only_the_tex_that_its_author_wrote():
    line = together(found("a", "{clue} {name}", clue=authored("$p$"), name="$q$"), found("b", "<$r$>"))
    for html in (with_tex(line), inline(as_markdown(line))):
        assert (formulas(html), parsed(html).text) == (["p"], "p $q$ <$r$>")
    assert with_tex("$p$") == inline(as_markdown("$p$")) == "$p$"


@pytest.mark.parametrize(
    ("source", "why"),
    [
        (r"\nope x", r"not know “\\nope”"),
        (r"\href{javascript:go()}{x}", r"\\href"),
        (r"\style{color:red}{x}", r"\\style"),
        (r"\class{screen}{x}", r"\\class"),
        (r'\color{" onload="go()}x', r"\\color"),
        (r"\def\a{\a\a}\a", r"\\def"),
        (r"\text{\href}", r"\\href"),
        (r"\text{&#x3C;}", "&#"),
        (r"\begin{tikzpicture}\end{tikzpicture}", "tikzpicture"),
        (r"\begin{array}{c|c} a & b \end{array}", "lines"),
        (r"a \hline b", "out of place"),
        (r"\frac{a}", "missing"),
        (r"\left( x", "missing"),
        (r"x = 1 & y", "missing"),
        (r"\frac{a}{b", "braces"),
        ("x = 5% + y", "percent"),
        (r"\text{日}", "outside"),
        pytest.param("x+" * 500 + "x", "1,000 characters", id="long"),
        pytest.param(r"\left(" * 13 + "x" + r"\right)" * 13, "within parts", id="costly"),
        pytest.param("{" * 400 + "x" + "}" * 400, "within parts|missing", id="deep"),
    ],
)
def test_bad_tex_is_shown_as_typed_and_its_fault_is_named(source, why):
    tex = f"${source}$"
    with pytest.raises(IkydError, match=why):
        checked(tex)
    page = parsed(inline(tex))
    assert (page.text, page.find(), runs(tex)) == (tex, None, [(tex, False, False)])


def test_no_tex_puts_anything_but_shapes_into_a_page():
    chance = random.Random(1)
    parts = [
        r"x",
        r"2",
        r"{x}",
        r"^",
        r"_",
        r"<",
        r">",
        r'"',
        r"'",
        r"&",
        r"\\",
        r"\frac",
        r"\sqrt",
        r"\boxed",
        r"\not",
        r"\hat",
        r"\big",
        r"\left(",
        r"\right)",
        r"\overset",
        r"\mathbb",
        r"\text{<img/src=x>}",
        r'\text{</svg>"}',
        r"\operatorname{a}",
        r"\begin{cases}",
        r"\end{cases}",
        r"\underbrace",
        r"\binom",
    ]
    drawn = 0
    for _ in range(200):
        page = parsed(inline(f"$x={' '.join(chance.choices(parts, k=3))}$"))
        drawn += bool(page.svg)
        assert {tag.name for tag in page.find_all()} <= {"span", "svg", "path", "rect"}
        for shape in page.select("svg *"):
            assert set(shape.attrs) <= {"d", "x", "y", "width", "height", "fill", "stroke", "stroke-width"}
    assert drawn > 30


def ink(text):
    """Returns the top and the bottom of the ink in a step's text, in tenths of a point."""
    document = Document("")
    block = {"kind": "section", "title": "", "text": runs(text)}
    document.sheets.append({"kind": "text", "title": "", "about": "", "blocks": [block]})
    page = pypdfium2.PdfDocument(document.pdf("a4"))[0]
    picture = page.render(10, crop=(150, 740, 380, 0), grayscale=True).to_pil()
    return picture.point(lambda shade: shade < 128).getbbox()[1::2]


def test_on_paper_a_formula_has_the_size_and_the_baseline_of_its_text():
    assert ink(r"$\text{xp}$ x") == pytest.approx(ink("xp x"), abs=6)


def test_a_published_page_looks_its_formulas_up(monkeypatch, tmp_path):
    expected = typeset("$$a + b$$")
    (path := tmp_path / "ready.json").write_bytes(typesetting.ready_made(["$$\na +  b$$", r"$\nope$"]))
    monkeypatch.setattr(typesetting, "READY_MADE", path)
    monkeypatch.setattr(typesetting, "_ready_made", typesetting._ready_made.__wrapped__)
    look_up = typeset.__wrapped__
    assert [look_up("$$ a + b $$"), look_up(r"$\nope$"), look_up("$c$")] == [expected, None, None]


def test_text_without_tex_loads_no_library_for_it():
    code = "import sys, ikyd.drawing.prose as p; p.paragraphs('$5 and $10'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"ziamath", "latex2mathml"}.isdisjoint(loaded)
