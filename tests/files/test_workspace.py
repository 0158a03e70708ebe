"""A teacher's folder gets the kit's files, and keeps the teacher's changes to them."""

import pytest

import ikyd
from ikyd.files.workspace import RECORD, copy_kit


def test_a_new_release_updates_only_what_the_teacher_left_alone(write, tmp_path):
    kit, mine = tmp_path / "kit", tmp_path / "mine"
    for name in "ab":
        write(f"kit/lessons/{name}.toml", "first")
    copy_kit(mine, kit)
    changed = write("mine/lessons/a.toml", "the teacher's")
    for name in "abc":
        write(f"kit/lessons/{name}.toml", "second")
    for _ in range(2):
        assert copy_kit(mine, kit).kept == [changed]
        assert [path.read_text() for path in sorted(mine.glob("lessons/*"))] == [
            "the teacher's",
            "second",
            "second",
        ]


def test_with_a_damaged_record_nothing_is_overwritten(write, tmp_path):
    write(RECORD, "[")
    own = write("lessons/cross-it-out.toml", "mine")
    assert copy_kit(tmp_path).kept == [own]
    assert own.read_text() == "mine"


def test_a_file_in_the_way_is_named(write):
    with pytest.raises(ikyd.IkydError, match=r"taken.*can't be copied there"):
        copy_kit(write("taken", "x"))
