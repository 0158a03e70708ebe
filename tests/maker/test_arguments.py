"""A teacher enters arguments and makes them a lesson, and nothing that they wrote is lost."""

import tomllib

import pytest

import ikyd
from ikyd.common.settings import DATA
from tests.presses import send, stage, upload

CONVERSE = "p → q\nq\n∴ p"
RAIN = "If it rains, the street is wet.\nThe street is not wet.\n∴ It does not rain."
UNICORNS = "All unicorns are horses.\n∴ Some horses are unicorns."
BY_HAND = r"""format = 1
title = "By hand"

[argument]
premises = ["p ∨ q"]
conclusion = { rule = "q", text = "So Bo did it." }
key = { p = "Al did it", q = "Bo did it", r = "Cy did it" }

[[steps]]
kind = "rule-out"
clue = "¬p"
say = "Go row by row."

[[steps]]
kind = "valid"
prompt = 'Is $p \lor q, \neg p \models q$?'

[[steps]]
kind = "symbolize"
text = "Cy did not do it."
answer = "¬r"
"""


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv(DATA, str(tmp_path))


def entered(text, *more):
    maker = ikyd.make()
    send(maker, "enter-argument", f"argument-text:{text}", *more)
    return maker


def said(page, where):
    return " ".join(" ".join(one.text for one in page.select(where)).split())


def box(page):
    return page.select("[data-input=argument-text]")[0].text.strip()


def file_of(folder, name="a-lesson-in-logic"):
    return tomllib.loads((folder / f"lessons/{name}.toml").read_text(encoding="utf-8"))


def kinds(folder, name="a-lesson-in-logic"):
    return [step["kind"] for step in file_of(folder, name)["steps"]]


def by_hand(folder):
    (folder / "lessons").mkdir()
    (folder / "lessons/by-hand.toml").write_text(BY_HAND, encoding="utf-8")
    maker = ikyd.make()
    send(maker, "open:lesson:by-hand")
    return maker


def test_the_verdict_follows_the_typing_and_the_letters_keep_their_english():
    maker = entered("p → q\nq ∧", "letter:p:It rains: hard")
    assert said(send(maker), ".entering-lines li:has(p)") == "∴q ∧ Something is missing after “∧”."
    send(maker, "argument-text:q")
    page = send(maker, f"argument-text:{CONVERSE}")
    assert said(page, ".truth-verdict h3") == "The argument is invalid."
    assert said(page, ".truth-refutes th") == "3"
    assert [one["value"] for one in page.select("[data-input=letter]")] == ["It rains: hard", ""]
    assert not page.select("[data-do=import]")


def test_existential_import_is_offered_for_terms_and_never_reaches_letters(tmp_path):
    maker = entered(UNICORNS)
    assert said(send(maker), ".entering-one b") == "1. Invalid"
    page = send(maker, "import")
    assert (said(page, ".entering-one b"), bool(page.select(".terms-image"))) == ("1. Valid", True)
    send(maker, f"argument-text:{CONVERSE}", "make-lesson")
    assert "existential_import" not in file_of(tmp_path)["steps"][0]["argument"]


@pytest.mark.parametrize(
    ("text", "working", "question", "steps"),
    [
        (RAIN, "premises", "valid", ["new-secret", "rule-out", "rule-out", "valid"]),
        (CONVERSE, "table", "counterexample", ["new-secret", "fill-table", "counterexample"]),
        (CONVERSE, "", "valid", ["valid"]),
        (CONVERSE, "", "", ["new-secret"]),
        (UNICORNS, "premises", "", ["new-secret", "shade"]),
        (UNICORNS, "shade", "counterexample", ["shade", "counterexample"]),
    ],
)
def test_one_press_makes_a_lesson_that_reopens_as_it_was_entered(tmp_path, text, working, question, steps):
    maker = entered(text, f"working:{working}", f"question:{question}")
    assert "is now on the home page" in said(send(maker, "make-lesson"), ".notices")
    assert kinds(tmp_path) == steps
    page = send(maker, "stage:start", "open:lesson:a-lesson-in-logic")
    assert (box(page), [one["value"] for one in page.select("option[selected]")]) == (
        text,
        [working, question],
    )


def test_it_is_previewed_and_printed():
    maker = entered(CONVERSE, "working:", "make-lesson")
    assert "The argument is invalid" in send(maker, "preview", "pick:invalid", "check").text
    send(maker, "home")
    assert maker._presenter.screen.act("print-lesson", "key").content[:4] == b"%PDF"


def test_arguments_are_moved_and_removed_with_the_teachers_words(tmp_path):
    maker = entered(
        CONVERSE, "working:", "add-argument", f"argument-text:{UNICORNS}", "add-argument", "versions"
    )
    send(maker, "make-lesson", "prompt:1:Any unicorns?", "insert:explain", "save")
    assert file_of(tmp_path)["versions"]
    send(maker, "stage:arguments", "open-argument:1", "move-argument:earlier", "make-lesson")
    assert kinds(tmp_path) == ["valid", "explain", "valid"]
    assert file_of(tmp_path)["steps"][0]["prompt"] == "Any unicorns?"
    assert "Its 2 steps go with it" in send(maker, "stage:arguments", "remove-argument").text
    send(maker, "confirm", "make-lesson")
    assert [step["argument"]["conclusion"] for step in file_of(tmp_path)["steps"]] == ["p"]


def test_words_follow_their_premise_and_are_not_lost_unasked(tmp_path):
    maker = entered(CONVERSE, "make-lesson", "prompt:2:Now q!", "note:3:say:Vote.", "save", "stage:start")
    send(maker, "open:lesson:a-lesson-in-logic", "argument-text:r\np → q\nq\n∴ p", "make-lesson")
    steps = file_of(tmp_path)["steps"]
    assert [(one["clue"], one.get("prompt")) for one in steps[1:4]] == [
        ("r", None),
        ("p → q", None),
        ("q", "Now q!"),
    ]
    page = send(maker, "stage:arguments", "working:", "question:counterexample", "make-lesson")
    assert "will be lost: “Now q!”" in said(page, ".dialog")
    send(maker, "confirm")
    assert [(one["kind"], one["say"]) for one in file_of(tmp_path)["steps"]] == [("counterexample", "Vote.")]


@pytest.mark.parametrize("way", ["enter-argument", "stage:arguments"])
def test_a_new_argument_never_overwrites_the_last_lesson(tmp_path, way):
    maker = entered(CONVERSE, "make-lesson")
    first = file_of(tmp_path)
    send(maker, way, f"argument-text:{RAIN}", "make-lesson")
    assert file_of(tmp_path) == first
    assert file_of(tmp_path, "a-lesson-in-logic-2")["steps"][1]["text"] == RAIN.splitlines()[0]


@pytest.mark.parametrize(
    ("answers", "verdict"),
    [(["pair:0:opposites"] * 2, "valid"), (["pair:0:opposites", "all-different"], "invalid")],
)
def test_what_a_teacher_says_of_two_statements_is_kept_with_the_lesson(answers, verdict):
    text = "If the light is on, Dad is awake.\nDad is asleep.\n∴ The light is off."
    maker = entered(text)
    assert said(send(maker, "open-argument:0"), ".entering-verdict .prompt") == "The verdict is in doubt."
    send(maker, *answers, "make-lesson")
    again = ikyd.make()
    page = send(again, "stage:start", "open:lesson:a-lesson-in-logic", "stage:arguments")
    assert (box(page), said(page, ".entering-verdict .prompt")) == (text, f"The argument is {verdict}.")
    assert "in doubt" in said(send(again, "forget-pairs"), ".entering-verdict .prompt")


@pytest.mark.parametrize(("chosen", "kind"), [([], "fill-table"), (["working:premises"], "rule-out")])
def test_versions_differ_unless_the_teacher_chose_premise_by_premise(tmp_path, chosen, kind):
    entered(CONVERSE, *chosen, "versions", "make-lesson")
    assert kinds(tmp_path)[1] == kind


def test_a_fault_or_a_doubt_holds_the_lesson_back(tmp_path):
    maker = entered("p ∧\nq", "add-argument", f"argument-text:{CONVERSE}")
    page = send(maker, "make-lesson")
    assert ("Argument 1: Premise 1: Something is missing" in said(page, ".notices"), box(page)) == (
        True,
        "p ∧\nq",
    )
    page = send(maker, "argument-text:If it rains, we hide. It is raining. So we hide.", "make-lesson")
    assert "say the same thing?" in said(page, ".dialog")
    assert not list(tmp_path.glob("lessons/*"))


def test_a_half_typed_formula_outlasts_a_reload_and_a_second_tab():
    first = entered("p → (q ∧", "letter:p:It rains")
    second = ikyd.make()
    assert (box(send(second)), send(second).select("[data-input=letter]")[0]["value"]) == (
        "p → (q ∧",
        "It rains",
    )
    send(first, "argument-text:p → (q ∧ r")
    assert "Both versions are kept" in send(second, "argument-text:p → (q ∧ s").text
    third = ikyd.make()
    drafts = [one["data-value"] for one in send(third, "stage:start").select("[data-do=resume]")]
    assert {box(send(third, "stage:start", f"resume:{one}")) for one in drafts} == {
        "p → (q ∧ r",
        "p → (q ∧ s",
    }


def test_steps_keep_their_places_while_an_argument_has_unsaved_changes():
    maker = entered(CONVERSE, "make-lesson", "stage:arguments", "argument-text:p →", "stage:lesson")
    assert "First save or undo" in said(send(maker, "drop:1"), ".notices")
    assert box(send(maker, "stage:arguments", "undo-arguments", "confirm")) == CONVERSE
    assert box(send(maker, "stage:lesson", "drop:1", "stage:arguments")) == "q\n∴ p"


def test_an_argument_that_is_pasted_as_a_table_opens_as_an_argument():
    page = send(upload(ikyd.make(), "my cards.txt", RAIN.encode()))
    assert (stage(page), said(page, ".entering-one b")) == ("arguments", "1. Valid")


def test_a_lesson_that_was_written_by_hand_is_listed_reworded_and_previewed(tmp_path):
    maker = by_hand(tmp_path)
    asked = [" ".join(one.text.split()) for one in send(maker).select(".planned-asks")]
    assert "Premise 2: ¬p" in asked[0]
    assert asked[1].endswith("Answer: Valid")
    assert "Cy is innocent." in said(
        send(maker, "note:2:text:Cy is innocent.", "note:2:why:So!"), ".planned-asks"
    )
    assert send(maker, "drop:0", "preview").select(".prompt .tex svg")
    send(maker, "home", "save")
    assert file_of(tmp_path, "by-hand")["steps"][1]["why"] == "So!"
    assert said(send(maker, "stage:start"), "[data-key=lessons] .help") == "2 steps, on 1 argument"


def test_its_argument_is_edited_in_place_and_can_be_moved(tmp_path):
    maker = by_hand(tmp_path)
    text = box(send(maker, "stage:arguments"))
    assert text == "p ∨ q\n¬p\n∴ q (“So Bo did it.”)"
    assert "written for 2 premises" in said(
        send(maker, f"argument-text:r\n{text}", "make-lesson"), ".notices"
    )
    send(maker, f"argument-text:{text.replace('¬p', '~p')}", "make-lesson")
    wanted = tomllib.loads(BY_HAND.replace('"¬p"', '"~p"'))
    assert file_of(tmp_path, "by-hand") == wanted
    send(maker, "stage:arguments", "add-argument", f"argument-text:{UNICORNS}", "working:")
    send(maker, "move-argument:earlier", "make-lesson")
    opening = {"kind": "new-secret", "argument": wanted["argument"]}
    assert file_of(tmp_path, "by-hand")["steps"][1:] == [opening, *wanted["steps"]]


def test_a_problem_sets_draws_follow_their_problems(tmp_path):
    first, *drawn = (ikyd.argument(["p → q", "q"], conclusion) for conclusion in ("q", "p", "¬p"))
    ikyd.problem_set([first, drawn], title="Week 2").save(tmp_path / "lessons/week-2.toml")
    maker = ikyd.make()
    send(maker, "open:lesson:week-2", "open-argument:1", "working:table", "open-argument:2", "working:table")
    send(maker, "make-lesson")
    assert file_of(tmp_path, "week-2")["draws"] == [{"steps": [2, 5]}]
    send(maker, "drop:0", "save")
    assert file_of(tmp_path, "week-2")["draws"] == [{"steps": [1, 4]}]
    assert "Step 1 of 3" in str(send(maker, "preview"))
    assert "everyone gets them all" in said(send(maker, "home", "versions"), ".dialog")
    send(maker, "confirm", "save")
    assert not {"versions", "draws"} & {*file_of(tmp_path, "week-2")}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "subject"),
    [
        ("truth-tables", "formulas"),
        ("does-it-follow", "arguments"),
        ("say-it-in-symbols", ""),
        ("all-some-and-none", "arguments"),
        ("i-know-that-you-dont-know", "who knows what"),
    ],
)
def test_a_copy_of_each_lesson_on_logic_loses_nothing(tmp_path, name, subject):
    maker = ikyd.make()
    page = send(maker, f"copy:lesson:{name}", "stage:lesson")
    (path,) = tmp_path.glob("lessons/*")
    before = file_of(tmp_path, path.stem)
    for row, step in zip(page.select(".planned"), before["steps"], strict=True):
        assert step["kind"] in ("tell", "new-secret", "explain") or "Answer: " in row.text
    saving = ["save"] if "sees" in before else ["stage:arguments", "make-lesson"]
    assert "is now on the home page" in said(send(maker, *saving), ".notices")
    assert file_of(tmp_path, path.stem) == before
    assert said(send(maker, "stage:start"), "[data-key=lessons] .help").endswith(subject)
