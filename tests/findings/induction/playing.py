"""A careless student plays a lesson here, and every sentence that they are shown is checked."""

from contextlib import suppress
from dataclasses import replace

from ikyd.common.errors import IkydError
from ikyd.teaching.lessons.viewing import lesson_view
from ikyd.teaching.scenes.blanks import filled
from ikyd.teaching.scenes.figures import Why
from ikyd.teaching.scenes.moves import Answer, Back, Do, GoTo, Next, StartAgain, Try
from ikyd.teaching.steps.step import Task
from tests.findings.induction.step_checks import checks
from tests.findings.induction.truth import Moment, Table

# The rules of each space, as a list that is made once. The space is kept, so that its id is never reused.
_RULES = {}


def table_of(seen):
    space = seen.space
    if id(space) not in _RULES:
        rules = list(space.rules)
        _RULES[id(space)] = space, rules, dict(zip(rules, space.prior().tolist(), strict=True))
    return Table(_RULES[id(space)][1], seen.clues)


def weights_of(seen):
    table_of(seen)
    return _RULES[id(seen.space)][2]


def hear_panel(moment, panel, *, with_notes=True):
    checks.hear(moment, *panel.remarks)
    for group in panel.groups:
        checks.hear(replace(moment, group=group), group.heading)
        for tile in group.tiles:
            cause = moment.shown.felled_by(tile.rule)
            assert tile.clue == cause
            beside = replace(moment, rule=tile.rule, clue=cause)
            checks.hear(beside, tile.reason)
            if tile.note and with_notes:
                checks.hear(beside, tile.note.tag)
                if tile.note.text:
                    checks.hear(replace(beside, clue=moment.now.clues[-1]), tile.note.text)


def hear_why(moment, why):
    clue = None
    if why.keeper is not None and not why.text.endswith(("secret rule says yes.", "secret rule says no.")):
        clue = moment.now.felled_by(why.rule) or moment.now.clues[-1]
        assert (why.cards, why.keeper) == (clue.cards, clue.fits)
    # A tally of votes is drawn beside the figure's card, so it must be about that card.
    assert why.votes is None or why.cards == (why.votes.card,)
    checks.hear(replace(moment, rule=why.rule, clue=clue, card=why.cards[0], figure=why), why.text)


class CarelessStudent:
    def __init__(self, lesson, chance, guesses=()):
        self.lesson = lesson
        self.chance = chance
        self.guesses = guesses
        self.state = lesson.start()
        # The answer that each step's outcome is about, and each step's first mark for each time through.
        self.given = {}
        self.marks = [{}]

    def play_through(self):
        for _turn in range(12 * len(self.lesson.steps)):
            self.hear()
            is_over = self.state.at == len(self.lesson.steps)
            if is_over and (len(self.marks) > 1 or self.chance.random() < 0.8):
                return
            with suppress(IkydError):
                for move in [StartAgain()] if is_over else self.moves():
                    self.play(move)

    def play(self, move):
        before, at = self.state, self.state.at
        self.state = self.lesson.apply(before, move)
        if isinstance(move, StartAgain):
            self.marks.append({})
        elif isinstance(move, Answer):
            takes_tests = self.lesson.steps[at].answer_type.takes_tests
            self.given[at] = (before.answers.get(at) or move.choices) if takes_tests else move.choices
            self.marks[-1].setdefault(at, self.state.here.outcome.mark)
        elif isinstance(move, GoTo):
            # A step that the teacher passes over is judged on its last answer, if it had one.
            for place, visit in enumerate(self.state.visits):
                if place > at or not before.visits[place].outcome:
                    is_shown = visit.outcome and visit.outcome.mark == "shown"
                    self.given[place] = None if is_shown else before.answers.get(place)

    def moves(self):
        chance, step = self.chance, self.lesson.step(self.state)
        luck = chance.random()
        if luck < 0.1:
            return [Back()]
        if luck < 0.13:
            return [GoTo(min(self.state.at + chance.randint(-2, 3), len(self.lesson.steps) - 1))]
        if self.state.here.outcome or not isinstance(step, Task):
            return [Next()]
        if luck < 0.25:
            return [Answer(None)]
        scene = self.state.here.scene
        if step.kind == "conjecture":
            rule = chance.choice(scene.remaining.space.rules).text
            acts = [Do("add", rule), Do("unsure", chance.choice(scene.deck.cards).name), Do("announce", rule)]
            return [*acts[: chance.randint(1, 3)], Answer(None)]
        if step.kind == "investigate":
            tests = [card.name for card in chance.choices(scene.deck.cards, k=chance.randrange(4))]
            if luck < 0.7:
                tests = [*step.key(scene), *tests[:1]] if luck < 0.5 else [*tests, *step.key(scene)]
            return [*map(Try, tests), Answer((*self.state.answers.get(self.state.at, ()), *tests))]
        return [Answer(step.key(scene) if luck < 0.45 else self.any_answer(step, scene))]

    def any_answer(self, step, scene):
        chance, question = self.chance, step.question(scene)
        if step.kind == "cross-out":
            share = chance.random()
            return tuple(rule.text for rule in scene.remaining if chance.random() < share)
        if step.kind == "state-rule":
            return (chance.choice([*self.guesses, *(rule.text for rule in scene.remaining.space.rules[:9])]),)
        if step.kind == "place":
            return (str(chance.choice(question.figure.board.regions)),)
        if step.kind == "choose-test":
            return (chance.choice(question.cards).name,)
        return (chance.choice([*question.options] or ["I think so."]),)

    @property
    def is_revealed(self):
        """Says whether an earlier step of this puzzle has shown its secret."""
        is_revealed = False
        for step, visit in zip(self.lesson.steps, self.state.visits[:-1], strict=False):
            if step.kind == "new-secret":
                is_revealed = False
            is_told = step.kind == "state-rule" and visit.outcome.mark in ("right", "shown")
            is_written = any("{{secret}}" in text for text in (step.own_prompt, step.talk))
            is_revealed = is_revealed or is_told or is_written or step.kind == "conjecture"
        return is_revealed

    def hear(self):
        lesson, state = self.lesson, self.state
        step, (scene, outcome) = lesson.step(state), state.here
        if step and step.kind == "conjecture":
            return  # Its sentences have checks of their own.
        view = lesson_view(lesson, state)
        moment = Moment(
            table_of(view.judged),
            table_of(scene.remaining),
            table_of(view.known),
            scene.secret,
            self.is_revealed,
            weights_of(scene.remaining),
            step,
            self.given.get(state.at) if outcome else state.answers.get(state.at),
            view,
            outcome and outcome.figure,
            marks=self.marks,
            lesson=lesson,
        )
        assert view.panel.left == len(moment.shown.left)
        hear_panel(moment, view.panel)
        if outcome:
            self.hear_outcome(moment, outcome)
            if step.kind == "investigate":
                draft = step.answer_type(view, None)
                draft.picks = {rule.text for rule in moment.before.left[state.at % 2 :: 2][:4]}
                checks.hear(replace(moment, answer=tuple(draft.picks)), draft.afterword)
        elif step and step.kind == "investigate" and moment.answer:
            checks.hear(moment, step.answer_type(view, None).news)
        if view.summary:
            self.hear_summary(moment, view.summary)
        else:
            self.hear_prose(moment, scene)

    def hear_outcome(self, moment, outcome):
        checks.hear(moment, outcome.headline, *outcome.lines)
        if isinstance(outcome.figure, Why):
            hear_why(moment, outcome.figure)
        for place in moment.view.panel.places[:12] if outcome.explain else ():
            hear_why(moment, outcome.explain(place))

    def hear_summary(self, moment, summary):
        checks.hear(moment, summary.headline, summary.score)
        visits = zip((*self.lesson.steps, None), self.state.visits, strict=True)
        ends = [visit.scene for step, visit in visits if step is None or step.kind == "new-secret"]
        for scene, solved in zip(ends, summary.puzzles, strict=True):
            checks.hear(replace(moment, now=table_of(scene.remaining), secret=scene.secret), solved.text)

    def hear_prose(self, moment, scene):
        """Fails if the author's words claim what is false on this path, though it was true on the key's."""
        step, view = moment.step, moment.view
        step.asked(scene, is_strict=True)
        if view.talk:
            filled(step.talk, step.opened(scene).leaving(view.known), is_strict=True)
        if "one is left." in view.question.prompt and step.kind == "tell":
            assert moment.now.left == [moment.secret]
