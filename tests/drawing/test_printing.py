"""The PDFs hold what they should, when they are read back as text and as pictures."""

import ctypes
import math
import re

import pandas as pd
import pypdfium2
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from typer.testing import CliRunner

import ikyd
from ikyd.cli import app
from ikyd.common.chance import Dice
from ikyd.drawing.paper.printing import PrintOptions, pdf_of
from ikyd.maker.blueprint import blueprint
from ikyd.maker.lesson_drafting import drafted
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.puzzles.versions import version
from ikyd.teaching.scenes.grid_scene import GridScene
from tests.samples import ANIMALS, LOGIC, lesson_text, library, load_lesson

POINTS = {"a4": (595, 842), "letter": (612, 792)}
RARE = "\U00030000"  # A Han letter that next to no font has.


def texts(pdf):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(pdf)]


def named(*names):
    return ikyd.load_deck(pd.DataFrame({"name": names, "big": [True] + [False] * (len(names) - 1)}))


@pytest.mark.parametrize("paper", POINTS)
def test_a_deck_prints_every_card_and_rule_inside_a_printers_margins(deck, paper):
    pdf = pdf_of(deck, PrintOptions(("cards", "rules", "mats"), paper))
    pages, text = pypdfium2.PdfDocument(pdf), " ".join(texts(pdf))
    assert len(pages) == 72 // 9 + -(-60 // 9) + 3
    assert len(re.findall(r"(pink|blue|green) (taco|cat|goat|pizza)", " ".join(texts(pdf)[:8]))) == 72
    assert [rule.label for rule in deck.rules if rule.label not in text] == []
    for page in (pages[0], pages[8], pages[len(pages) - 1]):
        assert tuple(sorted(map(round, page.get_size()))) == POINTS[paper]
        picture = page.render(grayscale=True).to_pil()
        left, top, right, bottom = picture.point(lambda shade: shade < 200).getbbox()
        assert min(left, top, picture.width - right, picture.height - bottom) >= 14  # 5 mm


def assert_each_question_is_printed_with_its_answer(lesson, sheets, keys):
    """A lesson on logic has no secret, so its key is checked step by step. The key has two versions."""
    asked = [one for one in walk(lesson) if one.key is not None]
    verdicts = [
        one.before.remaining.is_valid for one in asked if one.step.kind in ("valid", "counterexample")
    ]
    for verdict, words in {True: "Valid: there is no counterexample.", False: "Invalid."}.items():
        assert (keys.count(words), sheets.count(words)) == (2 * verdicts.count(verdict), 0)
    assert keys.count("See the table.") == 2 * [one.step.kind for one in asked].count("fill-table")
    for one in asked:
        if one.step.kind in ("symbolize", "same-meaning", "solve"):
            assert one.answer in keys
        if one.step.kind == "explain":
            assert (one.key[0][:40] in keys, one.key[0][:40] in sheets) == (True, False)
    assert not re.findall(r"\$|\\[a-z]+", sheets + keys)


@pytest.mark.parametrize("name", library().listings)
def test_every_lesson_prints_a_worksheet_a_key_and_a_guide_in_any_version(name):
    lesson = load_lesson(name)
    pages = texts(pdf_of(lesson, PrintOptions(paper="letter", versions=2)))
    keys, guide = (
        " ".join(page for page in pages if part in page) for part in ("Answer key", "Teacher’s guide")
    )
    sheets = [page for page in pages if "Answer key" not in page and "Teacher’s guide" not in page]
    assert pages[: len(sheets)] == sheets
    assert " ".join(sheets).count("Name:") == 2
    assert "{{" not in " ".join(pages)
    for part in (
        "Goal",
        "Key question",
        "Words to know",
        "Warm-up",
        "Say:",
        "Watch for:",
        "Answer:",
        "Support",
        "Extension",
        "Unplugged",
        "Exit task",
        "Materials",
        "Timing",
        "Closing discussion",
        "Strong:",
    ):
        assert part in guide
    if name in LOGIC:
        assert_each_question_is_printed_with_its_answer(lesson, " ".join(sheets), keys)
        return
    ends = [walk(version(lesson, number, Dice(0)))[-1].after for number in (1, 2, 3)]
    for end in ends[:2]:
        if isinstance(end, GridScene):
            rows = [" ".join(item.name for item in row) for row in end.solution.rows]
            assert [(row in keys, row in " ".join(sheets)) for row in rows] == [(True, False)] * len(rows)
        else:
            assert f"The secret {end.secret.label}." in keys
    if lesson.source.is_deduction:
        assert len({end.remaining.clues for end in ends}) == 3
        assert [end.remaining.count for end in ends[1:]] == [1, 1]
        assert all(str(clue) in " ".join(sheets) for end in ends[:2] for clue in end.remaining.clues)
        assert ("Keep track here." in sheets[0]) == (name != "if-then")
        return
    assert len({end.secret for end in ends}) == 3
    assert lesson.puzzle.secret not in {end.secret for end in ends[1:]}
    assert all(end.secret in end.remaining for end in ends)
    assert "I announce:" in sheets[-1] + sheets[-2]


def test_each_versions_key_uses_that_versions_letters():
    pages = texts(pdf_of(load_lesson("cross-it-out"), PrintOptions(("worksheet", "key"), versions=3)))
    letters = []
    for name in ("Version A", "Version B", "Version C"):
        sheet, *_rest, key = (page for page in pages if name in page)
        letters.append(re.search(r"3\. Cross out ([A-F]) \(Blue\)", key)[1])
        assert f"{letters[-1]} Blue" in sheet
    assert len(set(letters)) > 1


def test_latin_greek_and_cyrillic_print_with_no_font_of_the_machines(monkeypatch):
    monkeypatch.setattr("ikyd.drawing.paper.fonts._of_the_machine", lambda: ())
    names = ["żółw", "Việt", "γάτα", "ёжик", "#read(1) $x$ <b>"]
    (page,) = texts(pdf_of(named(*names), PrintOptions(["cards"])))
    assert [name for name in names if name not in page] == []


def test_a_lessons_text_is_never_taken_for_markup(write):
    text = '#read("data.json") $ x $ @a = b'
    lesson = load_lesson(write("a.toml", lesson_text({"kind": "tell", "text": text}, title="#panic()")))
    assert text in texts(pdf_of(lesson, PrintOptions(["worksheet"])))[0]


@pytest.fixture
def font(tmp_path):
    """It has one letter, a triangle."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((500, 800))
    pen.lineTo((900, 0))
    pen.closePath()
    made = FontBuilder(1000, isTTF=True)
    made.setupGlyphOrder([".notdef", "one"])
    made.setupCharacterMap({ord(RARE): "one"})
    made.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "one": pen.glyph()})
    made.setupHorizontalMetrics({".notdef": (1000, 0), "one": (1000, 0)})
    made.setupHorizontalHeader(ascent=800, descent=-200)
    made.setupNameTable({"familyName": "Triangle", "styleName": "Regular", "psName": "Triangle"})
    made.setupOS2()
    made.setupPost()
    made.save(path := tmp_path / "triangle.ttf")
    return path


def test_another_script_needs_a_font_and_the_error_names_the_card(font, monkeypatch):
    deck, installed = named("cat", f"dog {RARE}"), []
    monkeypatch.setattr("matplotlib.font_manager.findSystemFonts", lambda: installed)
    with pytest.raises(ikyd.IkydError, match=f"in the card “dog {RARE}”.*--font"):
        pdf_of(deck, PrintOptions(["cards"]))
    assert b"Triangle" in pdf_of(deck, PrintOptions(["cards"], fonts=[font]))
    installed.append(str(font))
    assert b"Triangle" in pdf_of(deck, PrintOptions(["cards"]))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["characters", "--part", "key"], "there is no “key”"),
        (["characters", "--paper", "a3"], "there is no “a3”"),
        (["cross-it-out", "--versions", "27"], "1 to 26"),
        (["characters", "--font", __file__], "not a font"),
    ],
)
def test_a_bad_order_writes_nothing(tmp_path, arguments, cause):
    result = CliRunner().invoke(app, ["print", *arguments, "--out", str(tmp_path / "a.pdf")])
    assert cause in str(result.exception)
    assert not [*tmp_path.iterdir()]


def test_the_command_and_the_console_print(tmp_path, school):
    CliRunner().invoke(app, ["print", "cross-it-out", "--part", "key", "--out", str(tmp_path / "a.pdf")])
    teacher = school.teacher.press("tab:guides", "lesson:cross-it-out")
    assert "Children keep every rule that still works" in teacher.text
    teacher.press("part:worksheet", "part:guide", "print-lesson", "deck:shapes", "part:cards", "print-deck")
    assert texts(bytes(teacher.saved["cross-it-out.pdf"])) == texts(tmp_path / "a.pdf")
    assert "Circles" in texts(bytes(teacher.saved["shapes.pdf"]))[0]


def smallest_print(pdf):
    def size(text):
        a, b, *_rest = text.get_matrix().get()
        pypdfium2.raw.FPDFTextObj_GetFontSize(text.raw, points := ctypes.c_float())
        return points.value * math.hypot(a, b)

    kinds = [pypdfium2.raw.FPDF_PAGEOBJ_TEXT]
    return min(size(text) for page in pypdfium2.PdfDocument(pdf) for text in page.get_objects(kinds))


@pytest.mark.parametrize("name", ["cross-it-out", "sort-the-things", "version-spaces", "made"])
def test_nothing_is_printed_under_10_points(name):
    animals = ikyd.load_deck(pd.DataFrame(ANIMALS[1:], columns=ANIMALS[0]))
    lesson = drafted(blueprint(animals.rule("fur"), "16+")) if name == "made" else load_lesson(name)
    parts = ("worksheet", "key", "guide", "cards", "rules", "mats")
    assert smallest_print(pdf_of(lesson, PrintOptions(parts))) >= 9.99
    if lesson.deck.cards[0].face.lists_facts:
        with pytest.raises(ikyd.IkydError, match="too many words"):
            pdf_of(lesson, PrintOptions(["cards"], small_cards=True))
    else:
        assert smallest_print(pdf_of(lesson, PrintOptions(["cards"], small_cards=True))) >= 9.99


def test_a_teachers_prompt_does_not_replace_the_question(write):
    step = {"kind": "cross-out", "card": "pink cat 3", "prompt": "Look closely!"}
    pdf = pdf_of(load_lesson(write("a.toml", lesson_text(step))), PrintOptions(["worksheet"]))
    assert "Look closely! This card fits. Which rules must go?" in texts(pdf)[0]


def test_with_no_part_ticked_nothing_is_printed(school):
    presses = [f"part:{part}" for part in ("worksheet", "key", "guide", "cards", "rules")]
    school.teacher.press("tab:guides", *presses)
    for button in ("print-lesson", "print-deck"):
        assert "Tick at least one part" in school.teacher.press(button).text
    assert school.teacher.saved == {}


def test_a_puzzle_prints_by_its_code(tmp_path):
    result = CliRunner().invoke(app, ["print", "g2kxm", "--out", str(tmp_path / "a.pdf"), "--versions", "2"])
    assert (result.exit_code, (tmp_path / "a.pdf").read_bytes()[:4]) == (0, b"%PDF")
