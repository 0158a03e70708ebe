"""`ikyd serve` serves only what it was given, stops cleanly, and says why it can't start."""

import signal
import socket
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
import psutil
import pytest
from typer.testing import CliRunner

from ikyd.cli import app
from tests.servers import refusal, running


def get(url, **headers):
    try:
        with build_opener(ProxyHandler({})).open(Request(url, headers=headers), timeout=60) as reply:
            return reply.status, reply.read().decode()
    except HTTPError as error:
        return error.code, ""


def notebook(code, **metadata):
    return nbformat.writes(
        nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)], metadata=metadata)
    )


def addresses(server):
    return {
        one.laddr.ip for one in psutil.Process(server.process.pid).net_connections() if one.status == "LISTEN"
    }


def test_the_classroom_is_on_loopback_and_serves_no_file():
    with running("serve") as server:
        assert addresses(server) == {"127.0.0.1"}
        for path in (
            "tour.ipynb",
            "voila/render/tour.ipynb",
            "voila/tree",
            "voila/files/home.ipynb",
            "api/contents",
        ):
            assert get(server.url + path)[0] == 404
        assert get(server.url, Host="rebound.invalid")[0] == 403
        assert not server.kernels()
        status, page = get(server.url)
        assert status == 200
        assert "ikyd.home()" not in page


@pytest.mark.parametrize("how", [name for name in ("SIGINT", "SIGHUP") if hasattr(signal, name)])
def test_ctrl_c_or_a_closed_terminal_ends_every_kernel(how):
    with running("serve") as server:
        assert [get(server.url)[0] for _ in range(2)] == [200, 200]
        kernels = server.kernels()
        assert len(kernels) == 2
        assert server.stop(getattr(signal, how)) == 0
        assert not any(kernel.is_running() for kernel in kernels)
        assert server.output.splitlines()[2:] == ["Press Ctrl-C to close it."]


def test_only_the_notebooks_named_are_served(write):
    one = write(
        "x/my one.ipynb", notebook("import os; print(os.path.basename(os.getcwd()) * 5)", title="<b>One</b>")
    )
    two = write("y/b.ipynb", notebook("print(6 * 7070)"))
    write("y/private.ipynb", notebook("1"))
    with running("serve", one, two) as server:
        listing = get(server.url)[1]
        assert "&lt;b&gt;One&lt;/b&gt;" in listing
        assert listing.count("/voila/render/") == 2
        assert "xxxxx" in get(server.url + "voila/render/x/my%20one.ipynb")[1]
        assert "42420" in get(server.url + "voila/render/y/b.ipynb")[1]
        assert get(server.url + "voila/render/y/private.ipynb")[0] == 404


def test_a_notebook_that_names_a_wrong_lesson_gives_the_teacher_one_message(write):
    with running("serve", write("a.ipynb", notebook("import ikyd; ikyd.lesson('cross it out')"))) as server:
        assert "Ask your teacher" in get(server.url)[1]
        (message,) = server.output.splitlines()[3:]
        assert message.endswith("There is no lesson called “cross it out”. Did you mean “cross-it-out”?")


@pytest.mark.parametrize("name", ["serve", "lab"])
def test_a_port_in_use_is_named(name, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        folder = [tmp_path] if name == "lab" else ["--data", tmp_path]
        assert f"Port {port} is already in use" in refusal(name, *folder, "--port", port, "--no-browser")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [("b.ipynb", "{", "it is damaged"), ("b.ipynb", "[]", "it is damaged"), ("b.txt", "", "not a notebook")],
)
def test_a_broken_notebook_is_named(write, name, content, message):
    assert f"{name}: it is" in (said := refusal("serve", write(name, content)))
    assert message in said


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--title Hall", "--title is only for a kiosk"),
        ("--kiosk who notes.ipynb", "add: --kiosk notes.ipynb"),
        ("--kiosk who --title One --title=Two", "--title is given more than once"),
        ("--data one --data two", "--data is given more than once"),
    ],
)
def test_no_argument_is_dropped(arguments, message):
    assert message in str(CliRunner().invoke(app, ["serve", *arguments.split()]).exception)


def test_a_kiosks_activity_is_checked_at_the_start():
    assert "--kiosk: There is no game or lesson called “lime”" in refusal(
        "serve", "--kiosk", "lime", "--no-browser"
    )
