import hashlib
import socket
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import ikyd
from ikyd.cli import app
from ikyd.files.library import Library
from ikyd.publishing import code, runtime
from ikyd.publishing.contents import chosen, data_files
from ikyd.publishing.publish import save_site
from ikyd.publishing.runtime import Runtime
from tests.samples import lesson_text
from tests.servers import static_host, wait_for


@pytest.fixture
def source(tmp_path, monkeypatch):
    """A folder that is served in place of Pyodide's address, and an empty cache."""
    (folder := tmp_path / "served").mkdir()
    (folder / "pyodide.mjs").write_bytes(b"runtime")
    with static_host(folder) as address:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(runtime, "ADDRESS", address)
        monkeypatch.setattr(runtime, "cache_folder", lambda: tmp_path / "cache")
        monkeypatch.setitem(runtime.PYODIDE, "pyodide.mjs", hashlib.sha256(b"runtime").hexdigest())
        yield folder


def test_the_runtime_is_fetched_once(source):
    path = Runtime().pyodide("pyodide.mjs")
    (source / "pyodide.mjs").unlink()
    assert (Runtime().pyodide("pyodide.mjs"), path.read_bytes()) == (path, b"runtime")


def test_a_runtime_with_another_hash_is_refused_and_not_kept(source):
    (source / "pyodide.mjs").write_bytes(b"another")
    with pytest.raises(ikyd.IkydError, match="came damaged"):
        Runtime().pyodide("pyodide.mjs")
    assert [*runtime.cache_folder().iterdir()] == []
    with pytest.raises(ikyd.IkydError, match=f"with Pyodide {runtime.VERSION}"):
        Runtime(source).pyodide("pyodide.mjs")


def test_offline_with_no_cache_it_says_what_is_needed(source, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setattr(runtime, "ADDRESS", f"http://127.0.0.1:{unused.getsockname()[1]}/")
        with pytest.raises(
            ikyd.IkydError, match=r"needs the internet the first time, to fetch pyodide\.mjs.*--runtime"
        ):
            Runtime().pyodide("pyodide.mjs")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    with pytest.raises(ikyd.IkydError, match="to fetch msgspec"):
        Runtime(source).wheel("msgspec")


def test_without_deno_a_page_is_made_from_source_and_says_so(source, monkeypatch):
    monkeypatch.setitem(sys.modules, "deno", None)
    monkeypatch.setattr(code, "sources", lambda _runtime: {"app/a.py": b"1"})
    monkeypatch.setattr(Runtime, "pyodide", lambda _self, _name: source / "pyodide.mjs")
    files, remark = code.program(Runtime())
    assert (files, "slower to start" in remark) == ({"app/a.py": b"1", code.STDLIB: b"runtime"}, True)


def test_the_whole_kit_leaves_out_what_cannot_run_and_says_why(tmp_path, write):
    write("lessons/broken.toml", lesson_text(secret="colour = pink"))
    write("decks/empty.csv", "")
    found = chosen([], Library(tmp_path))
    assert (len(found.lessons), len(found.others)) == (16, 5)
    assert [
        any(word in why for why in found.left_out)
        for word in ("broken.toml", "empty.csv", "needs JupyterLab")
    ] == [True] * 3
    assert found.needing_numpy == ["version-spaces", "size-principle", "tool/explorer"]


def test_a_page_has_only_the_files_of_what_was_chosen(tmp_path, write):
    write("decks/private.csv", "name,big\na,yes\nb,no\n")
    library = Library(tmp_path)

    def files(*names):
        return {name.rpartition("/")[2] for name in data_files(chosen(names, library), library)}

    assert files("if-then", "w1bcd") == {
        "if-then.toml",
        "puzzle-W1BCD.toml",
        "monsters.deck.toml",
        "characters.deck.toml",
    }
    assert files("line", "private") - files("line") == {"private.deck.toml"}
    write("lessons/private.toml", lesson_text())
    from_the_console = chosen(["game/line"], Library(tmp_path), with_decks=True)
    assert (from_the_console.keys, "private" in from_the_console.decks) == (["game/line"], True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["cros-it-out", "--out", "a.html"], "Did you mean “cross-it-out”?"),
        (["write-a-learner", "--out", "a.html"], "nothing to publish. “Write a learner” needs JupyterLab."),
        (["--out", "taken"], "another site’s index.html"),
        (["--out", "taken/notes.txt"], "is a file"),
    ],
)
def test_a_mistake_is_named_before_anything_is_fetched(tmp_path, write, monkeypatch, arguments, message):
    write("taken/index.html", "Mine")
    write("taken/notes.txt", "Mine")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(runtime, "pooch", None)
    assert message in str(CliRunner().invoke(app, ["publish", *arguments]).exception)


def test_publishing_again_takes_away_only_its_own_old_files(tmp_path, write):
    save_site(
        tmp_path, {"parts/old.bin": b"", "offline.js": b'const FILES = ["./", "parts/old.bin", "../x"];\n'}
    )
    write("pdf/mine.pdf", "")
    save_site(tmp_path, {"parts/new.bin": b""})
    assert {path.name for path in tmp_path.glob("*/*")} == {"new.bin", "mine.pdf"}


def test_a_pages_screens_start_without_any_package_that_it_lacks():
    absent = ["numpy", "pandas", "PIL", "emoji", "platformdirs", "tomli_w", "ipywidgets"]
    script = f"import sys; sys.modules.update(dict.fromkeys({absent})); import ikyd.screens.published"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_console_says_why_it_could_not_publish(school, tmp_path, monkeypatch):
    monkeypatch.setenv("IKYD_RUNTIME", str(tmp_path))
    (tmp_path / runtime.wheel_name("msgspec")).write_bytes(b"not it")
    teacher = school.teacher.press("tab:activities", "homework", "publish:file")
    assert "Tick at least one" in teacher.text
    teacher.press("choose:every", "publish:file")
    wait_for(lambda: "is not the one that ikyd needs" in teacher.text, "the refusal")
    assert teacher.press("save-page").saved == {}
