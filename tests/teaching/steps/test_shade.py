"""A student draws on the rings of all, some and none, on a screen and on paper."""

import cmath
import xml.etree.ElementTree as ET

import pytest
from bs4 import BeautifulSoup

import ikyd
from ikyd import steps
from ikyd.common.bitsets import members
from ikyd.common.errors import IkydError, IllegalMove
from ikyd.drawing.paper.document import Document
from ikyd.drawing.paper.lessons import Worksheet
from ikyd.drawing.ring_pictures import RingPicture
from ikyd.inference.deduction.logic.term_diagrams import RingMark, TermDiagram
from ikyd.teaching.lessons.checking import advice, walk
from ikyd.teaching.scenes.logic.term_scene import TermScene
from tests.presses import send
from tests.rings import LESSON, drawing_presses
from tests.samples import load_lesson

DARAPTI = ["all M are P", "all M are S"], "some S are P"
SORITES = ["all A are B", "all B are C", "no C are D"], "no A are D"


def scene(premises, conclusion, **settings):
    return TermScene(ikyd.argument(premises, conclusion, **settings))


def pictures(page):
    return [image["alt"] for image in page.select("img.terms-image")]


@pytest.fixture
def path(write):
    return write("lessons/on-the-rings.toml", LESSON)


def test_every_key_can_be_drawn_with_the_tools_on_the_screen(path):
    window = ikyd.lesson(path)
    for walked in walk(load_lesson(path)):
        if walked.key:
            is_drawn = walked.step.kind in ("shade", "counterexample")
            for press in drawing_presses(walked.key) if is_drawn else [f"pick:{walked.key[0]}"]:
                do, _colon, value = press.partition(":")
                assert send(window).select(f'[data-do={do}][data-value="{value}"]')
                send(window, press)
            assert "Right!" in send(window, "check").select_one(".headline").text
        send(window, "next")


def test_a_mistake_is_outlined_beside_the_right_diagram_which_was_hidden_until_then(path):
    window = ikyd.lesson(path)
    assert pictures(send(window)) == ["Rings for pets, cats and mammals. Nothing is drawn on them."]
    page = send(window, "region:7", "check")
    assert "It must be empty, because premise 1 says “all cats are mammals”." in page.text
    assert "The shading is wrong in 1 more region. Also, 1 mark is missing" in page.text
    assert "Fix it" in page.select_one("[data-do=back]").text
    own, right = pictures(page)
    assert own.partition("Outlined: ")[2].count("mammal") == 2
    assert right.count("Shaded by premise 1") == 2
    assert pictures(send(window, "next")) == [right]


def test_a_drawing_outlasts_undo_a_reload_and_back(school, path):
    pupil = school.join().press("open:on-the-rings", "region:2", "tool:mark", "region:7")
    drawn = pictures(pupil.look())
    assert "Shaded" in drawn[0]
    assert "Marked" in drawn[0]
    assert pictures(pupil.press("pick:none", "undo", "region:1", "undo").look()) == drawn
    again = school.device(pupil.student)
    assert pictures(again.look()) == drawn
    assert again.look().select_one("[data-do=tool][aria-pressed=true]")["data-value"] == "mark"
    assert pictures(school.device(again.press("check").student).press("back").look()) == drawn


def test_a_mark_left_on_a_line_whose_other_side_is_shaded_is_right():
    darii = scene(["all M are P", "some S are M"], "some S are P")
    for mark, result in [("TTT", "right"), ("TTT+TFT", "right"), ("TFT", "wrong"), ("TTT+TTF", "wrong")]:
        assert steps.Shade().judge(darii, ("shade TFT", "shade FFT", f"mark {mark}")).mark == result


def test_where_premises_clash_the_mark_goes_in_the_shading():
    clashing = scene(["no S are P", "some S are P"], "all S are P")
    outcome = steps.Shade().judge(clashing, ("shade TT", "mark TT"))
    assert outcome.mark == "right"
    assert "clash" in outcome.lines[0]
    assert steps.Shade().judge(clashing, ("shade TT",)).mark == "wrong"


@pytest.mark.parametrize(("has_import", "result"), [(True, "right"), (False, "wrong")])
def test_a_mark_that_only_existential_import_supports_is_never_needed(has_import, result):
    darapti = scene(*DARAPTI, existential_import=has_import)
    key = steps.Shade().key(darapti)
    assert key == ("shade FFT", "shade FTT", "shade TFT")
    assert steps.Shade().judge(darapti, (*key, "mark TTT")).mark == result
    assert len(TermDiagram.of_verdict(darapti.remaining).marks) == has_import


def test_a_premise_that_adds_nothing_has_nothing_to_draw():
    step, before = steps.Shade(premise="no P are S"), scene(["no S are P"], "some S are P")
    assert step.key(before) == ("none",)
    assert step.judge(before, ("none",)).mark == "right"


def test_a_mark_is_stretched_over_more_regions_than_a_line_divides(write):
    text = LESSON.replace("some pets are mammals", "something is a pet")
    window = ikyd.lesson(write("wide.toml", text))
    presses = ["region:2", "region:6", "tool:mark", "region:4", "tool:stretch", "region:5", "region:7"]
    assert "Right!" in send(window, *presses, "check").text


@pytest.mark.parametrize("choice", ["", "shade", "shade TTTT", "shade TTT+TTF", "name TTT Bo", "thing TTT"])
def test_what_is_no_stroke_is_refused(choice):
    with pytest.raises(IllegalMove, match="can’t be drawn"):
        steps.Shade().judge(scene(*DARAPTI), (choice,))


@pytest.mark.parametrize(
    ("kind", "premises", "cause"),
    [
        ("shade", SORITES[0], "hold up to 3 terms, and there are 4"),
        ("counterexample", SORITES[0], "hold up to 3 terms, and there are 4"),
        ("shade", ["p → q"], "for sentences with all, some or no"),
        ("shade", ["Tom is a cat", "Tom is not a cat"], "no region in which"),
    ],
)
def test_an_author_is_told_what_the_rings_cannot_hold(write, kind, premises, cause):
    text = f'format = 1\ntitle = "No"\n[argument]\npremises = {premises}\n[[steps]]\nkind = "{kind}"'
    with pytest.raises(IkydError, match=cause):
        load_lesson(write("no.toml", text))


def test_a_count_has_no_rings():
    told = scene(*DARAPTI)
    panel = told.panel_of(told.remaining, {}, "count", None)
    assert panel.is_a_count
    assert TermDiagram.of_panel(panel).contents == []


def test_a_notebook_shows_the_refuting_world_or_the_chain():
    page = BeautifulSoup(ikyd.argument(*DARAPTI)._repr_html_(), "html.parser")
    assert "There is something that is not S, P or M" in pictures(page)[1].replace("an ", "")
    assert "Existential import is off." in page.text
    page = BeautifulSoup(ikyd.argument(*SORITES)._repr_html_(), "html.parser")
    assert (pictures(page), len(page.select(".terms-list li"))) == ([], 4)
    assert page.select_one(".terms-chain").text.count("By premise") == 3


def test_a_stepper_shades_premise_by_premise_and_ends_on_the_world():
    window = ikyd.stepper(ikyd.argument(*DARAPTI))
    seen = [pictures(send(window))[0], *(pictures(send(window, "forward"))[0] for _step in range(3))]
    assert [one.count("Shaded") for one in seen] == [0, 2, 3, 0]
    assert "There is something" in seen[-1]


@pytest.mark.parametrize("count", [1, 2, 3])
def test_each_region_holds_a_finger_and_each_line_divides_its_two(count):
    diagram = TermDiagram(ikyd.argument(*DARAPTI).terms[:count])
    picture = RingPicture(diagram)

    def kinds_around(point, reach):
        edge = [point + cmath.rect(reach, turn / 4) for turn in range(26)]
        return {
            "".join("FT"[abs(one - center) < picture.radius] for center in picture.centers) for one in edge
        }

    for kind in diagram.kinds:
        assert kinds_around(picture.middle(kind.place), 22) == {kind.name}
    assert len(picture.lines) == count * 2 ** (count - 1)
    for pair in picture.lines:
        assert kinds_around(picture.on_line(pair), 15) == {diagram.kinds[at].name for at in members(pair)}
        assert all(
            abs(picture.on_line(pair) - picture.on_line(other)) > 44 for other in {*picture.lines} - {pair}
        )


def test_a_name_stays_text_in_the_picture():
    diagram = TermDiagram(ikyd.argument(*DARAPTI).terms, marks=(RingMark(1, "<b>&\x01Tom"),))
    assert "<b>& Tom" in "".join(ET.fromstring(RingPicture(diagram).svg).itertext())


def test_paper_has_blank_rings_and_its_key_has_the_shaded_ones(path):
    document = Document("Rings")
    worksheet = Worksheet(document, load_lesson(path), "", None)
    worksheet.add_worksheet()
    worksheet.add_key()
    sheet, key = (one["blocks"] for one in document.sheets)
    blanks = [block["drawing"]["svg"] for block in sheet if "drawing" in block]
    assert len(blanks) == 3
    assert not any("url(#hatch" in svg or "translate" in svg for svg in blanks)
    assert ">mammals<" in blanks[0]
    assert next(block for block in key if block["kind"] == "drawing")["svg"].count("url(#hatch") == 2


def test_a_counterexample_has_something_in_every_ring_unless_only_an_empty_one_refutes():
    sharks = scene(["all sharks are swimmers", "some swimmers are hunters"], "some sharks are hunters")
    assert sharks.counterexample_choices() == ("thing FTT", "thing TFT")
    assert scene(*DARAPTI).counterexample_choices()[0].endswith("F")
    chain = scene(["all A are B", "all B are C", "some C are D"], "some A are D")
    assert any(choice.startswith("thing T") for choice in chain.counterexample_choices())


def test_a_letter_for_the_outside_of_a_ring_is_not_its_label():
    claim = ikyd.argument(["all S are L"], "no S are W", key={"L": "things without legs"})
    picture = RingPicture(TermDiagram.of_panel(claim.panel())).svg
    assert "legs" in picture
    assert "L:" not in picture


def test_nothing_to_draw_is_beside_check_until_something_is_drawn(path):
    window = ikyd.lesson(path)
    assert send(window).select(".actions [data-value=none]")
    assert send(window, "region:7").select(".actions [data-do=undo]")
    assert send(window, "undo").select(".actions [data-value=none]")


def test_a_lesson_from_python_tells_supposes_and_gives_a_chain_a_line_for_each_link():
    claim = ikyd.argument(SORITES[0][:2], SORITES[1])
    lesson = ikyd.Lesson(
        claim,
        steps=[
            steps.Follows("no A are D", suppose="no C are D"),
            steps.Follows("no A are D"),
            steps.Tell("One more.", told=["no C are D"]),
            steps.Valid(),
        ],
    )
    window = ikyd.lesson(lesson)
    assert "premises 1 and 2 and what we supposed" in send(window, "pick:must", "check").text
    assert len(send(window, "next", "pick:must", "check").select(".terms-world")) == 2
    page = send(window, "next", "next", "pick:invalid", "check")
    assert page.select_one(".stage > p").text.splitlines()[1:4] == [
        "By premise 1, it is B.",
        "By premise 2, it is C.",
        "By premise 3, it is not D.",
    ]


@pytest.mark.parametrize(("answer", "mark"), [("must", "right"), ("can't", "right"), ("can't tell", "wrong")])
def test_premises_that_clash_say_why_two_answers_are_right(answer, mark):
    clashing = scene(["all A are B", "some A are not B"], "all A are B")
    outcome = steps.Follows("all B are A").judge(clashing, (answer,))
    assert outcome.mark == mark
    assert outcome.headline.endswith("Here “Must be true” and “Can’t be true” are both right.")
    assert outcome.lines == (
        "Premises 1 and 2 clash: they can’t be true together.",
        "No case is left to go against “all B are A”. So it follows, and so does its denial.",
    )


def test_checking_a_lesson_tells_its_author_of_a_doubt(write):
    text = """
    format = 1
    title = "Fido"
    argument = { premises = ["everyone is mortal", "Fido is a dog"], conclusion = "Fido is mortal" }
    steps = [{ kind = "follows", claim = "Fido is not mortal" }, { kind = "valid" }]
    """
    remarks = advice(load_lesson(write("lessons/fido.toml", text)))
    assert [remark[:6] for remark in remarks if "counts “Fido” among them" in remark] == ["step 1", "step 2"]


def test_a_misplaced_mark_is_one_mistake():
    darii = scene(["all M are P", "some S are M"], "some S are P")
    assert len(steps.Shade().judge(darii, ("shade TFT", "shade FFT", "mark FTF")).lines) == 1
    lines = steps.Shade().judge(darii, ("shade TFT", "mark FTF")).lines
    assert lines[1] == "Also, 1 mark is missing or out of place."


def test_a_wrong_world_and_a_counterexample_are_each_drawn_under_a_caption():
    window = ikyd.lesson(ikyd.Lesson(ikyd.argument(*DARAPTI), steps=[steps.Counterexample()]))
    page = send(window, "region:7", "check")
    assert [one.text for one in page.select(".stage .terms-figure > b")] == ["Your world", "A counterexample"]


def test_the_key_says_what_each_premise_draws_and_has_its_diagram_before_the_counterexample(path):
    shade, valid, *_others = walk(load_lesson(path))
    assert shade.answer == (
        "Premise 1 shades everything inside cats but outside mammals. "
        "Premise 2 puts a ✗ inside pets and mammals, on the line of cats."
    )
    (printed,) = valid.step.on_paper(valid, str)
    assert len(printed.key_diagram.shading) == 2
    assert {mark.sort for mark in printed.key_world.marks} == {"thing"}


def test_the_lesson_brings_in_nothing_before_its_time():
    walked = walk(load_lesson("all-some-and-none"))
    assert [n for n, one in enumerate(walked, 1) if "have members" in str(one.question.stated)] == [10]
    # The note on empty terms comes with valid and invalid arguments alike, so it is no cue.
    noted = [one for one in walked if one.step.kind == "valid" and "Don’t assume" in one.question.in_full]
    assert {one.key for one in noted} == {("valid",), ("invalid",)}
    assert "import" not in " ".join(walked[8].before.grounds()[1])
    window = ikyd.lesson("all-some-and-none")
    assert "∴" not in send(window).text
    page = send(window, "next")
    assert "∴ means" in page.text
    assert not page.select("[data-value=line]")


def test_kinds_of_thing_are_not_listed_as_survivors():
    with pytest.raises(IkydError, match="no names to list"):
        ikyd.lesson(ikyd.Lesson(ikyd.argument(*DARAPTI), steps=[steps.Tell("{{survivors}}"), steps.Valid()]))
