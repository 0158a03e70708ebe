"""Kernels and the server are killed in the middle of play."""

import random
import re
import sqlite3
from contextlib import closing, suppress
from urllib.parse import urlsplit

import psutil
import pytest

from tests.clients import Client, LightClient, run
from tests.samples import EVERY_KIND, lesson_text
from tests.servers import LAN_ON_LOOPBACK, refusal, running


def step(client):
    return int(re.search(r"Step (\d+) of", client.html)[1])


@pytest.mark.parametrize("kind", [Client, LightClient])
@pytest.mark.slow
def test_no_acknowledged_move_is_lost_and_none_is_made_twice(write, tmp_path, kind):
    write("lessons/long.toml", lesson_text(*EVERY_KIND[:1] * 200))
    chance, port, cookies, reached = random.Random(6), 0, {}, 1

    async def play(server):
        nonlocal cookies, reached
        pupil = kind(server.here)
        pupil.cookies = cookies
        for victim in ("kernel", "kernel", "server"):  # With no kernel, that is a reload in mid-press.
            await pupil.join()
            await pupil.press("open", "long")
            # The last press was never answered, so it may or may not have counted.
            assert step(pupil) in (reached, reached + 1)
            for _move in range(chance.randint(2, 9)):
                before = step(pupil)
                await pupil.request("next")
                await pupil.press("next")  # The same press again, as a shaky connection might send it.
                assert step(pupil) == before + 1
            reached, doomed = step(pupil), server.kernels()
            await pupil.request("next")
            for process in [psutil.Process(server.process.pid)] * (victim == "server") + doomed:
                with suppress(psutil.NoSuchProcess):
                    process.kill()

    flags = ["--lan"] if kind is LightClient else []
    for _restart in range(2):
        with running("serve", *flags, "--data", tmp_path, port=port, command=LAN_ON_LOOPBACK) as server:
            port = urlsplit(server.url).port
            run(play(server))
    with closing(sqlite3.connect(tmp_path / "classes.sqlite")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("SELECT count(*) FROM moves").fetchone()[0] in (reached - 1, reached)


def test_a_damaged_store_is_named_and_left_alone(write, tmp_path):
    store = write("classes.sqlite", "Last term’s work, in pieces.")
    said = refusal("serve", "--data", tmp_path, "--port", 0, "--no-browser")
    assert f"{store}: The file of saved work is damaged" in said
    assert "--data" in said
    assert store.read_text(encoding="utf-8") == "Last term’s work, in pieces."


def test_a_second_server_on_the_same_folder_is_refused_and_told_where_the_first_is(tmp_path):
    with running("serve", "--data", tmp_path) as server:
        for port in (0, urlsplit(server.url).port):
            said = refusal("serve", "--data", tmp_path, "--port", port, "--no-browser")
            assert f"already running with the folder {tmp_path}, at {server.url} " in said
