"""The example configuration works on a real JupyterHub on loopback."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from tests.servers import wait_for

EXAMPLE = Path(__file__).parents[3] / "examples" / "jupyterhub_config.py"
# Only what a test must change: users who need no account, and ports that are free.
FOR_A_TEST = """
c.JupyterHub.authenticator_class = "dummy"
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.args += ["--allow-root"]
c.Spawner.env_keep = ["PATH"]
c.JupyterHub.bind_url = "http://127.0.0.1:{0}/school/"
c.JupyterHub.hub_port = {1}
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{2}"
"""


@pytest.fixture
def hub(tmp_path):
    if not shutil.which("configurable-http-proxy"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "JupyterHub needs: npm install -g configurable-http-proxy"
        )
    with ExitStack() as held:
        ports = [
            held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _port in range(3)
        ]
    config, log = tmp_path / "config.py", tmp_path / "log"
    config.write_text(EXAMPLE.read_text() + FOR_A_TEST.format(*ports, homes=str(tmp_path / "{username}")))
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    with log.open("w") as output:
        process = psutil.Popen(
            [sys.executable, "-m", "jupyterhub", "-f", config],
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        wait_for(
            lambda: "JupyterHub is now running" in log.read_text() or process.poll() is not None, "the hub"
        )
        assert process.poll() is None, log.read_text()
        yield f"http://127.0.0.1:{ports[0]}/school/"
    finally:
        for one in [*process.children(recursive=True), process] if process.poll() is None else []:
            with suppress(psutil.NoSuchProcess):
                one.kill()
        process.wait(30)


@pytest.mark.slow
def test_each_user_has_their_own_work_under_a_prefix(student, hub, tmp_path):
    def signed_in(name):
        user = student()
        user.page.goto(hub)
        user.page.get_by_label("Username").fill(name)
        user.page.get_by_role("button", name="Sign in").click()
        user.sees("Pick a lesson")
        assert f"/school/user/{name}/voila/" in user.page.url
        return user

    ada = signed_in("ada")
    ada.press("Start: Cross it out", "Next")
    assert ada.layout_faults() == []
    ada.page.reload()
    ada.sees("Step 2 of")
    ben = signed_in("ben")
    ben.press("Start: Cross it out")
    ben.sees("Step 1 of")
    assert {store.relative_to(tmp_path).parts[0] for store in tmp_path.rglob("classes.sqlite")} == {
        "ada",
        "ben",
    }

    ben.page.goto(f"{hub}user/ben/lab/tree/ikyd/notebooks/cross-it-out.ipynb")
    expect(ben.page.get_by_text("Python 3 (ipykernel) | Idle")).to_be_visible()
    ben.page.locator(".jp-CodeCell .cm-content").first.click()
    ben.page.keyboard.press("Control+Enter")
    ben.sees("Step 1 of")
    ben.press("Next")
    ben.sees("Step 2 of")
    assert ada.errors == []
    ben.leave()
    ben.errors.clear()  # JupyterLab's own complaints are not ours to judge.
