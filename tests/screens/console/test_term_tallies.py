"""The console and the projector tally what a class drew and said of all, some and none."""

from tests.rings import drawing_presses


def test_a_tally_of_drawings_is_in_words_and_gives_no_answer_until_asked(school):
    right = drawing_presses(["shade FTT", "shade TTT"])
    for presses in (right, right[:2], ["pick:none"]):
        school.join().press("open:all-some-and-none", "next", *presses, "check")
    school.teacher.press("step:1", "project")
    projector = school.projector()
    assert "3 of 3 have answered" in projector.text
    assert "Answer:" not in projector.text
    for text in (school.teacher.text, projector.press("show:answer").text):
        assert "Nothing to draw" in text
        assert "Shaded inside dragons, pets and fire hazards" in text
