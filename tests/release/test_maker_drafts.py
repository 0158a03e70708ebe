"""The drafts of the second release's maker still open. In `saved/` is what it saved from each."""

import os
import shutil
import tomllib
from pathlib import Path

import pytest

import ikyd
from ikyd.common import settings
from tests.presses import send, stage

PINNED = Path(__file__).with_name("maker-drafts-1")


@pytest.fixture
def data(tmp_path, monkeypatch):
    shutil.copytree(PINNED / "maker-drafts", tmp_path / "data/maker-drafts")
    monkeypatch.setenv(settings.DATA, str(tmp_path / "data"))
    monkeypatch.setattr(settings, "usual_folder", lambda: tmp_path / "own")
    return tmp_path / "data"


def drafts(maker):
    rows = send(maker, "stage:start").select("li:has([data-do=resume])")
    return {row.b.text: row["data-key"] for row in rows}


@pytest.mark.parametrize("hub_user", ["", "ann"])
@pytest.mark.parametrize(
    ("title", "file"), [("leaves", "decks/leaves.deck.toml"), ("Furry friends", "lessons/furry-friends.toml")]
)
def test_a_draft_saves_as_it_did_then(data, monkeypatch, hub_user, title, file):
    monkeypatch.setenv("JUPYTERHUB_USER", hub_user)
    maker = ikyd.make()
    assert stage(send(maker)) == "lesson"
    send(maker, f"resume:{drafts(maker)[title]}", "save")
    then, now = (
        tomllib.loads(one.read_text("utf-8")) for one in (PINNED / "saved" / Path(file).name, data / file)
    )
    assert then["photos"]
    # The rule cards that the teacher left alone are proposed afresh, and so are free to improve.
    proposed = [(one.get("deck") or one).pop("rules") for one in (then, now)]
    assert now == then
    titled = [[rule for rule in rules if "title" in rule] for rules in proposed]
    assert titled[0] == titled[1]


def test_a_struck_rule_card_is_still_struck(data):
    maker = ikyd.make()
    assert len(send(maker, f"resume:{drafts(maker)['leaves']}", "stage:rules").select(".struck")) == 1


def test_a_picture_that_no_card_has_is_still_waiting(data):
    maker = ikyd.make()
    assert "1 picture matches no card" in send(maker, f"resume:{drafts(maker)['leaves']}", "stage:cards").text


def test_on_a_hub_a_shared_draft_is_brought_over_once(data, monkeypatch):
    monkeypatch.setenv("JUPYTERHUB_USER", "ann")
    maker = ikyd.make()
    send(maker, f"discard:{drafts(maker)['leaves']}", "confirm")
    assert [*drafts(ikyd.make())] == ["Furry friends"]


@pytest.mark.skipif(not hasattr(os, "getuid"), reason="JupyterHub does not run on Windows.")
def test_on_a_hub_another_accounts_drafts_are_not(data, monkeypatch):
    monkeypatch.setenv("JUPYTERHUB_USER", "bo")
    monkeypatch.setattr(os, "getuid", lambda: data.stat().st_uid + 1)
    assert drafts(ikyd.make()) == {}
