"""A published kiosk holds all that its activities need, and nothing else of the teacher's."""

import json

import msgspec
import pytest
from typer.testing import CliRunner

import ikyd
from ikyd.cli import app
from ikyd.publishing import kiosks
from ikyd.publishing.sites import INDEX
from ikyd.screens.booklets.booklet import Booklet
from ikyd.screens.booklets.recipes import ExplorerRecipe
from ikyd.screens.kiosk.kiosk import Kiosk
from ikyd.screens.kiosk.resolving import kiosk_of
from ikyd.screens.kiosk.screen import KioskMenuScreen, KioskScreen
from ikyd.screens.presenter import Presenter
from ikyd.screens.published.serving import KIOSK_DATA
from tests.classes import Device

OWN = "format = 1\ntitle = 'Ours'\n[[steps]]\nkind = 'explain'\nprompt = 'Why is $x^2$ so? 🦩'\n"


@pytest.fixture
def pack(tmp_path, monkeypatch):
    """Runs the command, and returns what it would pack beside Python itself."""
    packed = []

    def page_files(cargo, _runtime, _tell, *, is_site):
        packed.append(cargo)
        return {INDEX: b"site" if is_site else b"file"}, []

    def pack(*arguments, out="kiosk.html"):
        places = ["--out", str(tmp_path / out), "--data", str(tmp_path)]
        pack.said = CliRunner().invoke(app, ["publish", *arguments, *places], catch_exceptions=False).output
        return packed.pop()

    monkeypatch.setattr(kiosks, "page_files", page_files)
    return pack


def kiosk_in(cargo):
    return msgspec.json.decode(cargo.data[KIOSK_DATA], type=Kiosk)


def test_each_way_of_typing_it_gives_the_same_kiosk(pack, write):
    write("hall.kiosk.toml", 'format = 1\ntitle = "Hall"\nactivities = ["G1", "who"]')
    usual = pack("G1", "who", "--kiosk", "--title", "Hall")
    assert ([one.title for one in kiosk_in(usual).activities][1], usual.title) == (
        "Who is it? The game",
        "Hall",
    )
    assert pack("--kiosk", "G1", "--kiosk=who", "--title", "Hall") == usual
    assert pack("--kiosk", "hall") == pack("hall.kiosk.toml") == usual


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["who", "--kiosk", "--scorm"], "Give --kiosk or --scorm"),
        (["who", "--welcome", "Hello"], "--welcome is only for a kiosk"),
        (["practice", "--kiosk"], "such as G2"),
        (["who", "shapes", "--kiosk"], "who:shapes"),
    ],
)
def test_a_mistake_is_told_and_nothing_is_written(pack, tmp_path, arguments, words):
    with pytest.raises(ikyd.IkydError, match=words):
        pack(*arguments)
    assert not (tmp_path / "kiosk.html").exists()


def test_nothing_of_the_teachers_goes_in_unless_it_is_named(pack, write, tmp_path):
    rows = "".join(f"Pupil{n},{n & 1},{n & 2},{n & 4}\n" for n in range(8))
    write("decks/characters.csv", "name,a,b,c\n" + rows)
    write("lessons/ours.toml", OWN)
    cargo = pack("--kiosk", out="site")
    assert (len(kiosk_in(cargo).activities), [*cargo.data], cargo.needs_numpy) == (6, [KIOSK_DATA], False)
    assert [word in cargo.data[KIOSK_DATA] for word in (b"Pupil1", b"Ours")] == [False, False]
    assert "No activity was named" in pack.said
    assert sorted(path.name for path in tmp_path.iterdir()) == ["decks", "lessons", "site"]
    assert b"Pupil1" in pack("who:characters", "--kiosk").data[KIOSK_DATA]


def test_it_carries_its_tex_and_emoji_and_numpy_and_decks_where_they_are_needed(pack, write, tmp_path):
    write("lessons/ours.toml", OWN)
    cargo = pack("ours", "2KXM", "--kiosk", "--welcome", "Is $y_1$ next?")
    assert {*json.loads(*cargo.others.values())} == {"$x^2$", "$y_1$"}
    assert "🦩" in cargo.data[KIOSK_DATA].decode()
    assert pack("version-spaces", "--kiosk").needs_numpy
    booklet = Booklet("week", "Week", [ExplorerRecipe(key="tool/explorer", title="Explorer")])
    for name in ("explorer", "week.ipynb"):
        cargo = kiosks.cargo_of(kiosk_of([name], tmp_path, lambda _path: booklet))
        assert (cargo.needs_numpy, "app/ikyd/data/decks/characters.deck.toml" in cargo.data) == (True, True)


def test_the_licenses_are_read_on_the_screen_which_then_clears_itself(pack):
    kiosk = kiosk_in(pack("G1", "--kiosk"))
    assert "Licenses" not in Device(KioskScreen(kiosk)).text
    visitor = Device(KioskScreen(kiosk, "By <someone>")).press("licenses")
    assert ("By <someone>" in visitor.text, visitor.saved) == (True, {})
    assert "Touch anywhere" in visitor.press("idle").text


def test_a_screen_that_cannot_be_drawn_gives_way_to_the_invitation(pack, monkeypatch):
    visitor = Device(KioskScreen(kiosk_in(pack("G1", "K1", "--kiosk")))).press("begin")
    monkeypatch.setattr(Presenter, "raise_errors", False)
    monkeypatch.setattr(KioskMenuScreen, "names", None)
    visitor.request("redraw")
    assert "went wrong" in visitor.frame["trouble"]
    visitor.request("idle")
    assert "Touch anywhere" in visitor.text
