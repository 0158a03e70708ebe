"""Decks, rules and hypotheses show themselves in a notebook."""

from base64 import b64decode
from xml.etree import ElementTree

import nbformat
import pandas as pd
import pytest
from bs4 import BeautifulSoup

import ikyd
from ikyd.drawing import output_styles, prose
from ikyd.drawing.pictures import INKS, card_svg, emoji_image, swatch_image
from ikyd.drawing.stills import still
from ikyd.files.paths import BUILT_IN
from ikyd.rules.cards import Face
from ikyd.serving import lab
from tests.remake_notebooks import without_styles
from tests.samples import FOUR_RULES


def shown(value):
    return BeautifulSoup(value._repr_html_(), "html.parser")


def drawing(image):
    return ElementTree.fromstring(b64decode(image["src"].partition(",")[2]))


def test_a_deck_shows_each_card_with_as_many_pictures_as_its_number(deck):
    for card, image in zip(deck, shown(deck).select("img"), strict=True):
        assert image["alt"] == card.name
        assert sum(one.get("href") == "#p" for one in drawing(image).iter()) == card.cells["number"]


def test_a_rule_shows_its_words_and_its_picture(deck):
    page = shown(deck.rule("character in (cat, goat)"))
    assert "The card is an animal." in page.text
    assert [image["src"] for image in page.select("img")] == [emoji_image("🐈"), emoji_image("🐐")]


def test_hypotheses_show_clues_survivors_and_why_the_others_fell(deck):
    page = shown(ikyd.hypotheses(deck, FOUR_RULES).yes("pink cat 3").failed_run("blue cat 1", "green goat 5"))
    assert [image["alt"] for image in page.select(".trays img")] == [
        "pink cat 3",
        "blue cat 1",
        "green goat 5",
    ]
    assert [name.text for name in page.select("b.name")] == ["Pink", "Cats"]
    assert [name.text for name in page.select("s.name")] == ["Odd number", "Blue"]
    assert "Clue 1 is pink, not blue, but it fits." in page.text
    assert [count.text for count in page.select(".chart b")] == ["4", "3", "2"]
    assert "OpenMoji" in page.text


def test_a_users_text_stays_text():
    nasty = '"><u>{0}</u> $x$ %s'
    deck = ikyd.load_deck(pd.DataFrame({"name": ["<b>x</b>", nasty], "<u>c</u>": ["<u>v</u>", "w"]}))
    rule = deck.rule('"<u>c</u>" = "<u>v</u>"')
    seen = ikyd.hypotheses(deck, [rule]).yes(nasty)
    for value in (deck, rule, seen, deck.cards[1]):
        assert not shown(value).select("u")
    assert "The <u>c</u> is “w”, not <u>v</u>, but “" in shown(seen).text
    first, second = shown(deck).select("img")
    assert (first["alt"], second["alt"]) == ("<b>x</b>", nasty)
    assert "".join(drawing(first).itertext()).strip() == "<b>x</b>"


@pytest.mark.parametrize("caption", ["", "x" * 300, "a b " * 40, "bell\x07"])
@pytest.mark.parametrize("picture", ["", "🐈", "../../LICENSE"])
def test_any_face_is_well_formed(caption, picture):
    assert (
        ElementTree.fromstring(card_svg(Face(caption, picture, "mauve", 40))).get("viewBox") == "0 0 120 168"
    )


def test_each_color_has_its_own_pattern():
    assert len({ink.pattern for ink in INKS.values()}) == len(INKS)
    assert all(swatch_image(color) for color in INKS)


def test_an_emoji_is_found_with_or_without_its_variation_selector():
    assert emoji_image("✏️") == emoji_image("✏") is not None


def test_markdown_has_emphasis_but_no_html_link_or_image():
    text = "**a** <script>x</script> [l](http://example.invalid) ![i](http://example.invalid/i.png)"
    assert [tag.name for tag in BeautifulSoup(prose.paragraphs(text), "html.parser").find_all()] == [
        "p",
        "strong",
    ]


def outputs(deck):
    return [deck.cards[0]._repr_html_(), still('<div class="box">Hello</div>', "1")]


def test_a_change_of_style_changes_live_outputs_and_no_saved_one(deck, monkeypatch):
    before = outputs(deck)
    monkeypatch.setattr(output_styles, "_on_one_line", lambda *_sheets: ".ikyd .box { color: red; }")
    for old, new in zip(before, outputs(deck), strict=True):
        assert "color: red" in new
        assert "color: red" not in old
        assert without_styles(old) == without_styles(new)


def test_a_saved_output_lacks_nothing_but_its_styles(deck):
    for live in outputs(deck):
        assert output_styles.with_styles(without_styles(live)) == live


def saved_html(path):
    found = (output for cell in nbformat.read(path, 4).cells for output in cell.get("outputs", []))
    return [output.data["text/html"] for output in found if "text/html" in output.get("data", {})]


def test_the_notebooks_are_stored_without_styles_and_copied_for_a_teacher_with_them(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    lab.copy_for_lab(tmp_path)
    for path in (BUILT_IN / "notebooks").glob("*.ipynb"):
        copied = saved_html(tmp_path / "notebooks" / path.name)
        assert [without_styles(html) for html in copied] == saved_html(path)
        assert all("--ink:" in html for html in copied if "<style data-" in html)
