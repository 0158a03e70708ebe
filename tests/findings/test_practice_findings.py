"""A practice level follows one rule however the student comes and goes, and the screen tells it truly."""

import random
from dataclasses import dataclass, field
from itertools import count

import pytest

import ikyd
from ikyd.classroom.homework.notebooks import work as notebook_work
from ikyd.common.chance import Dice
from ikyd.screens import practice
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.loading import PRACTICE
from ikyd.teaching.puzzles.practice import fresh_code
from tests.classes import Device, School
from tests.classroom.scorm.test_tracking import Course
from tests.findings.checks import Checks
from tests.page_browser import Browser
from tests.presses import act_presses, key_presses, solving_presses, wrong_answer
from tests.release.stored import lay_out

TOPS = {"": 5, "W": 3, "G": 5, "K": 3}
checks = Checks()


@dataclass
class Child:
    """This is what a child did, and the levels that the manual says they have."""

    levels: dict = field(default_factory=lambda: dict.fromkeys(TOPS, 1))
    answered: set = field(default_factory=set)
    # For each kind: the latest code that was answered, how, and the level before it.
    latest: dict = field(default_factory=dict)
    # The kind of puzzle that is on the screen.
    kind: str = ""

    def note(self, code, how):
        if code in self.answered or code[0] == "9":
            return
        self.answered.add(code)
        kind, hardness = code[:-4], int(code[-4])
        own = self.levels[kind]
        self.latest[kind] = code, how, own
        if how == "right" and hardness >= own:
            self.levels[kind] = min(hardness + 1, TOPS[kind])
        if how == "wrong" and own == hardness > 1:
            self.levels[kind] = own - 1


@checks.of("practice-level-up")
def went_up(child, code, n):
    latest, how, before = child.latest[child.kind]
    return (latest, how) == (code, "right") and before < n == child.levels[child.kind]


@checks.of("practice-level-down")
def went_down(child, code, n):
    latest, how, before = child.latest[child.kind]
    return (latest, how) == (code, "wrong") and before > n == child.levels[child.kind]


checks.of("practice-level-top")(lambda child, n: n == child.levels[child.kind] == TOPS[child.kind])
checks.of("practice-level")(lambda child, n: n == child.levels[child.kind] < TOPS[child.kind])


def answer(device, how):
    """Answers the open puzzle, "right", "wrong" or "partly", and stays at its outcome."""
    (one,) = walk(device.presenter.screen.innermost.lesson)
    right = key_presses(one)[:-1]
    if how == "right":
        device.press(*right)
    elif one.step.kind == "solve" and how == "partly":
        device.press("hint", *right)
    elif one.step.kind == "solve":
        left = one.after.remaining
        device.press(*solving_presses(left, wrong_answer(one)), "check")
    else:
        # A wrong announcement needs a rule that fits the clues, as the rivals that still stand do.
        scene = one.step.opened(one.before)
        rivals = [*scene.remaining] if how == "partly" else scene.remaining.space.rules
        rival = next(
            (rule.text for rule in rivals if rule != scene.secret and act_presses(one, f"add:{rule.text}")),
            None,
        )
        if rival is None:
            return answer(device, "right")
        device.press(*act_presses(one, f"add:{rival}"))
        if how == "wrong":
            device.press("check", "confirm")
        else:
            secret = scene.secret.text
            for act in (f"announce:{rival}", f"add:{secret}", f"announce:{secret}"):
                device.press(*act_presses(one, act))
    assert device.presenter.screen.innermost.running.state.here.outcome.mark == how
    return how


def to_the_menu(device):
    if device.presenter.screen.innermost.template == "lesson":
        device.press("home")
    if device.presenter.screen.innermost.template == "home":
        device.press("open:tool/practice")
        return to_the_menu(device)
    return device


def play(device, code, how):
    answer(to_the_menu(device).press(f"type:{code}", "coded"), how)
    return device


def level(device):
    return int(to_the_menu(device).look().select_one("[data-do=level][aria-pressed=true]")["data-value"])


def classmates_code(device):
    device.press("set:characters", "part:0.0", "get-code")
    code = device.look().select_one(".code").text
    device.press("set")
    return code


def hear_each_kind(device, child, chance):
    """Looks at the kind on offer, and then at the others."""
    screen = to_the_menu(device).presenter.screen.innermost
    for kind in [screen.names()["kind"], *chance.sample([*TOPS], len(TOPS))]:
        child.kind = kind
        names = device.press(f"kind:{kind}").presenter.screen.innermost.names()
        assert names["level"] == child.levels[kind], child
        assert names["news"] in device.frame["html"]
        checks.hear(child, names["news"])


def play_at_random(open_for, chance, puzzles):
    """Two children take turns at one device. `open_for` opens it afresh for one of them."""
    children = [Child(), Child()]
    who = 0
    device = open_for(who)
    for _puzzle in range(puzzles):
        child = children[who]
        kind = chance.choice(["", "", "W", "K", "G"])
        hardness = min(
            chance.choice([child.levels[kind], chance.randint(1, 5)]), 2 if kind == "G" else TOPS[kind]
        )
        way = chance.choice(["fresh", "code", "code", "classmate"])
        to_the_menu(device)
        if way == "fresh":
            device.press(f"kind:{kind}", f"level:{hardness}", "fresh")
        else:
            typed = (
                classmates_code(device) if way == "classmate" else f"{kind}{hardness}BC{chance.choice('DF')}"
            )
            device.press(f"type:{typed}", "coded")
        screen = device.presenter.screen.innermost
        if not screen.running.state.here.outcome and chance.random() < 0.9:
            how = answer(device, chance.choice(["right", "right", "wrong", "wrong", "partly"]))
            child.note(screen.lesson.name.removeprefix(PRACTICE), how)
            if chance.random() < 0.5:
                device.press("next")
        leaving = chance.choice(["header", "home page", "reload", "next child"])
        if leaving == "home page":
            device.press("home", "home")
        if leaving == "next child":
            who = 1 - who
        if leaving in ("reload", "next child"):
            device = open_for(who)
        hear_each_kind(device, children[who], chance)


@pytest.fixture
def open_for(school, monkeypatch):
    """Opens a served page for one of two children. Their fresh codes are seeded."""
    draws = count()
    monkeypatch.setattr(practice, "fresh_code", lambda start: fresh_code(start, Dice(next(draws))))
    students = [school.join().student for _child in range(2)]
    return lambda who: school.device(students[who])


def test_in_a_random_session_each_childs_levels_follow_the_manuals_rule(open_for):
    play_at_random(open_for, random.Random(4), puzzles=10)


@pytest.mark.slow
def test_in_a_long_random_session_every_sentence_on_the_level_is_said_and_true(open_for):
    play_at_random(open_for, random.Random(2), puzzles=70)
    assert checks.unheard == []


def test_the_level_stays_through_a_classmates_code_a_reload_another_kind_and_an_easier_code(school):
    pupil = play(school.join(), "3KXM", "right").press("home")
    assert "You solved puzzle 3KXM on your first try, so your level went up to 4." in pupil.text
    play(pupil, classmates_code(pupil), "wrong").press("next")
    pupil = school.device(pupil.student)
    assert level(pupil) == 4
    assert (level(pupil.press("kind:G")), level(pupil.press("kind:"))) == (1, 4)
    assert level(play(pupil, "1KXM", "right")) == 4
    assert level(play(pupil, "5KXM", "wrong")) == 4
    assert level(play(pupil, "2KXM", "wrong")) == 4
    assert (
        "Puzzle 4KXM was tricky, so your level went down to 3."
        in play(pupil, "4KXM", "wrong").press("home").text
    )


@pytest.mark.slow
def test_a_finished_lesson_sets_only_the_first_level(school):
    def finish_a_lesson(device):
        device.press("open:cross-it-out")
        for walked in walk(school.library.lesson("cross-it-out")):
            device.press(*key_presses(walked))
        return device.press("home")

    assert level(finish_a_lesson(school.join())) == 2
    assert level(finish_a_lesson(play(school.join(), "2KXM", "wrong").press("home", "home"))) == 1


def test_a_published_page_keeps_each_childs_level(school, tmp_path):
    browser = Browser(tmp_path / "browser", school.library)
    play(browser.open("tool/practice").press("my-name", "own-name:Hal", "keep-name"), "3KXM", "right")
    play(browser.open("tool/practice"), "1KXM", "right")
    assert level(browser.open("tool/practice")) == 4
    assert level(browser.visit("tool/practice").press("not-me", "own-name:Ivy", "keep-name")) == 1


@pytest.mark.slow
def test_a_course_keeps_the_levels_from_one_launch_to_the_next(school):
    course = Course(school.library, "tool/practice").launch()
    for code, how, after in [
        ("4KXM", "right", 5),
        ("5KXM", "wrong", 4),
        ("K1BCD", "right", 2),
        ("1KXM", "right", 4),
    ]:
        play(course.pupil, code, how)
        assert level(course.press().launch().pupil) == after
    assert level(course.pupil.press("kind:K")) == 2


def test_the_second_releases_puzzles_count_toward_the_levels(tmp_path):
    """This student solved 3KXM and K1BCD."""
    school = School(lay_out("data", tmp_path / "data"))
    device = to_the_menu(school.device(school.roster.students(1)[0]).press("home", "home"))
    assert [level(device.press(f"kind:{kind}")) for kind in TOPS] == [4, 1, 1, 2]


def test_a_notebook_keeps_the_level_for_its_next_kernel(tmp_path, monkeypatch):
    def new_kernel():
        monkeypatch.setattr(notebook_work, "_OPEN", {})
        return Device(ikyd.home()._presenter.screen)

    (tmp_path / "mine.ipynb").touch()
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "mine.ipynb"))
    play(play(new_kernel(), "3KXM", "right"), "1KXM", "right")
    assert level(new_kernel().press("my-work")) == 4
