"""The console prints practice and problem sets, and paper has only what belongs on it."""

import re

import ikyd
from ikyd.drawing.paper.document import Document
from ikyd.drawing.paper.lessons import Worksheet
from ikyd.drawing.paper.printing import PrintOptions, pdf_of
from tests.drawing.test_printing import texts
from tests.samples import load_lesson


def test_practice_is_printed_with_its_key_and_is_new_each_time(school):
    teacher = school.teacher.press("tab:guides", "practice-kind:V1", "practice-level:V2", "practice-count:3")
    printed = []
    for _ in range(2):
        pages = texts(bytes(teacher.press("print-practice").saved["practice-V2.pdf"]))
        codes = re.findall(r"V2[A-Z]{3}", " ".join(pages))
        assert (len(codes), codes[:3], "Answer key" in pages[-1]) == (6, codes[3:], True)
        printed.append(codes)
    assert printed[0] != printed[1]


def test_a_problem_set_starts_with_four_versions_and_its_guide_doubles_no_stop(school, tmp_path):
    folder = tmp_path / "lessons"
    folder.mkdir(exist_ok=True)
    ikyd.problem_set([ikyd.argument(["p → q", "q"], "p")], title="Week").save(folder / "week.toml")
    teacher = school.teacher.press("tab:guides", "lesson:week")
    assert "1. Valid or invalid? Is" in teacher.text
    assert "Version D" in texts(bytes(teacher.press("print-lesson").saved["week.pdf"]))[3]
    assert "Version" not in texts(bytes(teacher.press("versions:1", "print-lesson").saved["week.pdf"]))[0]


def test_openmoji_is_credited_only_where_it_is_printed():
    for name, is_credited in {"truth-tables": False, "cross-it-out": True}.items():
        first = texts(pdf_of(load_lesson(name), PrintOptions(["worksheet"])))[0]
        assert ("OpenMoji" in first, "Made with ikyd" in first, "(1)" in first) == (is_credited, True, True)


def test_a_told_premise_is_drawn_and_a_verdict_uses_the_rings_just_drawn():
    document = Document("")
    Worksheet(document, load_lesson("all-some-and-none"), "", None).add_worksheet()
    told, shaded, judged = [one for one in document.sheets[0]["blocks"] if one["kind"] == "step"][:3]
    assert ["drawing" in one for one in (told, shaded, judged)] == [True, True, False]
    assert [one["only_tells"] for one in (told, shaded, judged)] == [True, False, False]
