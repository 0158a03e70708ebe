"""Answers that were handed in from a notebook are read back."""

import json

import pytest

import ikyd
from tests.presses import send
from tests.widgets.answers import ANSWERS


@pytest.fixture
def handed_in(made, tmp_path):
    send(shown := ikyd.lesson(made()), *ANSWERS)
    shown.hand_in(path := tmp_path / "in" / "ada.json")
    return path, shown.answers


def test_handed_in_answers_are_read_back(made, handed_in):
    path, answers = handed_in
    path.with_name("bo.JSON").write_text(json.dumps(json.loads(path.read_text()), indent=2), "utf-16")
    path.with_name("._ada.json").write_bytes(b"\0\5")
    table = ikyd.read_answers(path.parent, made("Reworded"))
    assert table.file.tolist() == ["ada.json"] * 2 + ["bo.JSON"] * 2
    assert table[[*answers]][:2].equals(answers)


def test_a_built_in_lesson_is_found_by_its_name(tmp_path):
    send(shown := ikyd.lesson("cross-it-out"), "next", "next", "none")
    shown.hand_in(tmp_path / "cy.json")
    assert ikyd.read_answers([tmp_path / "cy.json"]).activity.tolist() == ["Cross it out"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"moves"', '"moves', "it is damaged, or is not the file"),
        ('"format": 2', '"format": 3', "Install a newer ikyd"),
        ('"Next"', '"Win"', "its moves can’t be played"),
        ("color = blue", "color = pnk", "its moves can’t be played"),
        ('"outline": "', '"outline": "0', "differ from those of your lesson"),
    ],
)
def test_a_bad_file_costs_only_its_own_rows(made, handed_in, old, new, cause):
    good, _answers = handed_in
    (bad := good.with_name("bo.json")).write_text(good.read_text().replace(old, new))
    with pytest.warns(UserWarning, match=f"Left out bo.json: .*{cause}"):
        assert set(ikyd.read_answers(good.parent, made()).file) == {"ada.json"}
    with pytest.raises(ikyd.IkydError, match=cause):
        ikyd.read_answers(bad, made())


def test_what_cannot_be_read_is_named(handed_in, tmp_path):
    (tmp_path / "empty").mkdir()
    for given, cause in [(handed_in[0], "not among your lessons"), (tmp_path / "empty", "no handed-in file")]:
        with pytest.raises(ikyd.IkydError, match=cause):
            ikyd.read_answers(given)
