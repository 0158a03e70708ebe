"""This measures the figures in docs/benchmarks.md: python -m benchmarks.habits [STUDENTS]

Simulated students take the whole course. Each has one habit or none, and slips at random one move in ten.
It fails if a target is missed.
"""

import random
import sys
from collections import Counter
from functools import cache

from ikyd import IkydError
from ikyd.common.activity import Activity
from ikyd.inference.induction.advice import split, telling_test
from ikyd.inference.induction.twins import are_twins
from ikyd.teaching import habits
from ikyd.teaching.conjecture.inquiry import Inquiry, fewest_changes, refuting
from ikyd.teaching.scenes.moves import Next
from ikyd.teaching.steps.step import Task
from tests.samples import library

SLIPS, MOST_TESTS, CARDS_IN_MIND = 0.1, 8, 60


class Student:
    """Without a habit, it reasons soundly. It never looks at the secret."""

    def __init__(self, habit, seed):
        self.habit, self.chance = habit, random.Random(f"{habit and habit.name}/{seed}")

    def slips(self):
        return self.chance.random() < SLIPS

    def answer(self, step, scene):
        own = getattr(self, step.kind.replace("-", "_"), None)
        return tuple(own(step, scene)) if own else step.key(scene)

    def cross_out(self, step, scene):
        seen, key, clue = scene.remaining, step.key(scene), step.opened(scene).remaining.clues[-1]
        if self.slips():
            return [rule.text for rule in seen if self.chance.random() < 0.5]
        if self.habit is habits.NO_AS_YES and clue.kind == "no":
            return [rule.text for rule in seen if rule.text not in key]
        if self.habit is habits.BLAMES_RUN and clue.kind == "failed run":
            return [rule.text for rule in seen if any(rule.fits(*play) for play in clue.plays())]
        return key[1:] if self.habit is habits.KEEPS else key

    def predict(self, step, scene):
        if self.slips():
            return [self.chance.choice(["yes", "no", "can't tell"])]
        votes = split(scene.remaining, *scene.cards([step.card]))
        return ["yes" if votes.yes else "no"] if self.habit is habits.TOO_SOON else step.key(scene)

    def best_card(self, seen, cards, *, has_guess=False):
        if self.slips():
            return self.chance.choice(cards)

        def merit(card):
            votes, changes = split(seen, card), fewest_changes(card, seen) or 0
            tells = bool(votes.yes and votes.no)
            liked = {
                habits.CANT_TELL: not tells,
                habits.SEVERAL: changes > 1,
                habits.EXPECTS_FIT: has_guess and not votes.no,
            }
            return liked.get(self.habit, False), tells, changes <= 1, votes.bits, bool(votes.no)

        return max(cards, key=merit)

    def cards_in_mind(self, scene):
        """Returns some cards that are like a card that fit, and some from anywhere."""
        tried = {clue.cards[0] for clue in scene.remaining.clues}
        cards = [card for card in scene.deck if card not in tried and scene.verdict(card) is not None]
        cards = self.chance.sample(cards, min(len(cards), 5 * CARDS_IN_MIND))
        near = [
            card
            for card in cards
            if len(scene.deck.columns) < 9 and fewest_changes(card, scene.remaining) == 1
        ]
        return near[:CARDS_IN_MIND] + cards[:CARDS_IN_MIND]

    def choose_test(self, step, scene):
        return [self.best_card(scene.remaining, scene.cards(step.cards)).name]

    def investigate(self, step, scene):
        for _test in range(0 if self.habit is habits.TOO_SOON or self.slips() else MOST_TESTS):
            if telling_test(scene.remaining):
                yield (card := self.best_card(scene.remaining, self.cards_in_mind(scene))).name
                scene = scene.tested(card)

    def conjecture(self, step, scene):
        done, deck, acts = Inquiry(step.opened(scene)), scene.deck, []
        chips = [deck.rule(deck.rule_of(one.test).text) for row in step.rows(scene) for one in row.options]
        ideas = [*scene.remaining, *self.chance.sample(chips, 4)]
        self.chance.shuffle(ideas)

        def do(kind, about):
            nonlocal done
            try:
                done = done.after(act := f"{kind}:{getattr(about, 'text', about)}")
                acts.append(act)
            except IkydError:  # The screen would refuse it, too.
                pass

        for _round in range(4 * MOST_TESTS):
            while ideas and len(done.own) < 3:
                idea, seen = ideas.pop(), done.scene.remaining
                is_heedless = self.habit is habits.KEEPS or self.slips()
                is_new = not any(are_twins(idea, rule, seen.last) for rule in done.rules)
                if is_new and (is_heedless or not refuting(idea, seen)):
                    do("add", idea)
            if done.is_solved or not done.own:
                break
            first = next(iter(done.own))
            is_sure = (done.tests and not done.rivals(first)) or len(done.tests) >= MOST_TESTS
            if is_sure or self.habit is habits.TOO_SOON or self.slips():
                do("announce", first)
            else:
                do("unsure", self.best_card(done.own, self.cards_in_mind(done.scene), has_guess=True))
        return acts

    def moves(self, lesson):
        """Yields each step, its scene, this student's answer, and the moves that give it."""
        activity = Activity.replay(lesson)
        for step in lesson.steps:
            scene, moves, choices = activity.state.here.scene, [], None
            if isinstance(step, Task):
                moves = step.moves_of(choices := self.answer(step, scene))
            for move in (moves := [*moves, Next()]):
                activity = activity.play(move)
            yield step, scene, choices, moves

    def flags(self):
        chances, shown = Counter(), Counter()
        for step, scene, choices, _moves in (one for lesson in course() for one in self.moves(lesson)):
            for sign in habits.signs_of(step, scene, choices) if choices is not None else ():
                chances[sign.habit] += 1
                if sign.is_shown:
                    shown[sign.habit] += 1
        return {habit for habit in habits.HABITS if habit.finding(chances[habit], shown[habit]) == "often"}


@cache
def course():
    kept = library()
    return [
        kept.lesson(name)
        for name, cover in kept.listings.items()
        if not (cover.lab_only or cover.is_deduction)
    ]


def main(count):
    print("| Simulated students who have | Flagged for it | For another too |")
    is_met = True
    for habit in (*habits.HABITS, None):
        flags = [Student(habit, seed).flags() for seed in range(count)]
        own, other = sum(habit in one for one in flags), sum(bool(one - {habit}) for one in flags)
        print(
            f"| {habit.name if habit else 'No habit'} | {own / count:.0%} | {other / count:.0%} |", flush=True
        )
        if habit:
            is_met &= own >= 0.9 * count
        else:
            is_met &= other <= 0.05 * count
    return is_met


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 100))
