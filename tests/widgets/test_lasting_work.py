"""Work in JupyterLab outlasts its cell and its kernel, and can be handed in."""

import json
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import IPython
import pytest

import ikyd
from ikyd import steps
from ikyd.classroom.homework import notebook_work
from ikyd.files.paths import BUILT_IN
from tests.presses import send
from tests.samples import FOUR_RULES

ANSWERS = ("cross:color = blue", "check", "next", "type:Blue fell… ünd so", "check")


@pytest.fixture
def in_notebook(tmp_path, monkeypatch):
    """As if a new kernel had started for a notebook of this name."""

    def restart(name="mine.ipynb"):
        (tmp_path / name).touch()
        monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / name))
        monkeypatch.setattr(notebook_work, "_OPEN", {})

    restart()
    return restart


@pytest.fixture
def made(deck):
    def made(prompt="Why?", card="pink cat 3", least=3):
        def high(card):  # A new function each time, as when its cell is run again.
            return card.number >= least

        asked = [steps.CrossOut(card), steps.Explain(prompt), steps.StateRule()]
        return ikyd.Lesson(ikyd.hypotheses(deck, [*FOUR_RULES, high]), high, title="Mine", steps=asked)

    return made


def test_place_answers_and_typing_outlast_a_restart_and_a_change_of_wording(in_notebook, made):
    send(first := ikyd.lesson(made()), *ANSWERS, "next", "way:type", "type:num")
    in_notebook()
    again = ikyd.lesson(made("Why, then?"))
    assert (again.step, send(again).select_one("[data-input=type]")["value"]) == (2, "num")
    assert again.answers.equals(first.answers)
    assert again.answers.first_answer.tolist() == ["Blue", "Blue fell… ünd so"]


@pytest.mark.parametrize("change", [{"card": "pink cat 5"}, {"least": 2}])
def test_other_clues_or_rules_start_afresh_and_lose_nothing(in_notebook, made, change):
    send(ikyd.lesson(made()), *ANSWERS)
    assert [len(ikyd.lesson(one).answers) for one in (made(**change), made())] == [0, 2]


def test_each_notebook_has_its_own_work_which_follows_a_renaming(in_notebook, made, tmp_path):
    send(ikyd.lesson(made()), *ANSWERS)
    in_notebook("other.ipynb")
    assert ikyd.lesson(made()).answers.empty
    (tmp_path / "mine.ipynb").unlink()
    in_notebook("renamed.ipynb")
    assert len(ikyd.lesson(made()).answers) == 2


class Lab:
    """Notebooks whose cells have ids, as JupyterLab makes, saves and renames them."""

    def __init__(self, folder, monkeypatch):
        self.folder, self._monkeypatch = folder, monkeypatch
        self.shell = SimpleNamespace(user_ns={}, parent_header={})
        monkeypatch.setattr(IPython, "get_ipython", lambda: self.shell)

    def save(self, name, *cells):
        (self.folder / name).write_text(json.dumps({"cells": [{"id": cell} for cell in cells]}))

    def rename(self, old, new):
        (self.folder / old).rename(self.folder / new)

    def start_kernel(self, name):
        self._monkeypatch.setenv("JPY_SESSION_NAME", str(self.folder / name))
        self._monkeypatch.setattr(notebook_work, "_OPEN", {})

    def run(self, cell):
        self.shell.parent_header = {"metadata": {"cellId": cell}}
        return ikyd.lesson("cross-it-out")

    def step_in(self, name, cell):
        self.start_kernel(name)
        return self.run(cell).step


@pytest.fixture
def lab(tmp_path, monkeypatch):
    return Lab(tmp_path, monkeypatch)


@pytest.mark.parametrize("saved", [["old"], []], ids=["saved", "not saved yet"])
@pytest.mark.parametrize("newcomer", ["Untitled.ipynb", "other.ipynb"])
def test_a_new_notebook_never_gets_the_work_of_a_renamed_one(lab, saved, newcomer):
    lab.save("Untitled.ipynb", *saved)
    lab.start_kernel("Untitled.ipynb")
    send(lab.run("old"), "next")
    lab.rename("Untitled.ipynb", "week 1.ipynb")
    lab.save(newcomer)
    assert lab.step_in(newcomer, "new") == 0
    assert (lab.step_in("week 1.ipynb", "old"), lab.step_in(newcomer, "new")) == (1, 0)


def test_a_kernel_that_was_never_told_of_the_renaming_keeps_to_its_own_notebook(lab):
    lab.save("week 1.ipynb", "old")
    lab.save("Untitled.ipynb", "new")
    lab.start_kernel("Untitled.ipynb")
    send(lab.run("old"), "next")
    assert lab.run("a cell that is not saved").step == 1
    assert (lab.step_in("Untitled.ipynb", "new"), lab.step_in("week 1.ipynb", "old")) == (0, 1)


@pytest.mark.parametrize("first", ["lesson.ipynb", "ann.ipynb"])
def test_a_fresh_copy_under_the_old_name_starts_afresh(lab, first):
    lab.save("lesson.ipynb", "one")
    lab.start_kernel("lesson.ipynb")
    send(lab.run("one"), "next")
    lab.rename("lesson.ipynb", "ann.ipynb")
    lab.save("lesson.ipynb", "one")
    lab.save("ann-Copy1.ipynb", "one")
    lab.step_in(first, "one")
    names = ("ann-Copy1.ipynb", "lesson.ipynb", "ann.ipynb")
    assert [lab.step_in(name, "one") for name in names] == [0, 0, 1]


def test_no_two_notebooks_of_the_kit_share_a_cell():
    """Or one of them could be taken for another that has been renamed."""
    paths = (BUILT_IN / "notebooks").glob("*.ipynb")
    ids = [cell["id"] for path in paths for cell in json.loads(path.read_bytes())["cells"]]
    assert len(ids) == len(set(ids)) > 100


def test_work_stays_with_a_notebook_that_is_written_again_or_whose_folder_is_copied(lab, tmp_path_factory):
    lab.save("mine.ipynb", "one")
    lab.start_kernel("mine.ipynb")
    send(lab.run("one"), "next")
    lab.save("mine.ipynb", "two")
    assert lab.step_in("mine.ipynb", "two") == 1
    lab.folder = shutil.copytree(lab.folder, tmp_path_factory.mktemp("stick") / "copy")
    lab.rename("mine.ipynb", "at home.ipynb")
    assert lab.step_in("at home.ipynb", "two") == 1


def test_vs_code_keeps_work_too_and_where_nothing_can_the_widget_says_so(lab, monkeypatch):
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    for nowhere in ("Untitled-1.ipynb", str(lab.folder / "on another computer/mine.ipynb")):
        lab.shell.user_ns["__vsc_ipynb_file__"] = nowhere
        assert "will be lost" in lab.run("").warning
    assert [*lab.folder.iterdir()] == []
    lab.save("mine.ipynb", "one")
    lab.shell.user_ns["__vsc_ipynb_file__"] = str(lab.folder / "mine.ipynb")
    send(shown := lab.run("vscode-notebook-cell:/mine.ipynb#W0"), "next")
    monkeypatch.setattr(notebook_work, "_OPEN", {})
    assert (shown.warning, lab.run("vscode-notebook-cell:/mine.ipynb#W1").step) == ("", 1)


def test_a_projector_and_a_visitor_of_an_app_keep_nothing(in_notebook, made, monkeypatch):
    send(ikyd.lesson(made()), *ANSWERS)
    assert ikyd.lesson(made(), whole_class=True).step == 0
    monkeypatch.setenv("VOILA_KERNEL_ID", "1")
    assert ikyd.lesson(made()).step == 0


def test_a_game_with_a_bot_the_explorer_and_predictions_last_too(in_notebook, deck):
    asked = []

    def widgets():
        def bot(view):
            asked.append(view.seat)
            return view.legal_moves[0]

        seen = ikyd.hypotheses(deck, FOUR_RULES).yes("pink cat 3")
        return (
            ikyd.play("line", players=["person", bot]),
            ikyd.explore(seen),
            ikyd.stepper(seen, predict=True),
        )

    game, explorer, walk = widgets()
    send(game, "close", "trade")
    send(explorer, "card:blue cat 1", "no")
    send(walk, "forward", "expect:no")
    in_notebook()
    game, explorer, walk = widgets()
    send(game, "step")
    assert (game.turn, asked, explorer.step, walk.answers.answer.tolist()) == (2, [1], 2, ["no"])


def test_deleting_the_folder_starts_afresh(in_notebook, made, tmp_path):
    send(ikyd.lesson(made()), *ANSWERS)
    shutil.rmtree(tmp_path / "ikyd-work")
    send(shown := ikyd.lesson(made()), *ANSWERS[:2])
    assert len(shown.answers) == 1


def test_where_work_cannot_be_kept_it_says_so_and_plays(in_notebook, made, write):
    path = write("ikyd-work/work.sqlite", "not a store, but long enough to be taken for the start of one")
    with pytest.warns(UserWarning, match="This work will be lost when the kernel stops"):
        send(shown := ikyd.lesson(made()), *ANSWERS)
    assert (len(shown.answers), path.read_text()[:11]) == (2, "not a store")


@pytest.fixture
def handed_in(made, tmp_path):
    send(shown := ikyd.lesson(made()), *ANSWERS)
    shown.hand_in(path := tmp_path / "in" / "ada.json")
    return path, shown.answers


def test_handed_in_answers_are_read_back(made, handed_in):
    path, answers = handed_in
    path.with_name("bo.JSON").write_text(json.dumps(json.loads(path.read_text()), indent=2), "utf-16")
    path.with_name("._ada.json").write_bytes(b"\0\5")
    table = ikyd.read_answers(path.parent, made("Reworded"))
    assert table.file.tolist() == ["ada.json"] * 2 + ["bo.JSON"] * 2
    assert table[[*answers]][:2].equals(answers)


def test_a_built_in_lesson_is_found_by_its_name(tmp_path):
    send(shown := ikyd.lesson("cross-it-out"), "next", "next", "none")
    shown.hand_in(tmp_path / "cy.json")
    assert ikyd.read_answers([tmp_path / "cy.json"]).activity.tolist() == ["Cross it out"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("]]}]", "", "it is damaged, or is not the file"),
        ('"format": 1', '"format": 2', "Install a newer ikyd"),
        ('"Next"', '"Win"', "its moves can’t be played"),
        ("color = blue", "color = pnk", "its moves can’t be played"),
        ('"outline": "', '"outline": "0', "differ from those of your lesson"),
    ],
)
def test_a_bad_file_costs_only_its_own_rows(made, handed_in, old, new, cause):
    good, _answers = handed_in
    (bad := good.with_name("bo.json")).write_text(good.read_text().replace(old, new))
    with pytest.warns(UserWarning, match=f"Left out bo.json: .*{cause}"):
        assert set(ikyd.read_answers(good.parent, made()).file) == {"ada.json"}
    with pytest.raises(ikyd.IkydError, match=cause):
        ikyd.read_answers(bad, made())


def test_what_cannot_be_read_is_named(handed_in, tmp_path):
    (tmp_path / "empty").mkdir()
    for given, cause in [(handed_in[0], "not among your lessons"), (tmp_path / "empty", "no handed-in file")]:
        with pytest.raises(ikyd.IkydError, match=cause):
            ikyd.read_answers(given)


def test_the_keys_of_kept_work_never_change(in_notebook, write, tmp_path):
    """Nor does a handed-in file's outline. Either would strand what students have saved."""
    deck = ikyd.load_deck(write("pets.csv", "name,legs\nbee,6\nox,4\neel,0\n"))
    start = ikyd.hypotheses(deck, ["legs = 4", "legs > 0"])
    ikyd.lesson(ikyd.Lesson(start, "legs > 0", steps=[steps.CrossOut("bee"), steps.StateRule(["pick"])]))
    ikyd.stepper(start.yes("ox"), predict=True)
    for given in (start, deck, None):
        ikyd.explore(given)
    ikyd.play("line", seed=1)
    with closing(sqlite3.connect(tmp_path / notebook_work.STORE)) as store:
        assert [key for (key,) in store.execute("SELECT activity FROM works ORDER BY id")] == [
            "notebook/69ce0d340baa23ff",
            "tool/stepper/35a3849d81be",
            "tool/explorer/10b107c36f74",
            "tool/explorer/5182629a9ad3",
            "tool/explorer/any",
            "game/line/0eda9b5987a1",
        ]
