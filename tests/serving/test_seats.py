"""Seats with kernels are capped and kept warm, and their messages are limited."""

import asyncio
import socket
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from tornado.httpclient import HTTPClientError

from ikyd.serving import messages
from tests.clients import Client, run
from tests.servers import HOME, running, wait_for


def warmed(server):
    wait_for(lambda: "seats are ready" in server.output, "the warm-up")
    return {kernel.pid for kernel in server.kernels()}


def test_a_crowd_gets_the_warm_seats_and_the_rest_a_friendly_page_until_one_is_free():
    async def visit(server):
        came = await asyncio.gather(*(Client(server.url).join() for _ in range(5)), return_exceptions=True)
        refused = [one for one in came if isinstance(one, HTTPClientError)]
        assert [(one.code, b"Every seat is taken" in one.response.body) for one in refused] == [
            (503, True)
        ] * 3
        assert {kernel.pid for kernel in server.kernels()} == warm
        await next(one for one in came if isinstance(one, Client)).leave()
        assert "Pick a lesson" in (await Client(server.url).join()).state["frame"]["html"]

    with running("serve", "--seats", 2) as server:
        warm = warmed(server)
        assert len(warm) == 4
        run(visit(server))
        kernels = server.kernels()
        assert server.stop() == 0
        assert not any(kernel.is_running() for kernel in kernels)


def test_a_visitor_during_the_warm_up_is_served_and_stopping_then_leaves_no_kernel():
    with running("serve", "--seats", 30) as server:
        assert "Pick a lesson" in run(Client(server.url).join()).state["frame"]["html"]
        assert "seats are ready" not in server.output
        kernels = server.kernels()
        assert server.stop() == 0
        assert not any(kernel.is_running() for kernel in kernels)
        assert server.output.splitlines()[2:] == ["Press Ctrl-C to close it."]


def test_a_warm_kernel_that_died_is_replaced_before_anyone_gets_it():
    with running("serve", "--seats", 1) as server:
        dead = warmed(server)
        for kernel in server.kernels():
            kernel.kill()
        wait_for(lambda: server.output.count("was replaced") == len(dead), "the replacements")
        assert "Pick a lesson" in run(Client(server.url).join()).state["frame"]["html"]


def test_a_page_that_vanished_gives_up_its_seat_but_a_connected_one_never():
    hasty = "import ikyd.cli, ikyd.serving.seats as s; s.GRACE_SECONDS = 5; ikyd.cli.main()"

    async def admitted(url):
        while True:
            try:
                return await Client(url).join()
            except HTTPClientError:
                await asyncio.sleep(0.1)

    async def visit(server):
        stays, goes = await asyncio.gather(Client(server.url).join(), Client(server.url).join())
        goes.vanish()
        await asyncio.wait_for(admitted(server.url), 60)
        assert "How do you want to play?" in (await stays.press("open", "game/line"))["html"]

    with running("serve", "--seats", 2, command=[sys.executable, "-c", hasty]) as server:
        warmed(server)
        run(visit(server))


@pytest.fixture(scope="module")
def server():
    with running("serve") as server:
        yield server


def test_a_browser_cannot_run_code(server, tmp_path):
    async def visit():
        client = await Client(server.url).join()
        await client.send(
            "execute_request", {"code": f"open({str(tmp_path / 'ran')!r}, 'w')", "silent": False}
        )
        await client.press("open", "game/line")

    run(visit())
    assert not (tmp_path / "ran").exists()


def test_an_oversized_message_closes_the_connection(server):
    async def visit():
        client = await Client(server.url).join()
        await client.press("seed", "1" * (messages.MOST_BYTES - 1000))
        with pytest.raises(ConnectionError):
            await client.press("seed", "1" * messages.MOST_BYTES)

    run(visit())


def test_a_flood_of_messages_is_cut_short_and_the_page_still_works(server):
    async def visit():
        client = await Client(server.url).join()
        for _message in range(10 * messages.BURST):
            await client.request("nothing")
        # The reply to this comes after all that were let through. It is repeated, as it may be dropped too.
        while "How do you want" not in client.state["frame"]["html"]:
            await client.request("open", "game/line")
            await client.reply()
        return client.state["frame"]["serial"]

    assert messages.BURST / 2 < run(visit()) < 5 * messages.BURST


def test_several_notebooks_share_the_warm_kernels():
    with running("serve", HOME, HOME.with_name("cross-it-out.ipynb"), "--seats", 2) as server:
        warm = warmed(server)
        for name, text in {"home": "Pick a lesson", "cross-it-out": "Step 1 of"}.items():
            assert text in run(Client(f"{server.url}voila/render/{name}.ipynb").join()).html
        assert {kernel.pid for kernel in server.kernels()} == warm


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit.")
def test_voila_gets_the_files_it_needs_drops_idle_connections_and_runs_no_start_up_file(tmp_path):
    (tmp_path / "profile_default/startup").mkdir(parents=True)
    (tmp_path / "profile_default/startup/mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    as_on_a_mac = f"""import os, resource as r, ikyd.cli
r.setrlimit(r.RLIMIT_NOFILE, (256, r.getrlimit(r.RLIMIT_NOFILE)[1]))
os.environ["IPYTHONDIR"] = {str(tmp_path)!r}; ikyd.cli.main()"""
    with running("serve", command=[sys.executable, "-c", as_on_a_mac]) as server, ExitStack() as held:
        address = ("127.0.0.1", urlsplit(server.url).port)
        idle = [held.enter_context(socket.create_connection(address, 60)) for _one in range(40 * 6 + 20)]
        assert "Pick a lesson" in run(Client(server.url).join()).html
        assert {one.recv(1) for one in idle} == {b""}
        assert "Too many open files" not in server.output
    assert not (tmp_path / "ran").exists()
