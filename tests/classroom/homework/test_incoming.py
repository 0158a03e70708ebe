"""Whatever a teacher is given goes in or is refused by name, in the console and by the command alike."""

import io
import json
import textwrap
import warnings
import zipfile

import pytest
from typer.testing import CliRunner

import ikyd
from ikyd.classroom.homework import handed_in as handing_in
from ikyd.classroom.homework.handed_text import as_text
from ikyd.cli import app
from tests.homework import WRONG, changed, collect, handed_in, marks, page
from tests.samples import zipped


def in_the_console(school, files):
    teacher = school.teacher.press("tab:results", "homework")
    for name, content in files:
        request = {"do": "upload", "value": f"0:{len(content)}:{len(files)}:/{name}", "turn": ""}
        teacher.presenter.handle(request, [content])
    return [one.get_text(" ") for one in teacher.look().select(".receipts li")]


def by_the_command(school, files):
    paths = [school.settings.data / f"in {number}" / name for number, (name, _content) in enumerate(files)]
    for path, (_name, content) in zip(paths, files, strict=True):
        path.parent.mkdir()
        path.write_bytes(content)
    done = CliRunner().invoke(app, ["collect", *map(str, paths)], catch_exceptions=False)
    *receipts, total = [*done.stderr.splitlines(), *done.stdout.splitlines()]
    assert f"of {len(receipts)} files" in total
    assert done.exit_code == (2 if done.stderr else 0)
    return receipts


@pytest.fixture(params=[in_the_console, by_the_command])
def take(request, school):
    return lambda *files: request.param(school, files)


@pytest.fixture
def work_of(school):
    content = handed_in(page(school).press("open:every", *WRONG), "")
    return lambda who, name="": changed(content, lambda data: data.update(student=who, name=name))


def labels(school):
    return sorted(one.label for one in school.roster.students(school.roster.current.id))


def test_thirty_files_of_one_name_are_thirty_students(school, take, work_of):
    kids = [f"Kid {number}" for number in range(30)]
    files = {f"7A/{kid}/Week 3/homework.json": work_of(kid) for kid in kids}
    assert (
        len(take(("class.zip", zipped(files | {"__MACOSX/7A/._Kid 1": b"\0", "7A/.DS_Store": b"\0"})))) == 30
    )
    assert (labels(school), len(marks(school))) == (sorted(kids), 30)


def test_a_students_own_folder_labels_a_file_of_any_name_but_one_for_latecomers_does_not(school, work_of):
    own = {f"{kid}/Week 3/{kid[::-1]} 2026-12-30.json": work_of(kid) for kid in ("Ann", "Bo")}
    flat = {"c.json": work_of("c"), "d.json": work_of("d"), "late/e.json": work_of("e")}
    in_the_console(
        school, [("own.zip", zipped(own | {"Ann/again.json": work_of("Ann")})), ("flat.zip", zipped(flat))]
    )
    assert labels(school) == ["", "", "", "Ann", "Bo"]


def test_a_refusal_stands_beside_other_files_of_its_name(school, take, work_of):
    with zipfile.ZipFile(twice := io.BytesIO(), "w") as archive, warnings.catch_warnings(action="ignore"):
        for content in (b"spoiled", work_of("b", "Bo"), work_of("c", "Cy")):
            archive.writestr("work.json", content)
    said = take(("work.json", b"{"), ("work.json", work_of("a", "Ann")), ("twice.zip", twice.getvalue()))
    assert (len(said), sum("Refused" in one for one in said), labels(school)) == (5, 2, ["Ann", "Bo", "Cy"])


def test_a_schools_download_with_each_way_of_handing_in(school, take, work_of):
    files = {
        "Pupil One_100_assignsubmission_file/Cheery Chipmunk.json": work_of("1"),
        "Pupil Two_101_assignsubmission_file/work.json.txt": work_of("2").decode().encode("utf-16"),
        "Pupil Three_102_assignsubmission_file/mine.zip": zipped({"work.json": work_of("3")}),
        "Pupil Four_103_assignsubmission_onlinetext/onlinetext.html": b"<p>%s</p>"
        % as_text(work_of("4")).replace(" ", "<BR>&nbsp;").encode(),
        "Pupil Five_104_assignsubmission_file/photo.png": b"\x89PNG\0\0",
        "Pupil Six_105_assignsubmission_file/deep.zip": zipped({"deeper.zip": zipped({"a.json": b"{}"})}),
    }
    refused = [one for one in take(("download.zip", zipped(files))) if "Refused" in one]
    assert ("Five" in refused[0], "too many other zips" in refused[1], len(refused)) == (True, True, 2)
    assert labels(school) == ["Pupil Four", "Pupil One", "Pupil Three", "Pupil Two"]


def test_texts_that_were_mailed_are_pasted_together_and_one_that_was_cut_says_so(school, take, work_of):
    ann, bo, cy = (as_text(work_of(name, name)) for name in ("Ann", "Bo", "Cy"))
    quoted = textwrap.indent(textwrap.fill(bo, 33, break_on_hyphens=False), "> ")
    said = take(("pasted text", f"Dear Miss, {ann} From Ann\r\n{cy[:150]}\n{quoted}".encode()))
    assert (labels(school), len(said)) == (["Ann", "Bo"], 3)
    assert sum("some of the text is missing" in one for one in said) == 1


def test_a_text_that_would_unpack_to_too_much_is_refused(take):
    assert "limit of 2 MB" in take(("pasted text", as_text(b" " * 50_000_000).encode()))[0]


def test_every_file_of_a_folder_is_accounted_for(school, work_of, write):
    write("in/Ann.json.txt", work_of("a"))
    write("in/late.zip", zipped({"Bo.json": work_of("b")}))
    folder = write("in/essay.docx", b"PK\0").parent
    write("in/.ipynb_checkpoints/Ann.json", b"")
    done = CliRunner().invoke(app, ["collect", str(folder)])
    assert (done.exit_code, "essay.docx: Refused" in done.stderr, "2 of 3" in done.stdout) == (2, True, True)
    with pytest.warns(UserWarning, match="Left out essay.docx"):
        assert ikyd.read_answers(folder).file.tolist() == ["Ann.json.txt", "late.zip/Bo.json"]


def test_a_very_long_log_goes_in_and_a_damaged_one_costs_only_itself(school):
    def lengthen_one_and_spoil_the_other(data):
        every, other = data["works"]
        every["moves"] += [["Back", {}], ["Next", {}]] * 6000
        other["moves"].append(["Win", {}])

    pupil = page(school).press("open:every", *WRONG, "next", "home", "open:cross-it-out", "next")
    done = collect(school, a=changed(handed_in(pupil), lengthen_one_and_spoil_the_other))
    assert "Left out: its work on “Cross it out” is damaged" in done.stderr
    assert marks(school) == [["Ada", 2, "wrong"]]
    assert school.roster.store.value("SELECT count(*) FROM moves") == 12_003


def test_a_page_never_makes_a_file_that_is_too_large_and_says_what_it_left_out(school, monkeypatch):
    pupil = page(school).press("open:every", *WRONG, "home", "open:game/who", "part:1.0", "ask")
    whole = handed_in(pupil)
    monkeypatch.setattr(handing_in, "MOST_MEGABYTES", (len(whole) - 300 + handing_in._ENVELOPE_BYTES) / 1e6)
    pupil.saved.clear()
    assert "1 game or lesson could not go in" in pupil.press("hand-in", "save-work").text
    assert [one["activity"] for one in json.loads(*pupil.saved.values())["works"]] == ["every"]


def test_a_game_on_a_built_in_deck_goes_in_though_the_teacher_has_one_of_that_name(school, write):
    content = handed_in(page(school).press("open:game/who", "part:1.0", "ask"))
    write("decks/monsters.csv", "name,big\na,yes\nb,no\n")
    assert collect(school, a=content).exit_code == 0
