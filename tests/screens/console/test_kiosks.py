"""A teacher sets up a kiosk in the console, and loses nothing on the way."""

import shlex
from io import BytesIO

import pytest
from PIL import Image

from ikyd.screens.console.class_state import ClassState
from ikyd.screens.console.publishing import Published
from ikyd.screens.console.screen import ConsoleScreen
from ikyd.screens.kiosk.resolving import kiosk_of
from tests.classes import Device
from tests.servers import wait_for


@pytest.fixture
def reload(school):
    def publish(names, _shape):
        return Published({"index.html": kiosk_of(names, school.settings.data, None).title.encode()}, {}, [])

    console = lambda: ConsoleScreen(ClassState(school.settings), publish)  # noqa: E731
    return lambda: Device(console()).press("tab:activities", "kiosks")


def menu(teacher):
    return [one.text for one in teacher.look().select(".kiosks-menu b")]


def upload(teacher, content):
    request = {"do": "upload", "value": f"0:{len(content)}:1:picture/logo.png", "turn": ""}
    teacher.presenter.handle(request, [content])


def test_a_kiosk_is_set_up_tried_saved_and_made_across_reloads(reload, school):
    data = school.settings.data
    teacher = reload().press("choose:who", "deck:shapes", "choose:line:shapes", "earlier:line:shapes")
    teacher.press("title:Main <Hall>", "welcome:" + "Come in. " * 44)
    Image.new("RGB", (8, 8), "red").save(logo := BytesIO(), "PNG")
    upload(teacher, logo.getvalue())
    upload(teacher, b"words")
    assert "logo.png: it is damaged" in teacher.text
    teacher = reload()
    assert [title.endswith("(shapes)") for title in menu(teacher)] == [True, False]
    assert "Main <Hall> Come in." in teacher.press("preview").text
    assert len(teacher.press("begin").look().select(".kiosk-tile")) == 2
    teacher.press("end-preview", "publish")
    wait_for(lambda: "Save it" in teacher.text, "the file")
    assert teacher.press("save-page").saved == {"main-hall.html": b"Main <Hall>"}
    assert "Save it" not in teacher.press("title:Other").text
    command = shlex.split(reload().look().select_one("code").text)
    assert command == ["ikyd", "serve", "--kiosk", "main-hall.kiosk.toml", "--data", str(data)]
    kiosk = kiosk_of(command[3:4], data, None)
    assert (kiosk.title, len(kiosk.welcome), kiosk.picture[:10]) == ("Main <Hall>", 395, "data:image")
    reload().press("delete", "confirm")
    assert [*data.glob("*.kiosk.toml"), *data.glob("kiosks/*")] == []


def test_a_refusal_keeps_the_draft_and_every_other_kiosk(reload, school, write):
    hall = write("hall.kiosk.toml", 'format = 1\nactivities = ["G1"]\n')
    teacher = reload().press("kiosk:", "welcome:Hello")
    assert "Tick at least one" in teacher.press("save").text
    teacher.press("choose:K1", "choose:../private.ipynb")
    for name, words in {"": "Give it a name", "Hall": "already have", "rings": "name of an activity"}.items():
        assert words in teacher.press(f"name:{name}", "save").text
    teacher.press("kiosk:hall", "kiosk:")
    assert (len(menu(teacher)), teacher.look().select_one("textarea").text) == (1, "Hello")
    assert ([*hall.parent.glob("*.kiosk.toml")], "K1" in hall.read_text()) == ([hall], False)


def test_a_file_that_was_written_by_hand_keeps_what_the_console_does_not_show(reload, write):
    text = 'format = 1\n# For the lobby\nidle = 30\nactivities = [{ name = "G1", title = "Grid" }, "K1"]\n'
    hall = write("hall.kiosk.toml", text)
    teacher = reload().press("choose:K1", "drop-changes", "confirm", "choose:G1", "choose:G1")
    assert menu(teacher.press("name:Lobby", "save"))[1] == "2. Grid"
    saved = hall.with_name("lobby.kiosk.toml").read_text()
    assert ("# For the lobby\nidle = 30" in saved, hall.exists()) == (True, False)
