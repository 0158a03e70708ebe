"""A notebook becomes a booklet with its words intact, and with nothing that could harm or betray anyone."""

import io
import json
import re
from base64 import b64decode, b64encode
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat import v4
from PIL import ExifTags, Image

import ikyd
from ikyd.common.settings import BOOKLET
from ikyd.publishing import scorm
from ikyd.publishing.contents import chosen, data_files, tex_files
from ikyd.publishing.notebooks import booklets, running
from ikyd.publishing.notebooks.booklets import booklet_of, converted
from ikyd.publishing.notebooks.sources import Surroundings
from ikyd.screens import launch
from ikyd.screens.booklets.recipes import RECIPE_TYPE
from ikyd.screens.console.class_state import ClassState
from ikyd.screens.console.publishing import Published
from ikyd.screens.console.screen import ConsoleScreen
from ikyd.teaching.library import Library
from tests.classes import Device
from tests.servers import wait_for

words = v4.new_markdown_cell


def code(source, *outputs, tags=()):
    return v4.new_code_cell(source, outputs=[*outputs], metadata={"tags": [*tags]})


def shows(kind, content):
    return code("secret_code()", v4.new_output("display_data", {kind: content}))


def saved(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    kernel = {"name": "conda-env-logic", "display_name": "Logic", "language": "python"}
    nbformat.write(v4.new_notebook(cells=[*cells], metadata={"kernelspec": kernel}), path)
    return path


@pytest.fixture
def page(tmp_path):
    """Returns the HTML and the remarks of a notebook whose cells have their outputs already."""

    def page(*cells):
        around = Surroundings(tmp_path, tmp_path / "data", {tmp_path.resolve() / "two.ipynb": "notebook/two"})
        booklet, remarks = converted(v4.new_notebook(cells=[*cells]), Path("one.ipynb"), around)
        return BeautifulSoup("".join(booklet.parts), "html.parser"), " ".join(remarks)

    return page


def test_markdown_is_shown_as_in_jupyterlab(page):
    html, remarks = page(
        words(
            "## Why *so*?\n\n| a | b |\n|--|--|\n| $P(a|b)$ | ~~x~~ H<sub>2</sub>O |\n\n- [x] done\n\n"
            "```\n$x$ <b> & y\n```\n\n    $y_1$\n\n<details><summary>Hint</summary>$z$</details>\n\n"
            "[Up](#Why-so?), [on](two.ipynb), <https://a.org>, https://b.org/c_(d). <!-- the answer -->"
        )
    )
    assert [len(row.select("td")) for row in html.select("tbody tr")] == [2]
    assert [one.text for one in html.select("pre")] == ["$x$ <b> & y\n", "$y_1$\n"]
    assert [len(html.select(one)) for one in ("td .tex", "details .tex", "s", "sub")] == [1, 1, 1, 1]
    links = [f"#{html.h2['id']}", "#notebook/two", "https://a.org", "https://b.org/c_(d)"]
    assert [link["href"] for link in html.select("a")] == links
    assert (html.li.text, "the answer" in str(html), remarks) == ("☑ done", False, "")


@pytest.mark.parametrize(
    "tex",
    [
        *("$a_1 * b_2 * c$", "$ p \\to q $", "$ x $", "$a <\nb$", "$$\na\n- b\n$$", "> $$a\n> = b$$"),
        *(r"\(x\)", r"\\(x\\)", r"\[ x^2 \]", r"\\[x\\]", r"\begin{align}a &= b \\[2pt] c &= d\end{align}"),
        r"\begin{equation}\label{e} a = \begin{cases} 1 & x \\ 0 & y \end{cases} \tag{1}\end{equation}",
        r"\begin{gather*} a \\ b \end{gather*}",
    ],
)
def test_tex_is_typeset_however_it_is_written(page, tex):
    html, remarks = page(words(tex))
    (formula,) = html.select(".tex")
    formula.decompose()
    assert (html.text.strip(), remarks) == ("", "")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("It costs $5 or $10.", "It costs $5 or $10."),
        (r"\$x\$, `$y$`, \[1\] and \[sic\]", "$x$, $y$, [1] and [sic]"),
        ("<b>$5</b> or <b>US$</b> in /usr", "$5 or US$ in /usr"),
        ("a < b && c > d, 狐 🦊", "a < b && c > d, 狐 🦊"),
    ],
)
def test_other_words_are_left_alone(page, text, shown):
    html, remarks = page(words(text))
    assert (html.text.strip(), remarks) == (shown, "")


def test_pictures_go_into_the_page(page, write):
    write("figs/a b.png", b"one")
    cell = words('![](figs/a%20b.png) <img src="figs/a b.png" width=9> ![](attachment:c.png)')
    cell.attachments = {"c.png": {"image/png": b64encode(b"two").decode()}}
    html, remarks = page(cell, shows("image/svg+xml", "<svg/>"))
    addresses = [*["image/png;base64,b25l"] * 2, "image/png;base64,dHdv", "image/svg+xml;base64,PHN2Zy8+"]
    assert ([one["src"].removeprefix("data:") for one in html.select("img")], remarks) == (addresses, "")


@pytest.mark.parametrize(
    ("cell", "shown", "remark"),
    [
        (words(r"So $\mine{x} < 1$"), r"So $\mine{x} < 1$", r"does not know “\mine”"),
        (words("![A fox](https://a.org/f.png)"), "A fox", "only links to https://a.org/f.png"),
        (words("![A fox](gone.png)"), "A fox", "“gone.png” was not found"),
        (words("![Keys](keys.txt)"), "Keys", "“keys.txt” was not found"),
        (words("[Data](file:///D:/me/data.csv)"), "Data", "the link to it is plain text"),
        (shows("text/html", '<iframe src="https://a.org/v"></iframe>'), "https://a.org/v", "in a frame"),
        (shows("text/html", "<script>go()</script>Hi"), "Hi", "script was left out"),
        (shows("application/javascript", "go()"), "", "application/javascript was left out"),
        (code("f()", v4.new_output("stream", name="stderr", text="Old\n  f()")), "", "left out: Old"),
        (v4.new_raw_cell("key = 1"), "", "raw cell"),
    ],
)
def test_what_a_page_cannot_show_is_remarked_on_by_its_cell(page, write, cell, shown, remark):
    write("keys.txt", "private")
    html, remarks = page(words(""), cell)
    assert (html.text.strip(), html.select("[src]"), "D:" in str(html)) == (shown, [], False)
    assert remarks.startswith("one.ipynb: cell 2 (")
    assert remark in remarks


def test_a_notebooks_html_cannot_reach_the_page(page):
    css = (
        "@import 'a.css'; body, ~ p, #whole .veil { color: red; background: url(/me/a.png); b & { top: 0 } }"
        " @media print { :not(.box) { content: '\\3c/style>' } }"
    )
    html, _remarks = page(
        shows(
            "text/html",
            f'</div></main><style>{css}</style><p id="whole" class="veil" data-do="home" onclick="go()">'
            '<a href="javascript:go()">a</a><a href="data:text/html,b">b</a><meta><table>',
        ),
        words("After"),
    )
    assert [one.name for one in html.children] == ["div", "div"]
    assert (html.p.attrs, html.select("[href], meta")) == ({"id": "nb-whole", "class": ["nb-veil"]}, [])
    scope = ".ikyd .notebook-html"
    assert html.style.string == (
        f"{scope} body,{scope} #nb-whole .nb-veil{{color: red}}"
        f'@media print {{{scope} :not(.nb-box){{content: "<\\/style>"}}}}'
    )


def test_our_own_displays_lose_nothing_but_the_styles_that_the_page_has(page, deck):
    seen = ikyd.hypotheses(deck).yes(deck.cards[0])
    for value in (seen, deck.rules[0], ikyd.truth_table("p -> q"), ikyd.load_lesson("fill-the-grid")):
        original = BeautifulSoup(value._repr_html_(), "html.parser").select_one(".display")
        html, remarks = page(shows("text/html", value._repr_html_()))
        kept = html.select_one(".display")
        assert (kept.text.split(), remarks) == (original.text.split(), "")
        for ours, theirs in zip(original.select("*"), kept.select("*"), strict=True):
            lost = {name for name in ours.attrs.keys() - theirs.attrs.keys() if not name.startswith("data-")}
            assert (ours.name, ours.get("class") or [], lost) == (
                theirs.name,
                theirs.get("class") or [],
                set(),
            )


def test_code_and_paths_stay_out_unless_a_tag_shows_the_code(page, tmp_path):
    def printed(text):
        return v4.new_output("stream", text=text)

    error = v4.new_output("error", ename="KeyError", evalue="'k'", traceback=["secret_code()"])
    html, _remarks = page(
        code("secret_code()", printed("1%\r\x1b[1mRead "), printed(f"{tmp_path}/a.csv in {Path.home()}\n")),
        *(
            code("secret_code()", printed("no"), tags=[tag])
            for tag in ("lab-only", "remove_cell", "remove-output")
        ),
        code("1 < 2", printed("True"), tags=["show-code"]),
        code("secret_code()", error, tags=["raises-exception"]),
    )
    assert [one.text for one in html.children] == ["Read …/a.csv in …", "1 < 2", "True", "KeyError: 'k'"]
    with pytest.raises(ikyd.IkydError, match=r"cell 1 \(f\(\)\): it stopped with KeyError: 'k'"):
        page(code("f()", error))


def test_a_notebook_past_the_limit_is_refused(page, monkeypatch):
    monkeypatch.setattr(booklets, "MOST_BYTES", 300)
    with pytest.raises(ikyd.IkydError, match=r"cell 2 .* over 20 MB"):
        page(words("a" * 100), words("b" * 100))


def test_a_notebook_is_run_in_its_own_folder_and_leaves_nothing_there(tmp_path, write, monkeypatch):
    write("course/beside.txt", "From beside")
    path = saved(
        tmp_path / "course/week1.ipynb",
        words("```\n# Not this\n```\n# Week *1*"),
        code("import ikyd, ipywidgets as w\nprint(open('beside.txt').read())"),
        code("1 / 0", tags=["lab-only"]),
        code(
            "deck = ikyd.load_deck('characters')\n"
            "walk = ikyd.stepper(ikyd.hypotheses(deck).yes(deck.cards[0]))\n"
            "out = w.Output()\n"
            "with out: display(ikyd.lesson('cross-it-out'))\n"
            "w.VBox([w.IntSlider(3, description='Step'), w.Tab([walk, out], titles=['A', 'B'])])"
        ),
        code("walk.step = 1\nikyd.play('line', players=['person', lambda view: None])"),
    )
    monkeypatch.setenv("JPY_SESSION_NAME", str(path))
    before = path.read_bytes()
    booklet, remarks = booklet_of(path, tmp_path / "data")
    assert [recipe.key[:12] for recipe in booklet.recipes] == ["tool/stepper", "cross-it-out"]
    assert (booklet.key, booklet.title, booklet.recipes[0].step) == ("notebook/week1", "Week 1", 1)
    texts = [BeautifulSoup(part, "html.parser").text for part in booklet.parts if isinstance(part, str)]
    assert texts[1:5] == ["From beside", "Step: 3", "A", "B"]
    assert ("window still" in booklet.parts[-1], " data-do=" in booklet.parts[-1]) == (True, False)
    slider, bot = remarks
    assert ("cell 4" in slider, "IntSlider" in slider, "is Python code" in bot) == (True, True, True)
    assert sorted(one.name for one in tmp_path.rglob("*")) == ["beside.txt", "course", "week1.ipynb"]
    assert path.read_bytes() == before


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("1 / 0", "it stopped with ZeroDivisionError: division by zero"),
        ("input()", "it asks for input"),
        ("import time; time.sleep(60)", "it had not ended after 3 seconds"),
        ("import os; os._exit(1)", "Python itself stopped"),
    ],
)
def test_a_cell_that_fails_refuses_the_notebook(tmp_path, monkeypatch, source, message):
    if "sleep" in source:
        monkeypatch.setattr(running, "MOST_SECONDS", 3)
    with pytest.raises(ikyd.IkydError) as refusal:
        booklet_of(saved(tmp_path / "a.ipynb", words("Hi"), code(source), code("2")), tmp_path)
    assert f"a.ipynb: cell 2 ({source}): {message}" in str(refusal.value)


def test_a_notebook_that_is_being_published_cannot_read_the_results(tmp_path, monkeypatch):
    monkeypatch.setenv(BOOKLET, "1")
    for read in (ikyd.results, ikyd.gradebook, ikyd.habits):
        with pytest.raises(ikyd.IkydError, match="may not read your students’ results"):
            read(tmp_path)


def test_a_page_holds_each_booklet_and_keeps_lessons_of_one_name_apart(tmp_path, monkeypatch):
    def lesson_cell(steps, idea=""):
        recipe = json.loads(
            booklets.json.encode(launch.recipe_of(ikyd.lesson("cross-it-out")._presenter.screen))
        )
        recipe["lesson"] |= {"idea": idea, "steps": recipe["lesson"]["steps"][:steps]}
        return shows(RECIPE_TYPE, recipe)

    monkeypatch.setattr(booklets, "run", lambda *_given: None)
    one = saved(tmp_path / "one.ipynb", lesson_cell(None), lesson_cell(1, "See $x^2$"))
    two = saved(tmp_path / "two.ipynb", lesson_cell(2), lesson_cell(None))
    library = Library(tmp_path)
    contents = chosen([str(one), "cross-it-out", str(two), "notebook/one"], library)
    assert contents.keys == ["cross-it-out", "notebook/one", "notebook/two"]
    *keys, last = (recipe.key for recipe in contents.recipes)
    assert keys[0] == last == "cross-it-out"
    assert [*scorm.outlines(contents)] == keys
    assert b"$x^2$" in b"".join(tex_files(contents).values())
    assert b"secret_code" not in data_files(contents, library)["own/booklets/two.json"]
    with pytest.raises(ikyd.IkydError, match="Two of these notebooks are called “one”"):
        chosen([str(one), str(tmp_path / "elsewhere/one.ipynb")], library)


def test_the_console_offers_the_teachers_own_notebooks(school, tmp_path, write):
    saved(tmp_path / "notebooks/week1.ipynb", words("# Week 1"))
    write("notebooks/home.ipynb", (Path(__file__).parents[2] / "notebooks/home.ipynb").read_bytes())
    published = []

    def publish(names, _shape):
        published.append(chosen(names, school.library).keys)
        return Published({"index.html": b""}, {}, [])

    teacher = Device(ConsoleScreen(ClassState(school.settings), publish))
    teacher.press("tab:activities", "homework", "choose:notebook/week1", "publish:file")
    wait_for(lambda: "Save it" in teacher.text, "the page")
    assert (published, "home.ipynb" in teacher.text) == ([["notebook/week1"]], False)
    assert [*teacher.press("save-page").saved] == ["week1.html"]


@pytest.mark.parametrize(
    ("definition", "use", "meant"),
    [
        (r"$\newcommand{\R}{\mathbb{R}}$", r"$x \in \R \Rightarrow y$", r"$x \in \mathbb{R} \Rightarrow y$"),
        (
            "$$\n\\def\\imp{\\to}\n\n\\def\\if#1#2{#1\\imp#2}\n$$",
            r"$\if p{q \land r}$",
            r"$p \to q \land r$",
        ),
        (r"\(\newcommand\P[2][H]{P(#1 \mid #2)}\)", r"$\P{E} \P[A]B$", r"$P(H \mid E) P(A \mid B)$"),
        (r"$\DeclareMathOperator*{\odds}{odds}$", r"$$\odds(H)$$", r"$$\operatorname{odds}(H)$$"),
        (r"$\def\a{x} \renewcommand{\a}{\neg y} \providecommand{\a}{z}$", r"$\a$", r"$\neg y$"),
    ],
)
@pytest.mark.parametrize("tags", [[], ["remove-cell"]])
def test_a_macro_works_in_later_cells_and_its_definition_shows_nothing(page, definition, use, meant, tags):
    html, remarks = page(words(definition, metadata={"tags": tags}), words(use))
    assert (html.select(".tex"), remarks) == (page(words(meant))[0].select(".tex"), "")
    assert len(html.select(".tex")) == 1
    assert "does not know" in page(words(r"$\R \imp \odds \a$"))[1]


@pytest.mark.parametrize(
    "tex",
    [r"$\def\a{\a\a} \a$", r"$\def\a#1{\a{#1#1}} \a x$", r"$\def\a#1{#1} \a$", r"$\newcommand{\a}[x]{$"],
)
def test_a_macro_that_is_endless_or_incomplete_is_shown_as_typed(page, tex):
    html, remarks = page(words(tex))
    assert (html.text.strip(), "is shown as it was typed" in remarks) == (tex, True)


def photo(kind):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = 6
    tags[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "Elm Street"}
    file, image = io.BytesIO(), Image.new("RGB", (40, 20), "red")
    more = {"save_all": True, "append_images": [image]} if kind == "MPO" else {}
    image.save(file, kind, exif=tags, xmp=b"<x>Elm Street</x>", comment=b"Elm Street", **more)
    assert b"Elm Street" in file.getvalue()
    return file.getvalue()


@pytest.mark.parametrize("kind", ["JPEG", "MPO", "PNG", "WEBP"])
def test_a_photo_loses_its_place_and_stays_upright_however_it_comes(page, write, kind):
    write("a.jpg", photo(kind))
    spelled = b64encode(photo(kind)).decode()
    address = f"data:image/jpeg;base64,{spelled}"
    cell = words(
        f'![](a.jpg) ![](attachment:b) <img src="{address}"> <b style="background: url({address})">x</b>'
    )
    cell.attachments = {"b": {"image/jpeg": spelled}}
    html, _remarks = page(
        cell, shows("image/jpeg", spelled), shows("image/svg+xml", f'<image href="{address}"/>')
    )
    *photos, drawing = re.findall(r"base64,([\w+/=]+)", str(html))
    photos += re.findall(r"base64,([\w+/=]+)", b64decode(drawing).decode())
    assert len(photos) == 6
    for content in map(b64decode, photos):
        image = Image.open(io.BytesIO(content))
        assert (b"Elm Street" in content, dict(image.getexif())) == (False, {ExifTags.Base.Orientation: 6})
        assert (image.size, image.getpixel((9, 9))[0] > 240) == ((40, 20), True)


def test_a_photo_that_cannot_be_cleaned_is_refused(page, write):
    write("a.jpg", photo("JPEG")[:-12])
    with pytest.raises(ikyd.IkydError, match=r"[Cc]ell 1.*damaged or too large"):
        page(words("![](a.jpg)"))
