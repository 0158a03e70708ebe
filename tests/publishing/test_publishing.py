"""Publishing fetches its runtime safely, and packs only what was chosen."""

import gzip
import hashlib
import io
import json
import socket
import ssl
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
import trustme
from typer.testing import CliRunner

import ikyd
from ikyd.cli import app
from ikyd.publishing import code, runtime
from ikyd.publishing.contents import chosen, data_files
from ikyd.publishing.imports import reached
from ikyd.publishing.inline import as_text
from ikyd.publishing.runtime import Runtime
from ikyd.publishing.sites import save_site
from ikyd.screens.console.class_state import ClassState
from ikyd.screens.console.publishing import Published
from ikyd.screens.console.screen import ConsoleScreen
from ikyd.teaching.library import Library
from tests.classes import Device
from tests.samples import LOGIC, cross_out, lesson_text
from tests.servers import static_host, wait_for


@pytest.fixture
def source(tmp_path, monkeypatch):
    """Serves a folder in place of Pyodide's address, with an empty cache."""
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


@pytest.mark.skipif(sys.platform != "linux", reason="Only there does a variable say what the system trusts.")
def test_behind_a_schools_proxy_it_trusts_what_the_computer_trusts(source, tmp_path, monkeypatch):
    school, secured = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    school.issue_cert("127.0.0.1").configure_cert(secured)
    with static_host(source, secured=secured) as address:
        monkeypatch.setattr(runtime, "ADDRESS", address)
        with pytest.raises(ikyd.IkydError, match="does not trust the network’s certificate"):
            Runtime().pyodide("pyodide.mjs")
        school.cert_pem.write_to_path(tmp_path / "school.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "school.pem"))
        assert Runtime().pyodide("pyodide.mjs").read_bytes() == b"runtime"


def test_once_numpys_release_candidate_is_deleted_pyodides_own_build_serves(source, monkeypatch):
    (source / "numpy-2.whl").write_bytes(b"stable")
    listed = {"file_name": "numpy-2.whl", "sha256": hashlib.sha256(b"stable").hexdigest()}
    (source / "pyodide-lock.json").write_bytes(lock := json.dumps({"packages": {"numpy": listed}}).encode())
    monkeypatch.setitem(runtime.PYODIDE, "pyodide-lock.json", hashlib.sha256(lock).hexdigest())
    monkeypatch.setattr(runtime, "PACKAGES", runtime.ADDRESS)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    assert Runtime().numpy().read_bytes() == b"stable"
    assert Runtime(source).numpy() == source / "numpy-2.whl"


def test_without_deno_a_page_is_made_from_source_and_says_so(source, monkeypatch):
    monkeypatch.setitem(sys.modules, "deno", None)
    monkeypatch.setattr(code, "_ingredients", lambda _runtime: {"app/a.py": b"1"})
    monkeypatch.setattr(code, "_templates", dict)
    monkeypatch.setattr(Runtime, "pyodide", lambda _self, _name: source / "pyodide.mjs")
    parts, remark = code.program(Runtime())
    assert code.unbundled(gzip.decompress(parts["app"])) == {"app/a.py": b"1"}
    assert (gzip.decompress(parts[code.STDLIB]), "slower to start" in remark) == (b"runtime", True)


def test_the_whole_kit_leaves_out_what_cannot_run_and_says_why(tmp_path, write):
    write("lessons/broken.toml", lesson_text(secret="colour = pink"))
    found = chosen([], Library(tmp_path))
    assert (len(found.lessons), len(found.others)) == (22, 5)
    assert {*LOGIC} <= {*found.lessons}
    assert [any(word in why for why in found.left_out) for word in ("broken.toml", "needs JupyterLab")] == [
        True
    ] * 2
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


@pytest.mark.parametrize("names", [[], ["practice"], ["line", "who", "explorer"], ["practice", "class 7a"]])
def test_a_deck_of_the_teachers_that_nobody_chose_or_needs_is_in_no_page(tmp_path, write, names):
    for name in ("class 7a", "numbers"):
        write(f"decks/{name}.csv", "name,big\nZebedee,yes\nAnn,no\n")
    write("decks/pets.csv", "name,legs\nbee,6\naardvark,4\n")
    settings = {"deck": "pets", "rules": ["legs = 6", "legs = 4"], "secret": "legs = 6"}
    write("lessons/pets.toml", lesson_text(cross_out("bee"), **settings))
    library = Library(tmp_path)
    packed = b"".join(data_files(chosen(names, library), library).values())
    assert (b"Zebedee" in packed, b"aardvark" in packed) == (False, not names)


def test_the_console_packs_just_the_decks_that_are_ticked_and_keeps_the_keys_apart(school, write):
    for name in ("class list", "every"):
        write(f"decks/{name}.csv", "name,big\na,yes\nb,no\n")
    packed = []

    def publish(names, _shape):
        packed.append(chosen(names, school.library).decks)
        return Published({"index.html": b""}, {"teachers.html": b""}, [])

    teacher = Device(ConsoleScreen(ClassState(school.settings), publish))
    teacher.press("tab:activities", "homework", "choose-all")
    for presses in ([], ["choose:deck/every"]):
        teacher.press(*presses, "publish:site")
        wait_for(lambda: "Save the guides and keys" in teacher.text, "the site")
    assert packed == [[], ["every"]]
    saved = teacher.press("save-page", "save-page:teachers").saved
    assert {name: ZipFile(io.BytesIO(data)).namelist() for name, data in saved.items()} == {
        "homework-site.zip": ["index.html"],
        "homework-teachers.zip": ["teachers.html"],
    }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["cros-it-out", "--out", "a.html"], "Did you mean “cross-it-out”?"),
        (["write-a-learner", "--out", "a.html"], "nothing to publish. “Write a learner” needs JupyterLab."),
        (["--out", "a.html", "--scorm"], "ends in .zip"),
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


def test_publishing_again_takes_away_only_its_own_old_files_and_the_keys(tmp_path, write):
    old = ["parts/old.bin", "teachers.html", "pdf/a-guide.pdf"]
    listing = f"const FILES = {json.dumps(['./', '../x', *old])};\n".encode()
    save_site(tmp_path / "site", dict.fromkeys(old, b"") | {"offline.js": listing}, {})
    write("site/pdf/mine.pdf", "")
    save_site(tmp_path / "site", {"parts/new.bin": b""}, {"teachers.html": b""})
    assert {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.*")} == {
        *("site/parts/new.bin", "site/pdf/mine.pdf", "site/offline.js"),
        "site-teachers/teachers.html",
    }


def test_a_pages_screens_start_without_any_package_or_module_that_it_lacks():
    absent = ["numpy", "pandas", "PIL", "emoji", "platformdirs", "tomlkit", "ipywidgets"]
    script = f"import sys; sys.modules.update(dict.fromkeys({absent})); import ikyd.screens.published.serving"
    script += "; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    ours = [name.replace(".", "/") for name in done.stdout.split() if name.startswith("ikyd.")]
    assert "ikyd/screens/lesson" in ours
    root = Path(ikyd.__file__).parents[1]
    held = reached(
        {path.relative_to(root).as_posix(): path.read_bytes() for path in root.glob("ikyd/**/*.py")}
    )
    assert [name for name in ours if not held & {f"{name}.py", f"{name}/__init__.py"}] == []
    assert "ikyd/classroom/kinds/released_grids.py" in held
    for_teachers = ("cli", "serving", "widgets", "publishing", "maker", "authoring", "screens/console")
    for_teachers += ("drawing/paper", "files/toml", "english/grids/reading", "teaching/pasting")
    assert [name for name in held if name.removeprefix("ikyd/").startswith(for_teachers)] == []


def test_a_page_holds_the_modules_that_its_imports_can_reach():
    entry = """
from ikyd.a import b, name
if TYPE_CHECKING:
    import ikyd.typed
else:
    import ikyd.untyped
class Screen:
    def press(self):
        from ikyd.late import name
        from ikyd.files.toml import editing
"""
    held = {
        "ikyd/screens/published/serving.py": entry,
        "ikyd/__init__.py": "def lesson():\n    import ikyd.widgets",
        "ikyd/a/__init__.py": "",
        "ikyd/a/b.py": "import ikyd.a.b, ikyd.files.toml.layout",
        **dict.fromkeys(["ikyd/untyped.py", "ikyd/late.py", "ikyd/files/toml/layout.py"], ""),
    }
    left = dict.fromkeys(
        ["ikyd/a/c.py", "ikyd/typed.py", "ikyd/widgets.py", "ikyd/files/toml/editing.py"], ""
    )
    assert reached({name: text.encode() for name, text in (held | left).items()}) == held.keys()


def test_a_part_is_held_as_plain_text_that_means_nothing_to_html():
    every_group = "".join(f"{number:013b}" for number in range(2**13))
    text = as_text(int(every_group, 2).to_bytes(len(every_group) // 8))
    assert len({text[at : at + 2] for at in range(0, len(text), 2)}) == len(text) / 2 == 2**13
    assert (text.isascii(), text.isprintable(), {*text} & {*'<&" '}) == (True, True, set())
    assert [len(as_text(bytes(size))) for size in (0, 1, 13, 14)] == [0, 16, 16, 32]


def test_the_console_says_why_it_could_not_publish(school, tmp_path, monkeypatch):
    monkeypatch.setenv("IKYD_RUNTIME", str(tmp_path))
    (tmp_path / runtime.wheel_name("msgspec")).write_bytes(b"not it")
    teacher = school.teacher.press("tab:activities", "homework", "publish:file")
    assert "Tick at least one" in teacher.text
    teacher.press("choose:every", "publish:file")
    wait_for(lambda: "is not the one that ikyd needs" in teacher.text, "the refusal")
    assert teacher.press("save-page").saved == {}
