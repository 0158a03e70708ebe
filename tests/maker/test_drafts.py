"""The maker's drafts survive two open tabs, a full disk, and a hub that teachers share."""

import errno
import os
from pathlib import Path

import pytest

import ikyd
from ikyd.common import settings
from ikyd.files.workspace import copy_kit
from ikyd.maker.saved_projects import Drafts
from tests.presses import send, stage, upload

PETS = b"name,legs,fur\ncat,4,y\nhen,2,n\nfish,0,n\ndog,4,y\nant,6,n\nbat,2,y\n"


@pytest.fixture(autouse=True)
def _data(tmp_path, monkeypatch):
    monkeypatch.setenv(settings.DATA, str(tmp_path))


@pytest.fixture
def tabs():
    first = upload(ikyd.make(), "pets.csv", PETS)
    send(first, "stage:cards")
    return first, ikyd.make()


def first_cards(folder):
    """Returns the names of the first two cards in each draft."""
    drafts = Drafts(folder)
    return sorted(drafts.read(one.id).sheet.columns[0].cells[:2] for one in drafts.summaries())


def test_two_tabs_that_change_one_draft_each_keep_their_own(tabs, tmp_path):
    first, second = tabs
    send(first, "cell:0:0:Tom")
    assert "Both versions are kept" in send(second, "cell:0:1:Ginger").text
    send(first, "cell:0:0:Thomas")
    send(second, "cell:0:1:Babs")
    assert first_cards(tmp_path) == [["Thomas", "hen"], ["cat", "Babs"]]
    assert send(ikyd.make(), "stage:start").text.count("An earlier one with this name") == 1


def test_a_tab_that_only_looks_neither_undoes_nor_copies_the_others_work(tabs, tmp_path):
    first, second = tabs
    send(second, "stage:rules")
    send(first, "cell:0:0:Tom")
    send(second, "stage:table", "stage:start")
    assert first_cards(tmp_path) == [["Tom", "hen"]]


def test_saving_in_one_tab_leaves_the_others_changes(tabs, tmp_path):
    first, second = tabs
    send(first, "cell:0:0:Tom")
    send(second, "stage:rules", "save", "save")
    assert (tmp_path / "decks/pets.deck.toml").exists()
    assert first_cards(tmp_path) == [["Tom", "hen"]]


def test_an_option_that_makes_the_table_unreadable_leaves_the_draft(tmp_path):
    assert "can’t be read yet" in send(upload(ikyd.make(), "pets.csv", PETS), "separator://").text
    assert first_cards(tmp_path) == [["cat", "hen"]]


def test_a_full_disk_leaves_the_last_draft_and_no_part_of_the_next(tabs, tmp_path, monkeypatch):
    def fill_the_disk(path, _content):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    assert "Your draft can’t be kept (No space left" in send(tabs[0], "cell:0:0:Tom").text
    with pytest.raises(ikyd.IkydError, match="No space left"):
        copy_kit(tmp_path / "kit")
    assert ([*tmp_path.rglob("*.part")], first_cards(tmp_path)) == ([], [["cat", "hen"]])


def test_a_part_that_a_crash_left_is_cleared_away_but_not_one_being_written(write):
    old, new = write("maker-drafts/a.1.part", "x"), write("maker-drafts/.2.part", "x")
    os.utime(old, (0, 0))
    ikyd.make()
    assert (old.exists(), new.exists()) == (False, True)


@pytest.mark.parametrize("is_voila", [True, False])
def test_teachers_on_a_hub_share_what_they_save_and_nothing_else(is_voila, tmp_path, monkeypatch):
    def maker_of(teacher):
        monkeypatch.setenv("JUPYTERHUB_USER", teacher)
        return ikyd.make()

    def between_disks(*_paths):
        raise OSError(errno.EXDEV, "Invalid cross-device link")

    monkeypatch.setenv(settings.DATA, str(school := tmp_path / "school"))
    monkeypatch.setattr(settings, "usual_folder", lambda: tmp_path / os.environ["JUPYTERHUB_USER"])
    if is_voila:
        monkeypatch.setenv("VOILA_KERNEL_ID", "1")
    upload(maker_of("ann"), "pets.csv", PETS)
    page = send(maker_of("bo"))
    assert (stage(page), "pets" in page.text) == ("start", False)
    send(maker_of("ann"), "stage:rules", "save")
    monkeypatch.setattr(os, "rename", between_disks)
    send(maker_of("bo"), "delete:deck:pets", "confirm")
    assert [path.name for path in school.iterdir()] == ["decks"]
    assert [path.name for path in tmp_path.glob("bo/deleted/*/*")] == ["pets.deck.toml"]
