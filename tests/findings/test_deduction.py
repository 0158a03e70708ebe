"""Whatever a student does in a lesson or puzzle of deduction, each sentence that they hear is true."""

from random import Random

import pandas as pd
import pytest

import ikyd
from ikyd import steps
from ikyd.teaching.answers.suspects import Marking
from ikyd.teaching.scenes.figures import Examples, HalfCards
from tests.deductions import MONSTERS, NO_GRID, ON_CARDS, WORLDS, on_worlds, practice
from tests.findings.deduction_checks import Situation, checks
from tests.presses import solving_presses

OURS = ("rule-out", "follows", "choose-question", "selection", "solve")


def odd_lessons():
    """Returns lessons with what the course lacks, such as a question that leaves a later step open."""
    asked = steps.ChooseQuestion(["bo = fish", "ann = dog and bo = cat", "ann != bo"])
    settled = [steps.Follows("ann != bo"), steps.Follows("bo != cat", suppose="ann = cat")]
    settled.append(steps.Follows("bo = cat", suppose="ann = cat"))
    idle = [steps.ChooseQuestion(["ann != bo", "bo != cy"]), steps.RuleOut("ann = dog")]
    supposing = steps.Follows("bo = dog", suppose="bo != fish")
    told = steps.Tell("Look.", told=["ann != cat"])
    open_ended = steps.ChooseQuestion(["ann = dog", "ann != bo"])
    one_short = [steps.ChooseQuestion(["horns", "eyes = 3"]), steps.Solve(["eyes = 2", "spots", "fangs"])]
    lone = ikyd.suspects(ikyd.combinations({"sky": ["blue"], "path": ["wet", "dry", "icy"]}))
    table = pd.DataFrame({"name": [*"abc"], "legs": [2, 4, None], "tail": [True, False, True]})
    return [
        on_worlds(*settled, asked, steps.Solve(["ann = dog"])),
        on_worlds(steps.Solve(["ann != cat", "bo != cat", "ann != fish"]), *idle, worlds=NO_GRID),
        on_worlds(told, steps.ChooseQuestion(["bo != cat", "bo = fish"]), supposing),
        on_worlds(open_ended, steps.Solve(["ann = dog iff bo = fish", "cy != dog"]), worlds=NO_GRID),
        on_worlds(open_ended, steps.Solve(["ann = dog iff bo = fish"]), worlds=NO_GRID),
        ikyd.lesson(ikyd.Lesson(lone, "path = wet", steps=[steps.Solve(["path = wet"])])),
        ikyd.lesson(
            ikyd.Lesson(ikyd.suspects(ikyd.load_deck(table)), "a", steps=[steps.Follows("legs > 1")])
        ),
        ikyd.lesson(ikyd.Lesson(MONSTERS, "Tiki", steps=one_short)),
    ]


def listen(screen, answer):
    """Checks all that the screen says just now. `answer` is what was last given, or None for a reveal."""
    view, state = screen._view, screen.running.state
    step = screen.lesson.step(state)
    if view.summary:
        ends = [
            one.scene
            for begun, one in zip(screen.lesson.steps, state.visits, strict=False)
            if begun.begins_puzzle
        ]
        ends = [scene for scene in (*ends, state.here.scene) if scene.clue_count]
        for scene, solved in zip(ends, view.summary.puzzles, strict=True):
            checks.hear(Situation(None, scene, scene.remaining), solved.text)
    if not step or step.kind not in OURS:
        return
    now = Situation(step, state.here.scene, view.known, answer)
    checks.hear(now, view.panel.remark, *view.panel.supposition)
    # A logic grid's own hints have their checks in grids/.
    if view.asking and isinstance(screen._draft, Marking):
        now.own, now.hint = screen._draft.own, screen._draft.hint
        checks.hear(now, *screen._draft.reply)
    if outcome := view.outcome:
        checks.hear(now, outcome.headline, *outcome.lines)
        if isinstance(outcome.figure, Examples):
            for now.card, line in outcome.figure.shown:
                checks.hear(now, line)
        if isinstance(outcome.figure, HalfCards):
            for side in outcome.figure.sides:
                now.side = side.word
                checks.hear(now, side.why)


def marking_presses(screen, chance):
    """Yields taps that follow hints, stray from them, or go straight to an answer that may be wrong."""
    draft, left = screen._draft, screen._view.known
    way = chance.choice(["follows", "follows", "strays", "answers", "flips all"])
    if way == "follows":
        for _hint in range(chance.choice([3, 40]) if left.counts[0] < 1000 else 6):
            yield "hint"
            hint = draft.hint
            if not hint.box:
                return
            yield f"mark:{hint.box}"
            if draft.hint.box:
                yield f"mark:{hint.box}"
        return
    for key in [*draft.own]:
        while key in draft.own:
            yield f"mark:{key}"
    if way == "answers":
        yield from solving_presses(left, chance.choice([*chance.choice([left, left.after(0)])]))
        return
    boxes = [*left.boxes]
    for key in boxes if way == "flips all" else chance.choices(boxes, k=10):
        yield from [f"mark:{key}"] * (1 if way == "flips all" else chance.choice([1, 2]))
        if chance.random() < 0.5:
            yield "hint"


def answering_presses(screen, step, chance):
    if step.kind == "solve" and not isinstance(screen._draft, Marking):
        left = screen._view.known
        yield from (f"clear:{key}" for key in screen._draft.sheet.stored().own)
        yield from solving_presses(left, chance.choice([*chance.choice([left, left.after(0)])]))
    elif step.kind == "solve":
        for _way in range(2):
            yield from marking_presses(screen, chance)
    elif step.kind == "explain":
        yield "type:Because."
    else:
        draft = screen._draft
        offered = sorted(draft.pickable)
        wanted = set(chance.sample(offered, chance.randrange(min(4, len(offered) + 1))))
        if step.kind in ("rule-out", "selection"):
            key = step.key(screen.running.state.here.scene)
            wanted = chance.choice([wanted, {*key}, {*key[1:]}, {*key, *wanted}, {*offered}]) ^ draft.picks
        yield from (f"{draft.pick_action}:{value}" for value in sorted(wanted))
        if step.kind == "rule-out" and not draft.picks and chance.random() < 0.7:
            yield "none"
            return
    yield "check"


def play(window, chance):
    """Plays to the end at random, going back, skipping and revealing now and then."""
    screen = window._presenter.screen

    def press(request):
        do, _colon, value = request.partition(":")
        screen.act(do, value)
        answer = screen.running.state.answers.get(screen._view.at)
        last_move = screen.running.activity.log[-1:]
        if last_move and getattr(last_move[0], "choices", ()) is None:
            answer = None
        if do != "back" or not screen._view.outcome:  # The log's end says nothing of an earlier outcome.
            listen(screen, answer)

    while not screen._view.summary:
        screen.display.whole_class = chance.random() < 0.25
        if chance.random() < 0.12:
            press("back")
        elif not screen._view.asking:
            press("next")
        elif screen.display.whole_class:
            press("check")
        else:
            for request in answering_presses(screen, screen.lesson.step(screen.running.state), chance):
                press(request)
    screen.display.whole_class = False
    screen.act("again", "")
    screen.act("confirm", "")


def test_every_sentence_of_every_lesson_and_puzzle_is_true():
    chance = Random(27)
    # What is said on a grid is checked in grids/.
    for name in ON_CARDS:
        window = ikyd.lesson(name)
        for _time in range(4):
            play(window, chance)
    for start in ("W1", "W2", "W3", "K1", "K2", "K3"):
        window = practice(f"{start}BCD")
        for _time in range(3):
            play(window, chance)
    for window in odd_lessons():
        for _time in range(12):
            play(window, chance)
    # Chance seldom makes marks that are wrong only together, on clues that leave several worlds.
    asked = steps.ChooseQuestion(["ann = dog", "ann != bo"])
    screen = on_worlds(asked, steps.Solve(["ann = dog iff bo = fish"]), worlds=NO_GRID)._presenter.screen
    for request in ("pick:ann != bo", "check", "next", "hint", "mark:0.1", "mark:0.1", "mark:1.2", "hint"):
        screen.act(*request.partition(":")[::2])
        listen(screen, ("ann != bo",))
    clashing = WORLDS.told("ann = cat").told("cy = dog").told("bo = cat")
    scene = odd_lessons()[0]._presenter.screen.lesson.puzzle
    checks.hear(Situation(None, scene, clashing), clashing.panel().remark)
    assert checks.unheard == []


@pytest.mark.slow
@pytest.mark.parametrize("kind", "WK")
def test_every_sentence_of_more_puzzles_at_each_level_is_true(kind):
    chance = Random(kind)
    for level in "123":
        for letters in ("FGH", "JKM", "NPQ"):
            play(practice(f"{kind}{level}{letters}"), chance)
