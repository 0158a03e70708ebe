"""These helpers run the real `ikyd` command as a user would, on loopback."""

import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import psutil
import pytest

HOME = Path(__file__).parents[1] / "notebooks/home.ipynb"
IKYD = (sys.executable, "-m", "ikyd")
# With --lan this stays on loopback, and only reports the address that it would have taken.
LAN_ON_LOOPBACK = (
    sys.executable,
    "-c",
    "import ikyd.cli, ikyd.serving.network as n; bind = n.bind_sockets\n"
    "n.bind_sockets = lambda port, address: print('asked for', address) or bind(port, n.LOOPBACK)\n"
    "ikyd.cli.main()",
)


def wait_for(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return result


@dataclass
class Server:
    process: subprocess.Popen
    log: Path
    url: str = ""

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    @property
    def here(self):
        """This is the students' address, code included, on loopback."""
        return "http://127.0.0.1:" + self.url.rpartition(":")[2]

    @property
    def console(self):
        return re.search(r"console.* (http://\S+)", self.output)[1]

    def kernels(self):
        found = []
        for child in psutil.Process(self.process.pid).children(recursive=True):
            try:
                found += [child] if "ipykernel_launcher" in child.cmdline() else []
            except psutil.NoSuchProcess:
                continue
        return found

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how if os.name == "posix" else signal.CTRL_BREAK_EVENT)
        return self.process.wait(30)


@contextmanager
def running(*arguments, command=IKYD, cwd=None, port=0):
    """Runs a server on a free port, which reads and writes none of the user's own settings."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        private = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"]
        environment = os.environ | {name: str(Path(home, name)) for name in private} | {"PYTHONUTF8": "1"}
        if arguments[0] == "serve" and "--data" not in arguments:
            arguments = (*arguments, "--data", home)
        log = Path(home, "log")
        with log.open("w") as output:
            process = subprocess.Popen(
                [*command, *map(str, arguments), "--port", str(port), "--no-browser"],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                env=environment,
                cwd=cwd or home,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        server = Server(process, log)

        def address():
            assert process.poll() is None, server.output
            is_up = arguments[0] != "serve" or "Ctrl-C" in server.output
            return is_up and re.search(r"http://\S+(?=\s)", server.output)

        try:
            server.url = wait_for(address, "the server's address")[0]
            yield server
        finally:
            process.terminate()
            try:
                process.wait(30)
            finally:
                process.kill()


@contextmanager
def stock_voila(notebook):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = ["--no-browser", f"--port={port}", "--Voila.ip=127.0.0.1"]
    with tempfile.NamedTemporaryFile() as log:
        process = subprocess.Popen(
            [sys.executable, "-m", "voila", notebook, *options], stdout=log, stderr=log
        )
        server = Server(process, Path(log.name), f"http://127.0.0.1:{port}/")
        try:
            wait_for(lambda: "is running at" in server.output, "stock Voila")
            yield server
        finally:  # Stock Voila can hang on Ctrl-C while a kernel is ending, and that is not what is tested.
            for one in (*server.kernels(), psutil.Process(process.pid)):
                with suppress(psutil.NoSuchProcess):
                    one.kill()
            process.wait()


@contextmanager
def static_host(folder, headers=None, secured=None):
    """Gives its address. It sends these headers with each file, and speaks HTTPS if given a context."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_arguments):
            pass

        def end_headers(self):
            for name, value in (headers or {}).items():
                self.send_header(name, value)
            super().end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        if secured:
            server.socket = secured.wrap_socket(server.socket, server_side=True)
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"{'https' if secured else 'http'}://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def publish(*arguments, command=IKYD, cwd=None):
    """Runs `ikyd publish`, and returns what it printed."""
    if not os.environ.get("IKYD_RUNTIME"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("IKYD_RUNTIME must name Pyodide: see .ci/run.")
    done = subprocess.run(
        [*command, "publish", *map(str, arguments)], capture_output=True, text=True, cwd=cwd
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def command(*arguments):
    environment = os.environ | {"PYTHONUTF8": "1"}
    return subprocess.run(
        [*IKYD, *map(str, arguments)], capture_output=True, encoding="utf-8", env=environment, timeout=120
    )


def refusal(*arguments):
    result = command(*arguments)
    assert result.returncode == 2
    assert len(result.stderr.splitlines()) == 1, result.stderr
    return result.stderr
