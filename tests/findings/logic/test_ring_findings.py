"""Students draw on the rings at random, and what they hear is checked by trying every small world."""

import random
import re
from copy import copy
from functools import cached_property

from ikyd import steps
from ikyd.inference.deduction.logic.term_argument import TermArgument
from ikyd.rules.logic.form import ArgumentForm
from ikyd.teaching.scenes.logic.term_scene import TermScene
from tests.findings.checks import Checks
from tests.small_worlds import Plain, has, random_sentence, where, worlds

checks = Checks()


class Sitting:
    """This is an argument in plain sentences, with a student's answer. A region is a set of terms."""

    def __init__(self, premises, conclusion, has_import):
        self.premises, self.conclusion, self.has_import = premises, conclusion, has_import
        form = ArgumentForm([*map(str, premises)], str(conclusion), existential_import=has_import)
        self.scene = TermScene(TermArgument.of(form))
        self.kinds = {kind.name: kind for kind in self.scene.remaining.kinds()}
        self.regions = {name: region_of(kind) for name, kind in self.kinds.items()}
        self.worlds = worlds([*premises, conclusion], has_import)
        self.fitting = where(premises, self.worlds)
        self.is_valid = where([conclusion], self.fitting) == self.fitting
        self.choices, self.world, self.is_right = (), None, None

    def empties(self, premise, region):
        return premise.shape in ("A", "E") and not premise.is_true([region], {})

    @cached_property
    def empty(self):
        return {one for one in self.regions.values() if any(self.empties(p, one) for p in self.premises)}

    def strokes(self, tool):
        parts = [choice.split() for choice in self.choices if choice.startswith(tool)]
        return [{self.regions[name] for name in part[1].split("+")} for part in parts]

    @property
    def shaded(self):
        return set().union(*self.strokes("shade"))

    def drawn_worlds(self):
        shaded, marks, names = self.shaded, self.strokes("mark"), self.strokes("name")
        return [
            (things, named)
            for things, named in self.worlds
            if shaded.isdisjoint(things)
            and not any(mark.isdisjoint(things) for mark in marks)
            and all(named["Tom"] in regions for regions in names)
        ]

    def witnesses(self, n):
        """Returns the unshaded regions in which a thing would make a premise with "some" true."""
        return {one for one in self.regions.values() if self.premises[n - 1].is_true([one], {})} - self.empty


def region_of(kind):
    return frozenset(side.term.name for side in kind.sides if side.is_in)


def plain_world(world):
    things = [region_of(thing.kind) for thing in world.things]
    return things, {thing.who: region_of(thing.kind) for thing in world.things}


checks.of("mark-right", "shade-right")(lambda it: it.is_right)
checks.of("mark-wrong")(lambda it: it.is_right is False)
checks.of("shade-shown")(lambda it: it.choices is None)
checks.of("shade-too-much")(lambda it: it.outlined and it.outlined == it.shaded - it.empty)
checks.of("shade-more-regions")(lambda it, n: n == len((it.shaded ^ it.empty) - it.outlined))
checks.of("shade-name-in-shading")(lambda it, name: it.strokes("name")[0] <= it.shaded)
checks.of("shade-mark-in-shading")(lambda it: any(mark <= it.shaded for mark in it.strokes("mark")))
checks.of("shade-all-marks-nothing")(lambda it: all(one.shape in "AE" for one in it.premises))
checks.of("shade-mark-too-sure")(lambda it, n, premise: len(it.witnesses(n)) > 1)
checks.of("argument-valid", "case-none")(lambda it: it.is_valid)
checks.of("argument-invalid", "case-exists")(lambda it: not it.is_valid)
checks.of("argument-anything-follows")(lambda it: not it.fitting)
checks.of("case-refutes")(lambda it: it.is_right)
checks.of("case-instead")(lambda it, case: not it.is_valid)
checks.of("case-premise-false")(lambda it, n: not it.premises[n - 1].is_true(*it.world))
checks.of("case-conclusion-true")(lambda it: it.conclusion.is_true(*it.world))
checks.of("case-premise")(
    lambda it, n, reason: ("is true here" in reason) == it.premises[n - 1].is_true(*it.world)
)
checks.of("case-conclusion")(
    lambda it, reason: ("is true here" in reason) == it.conclusion.is_true(*it.world)
)
checks.of("terms-already-marked")(lambda it, who: it.is_valid and it.conclusion.shape not in ("A", "E"))


@checks.of("shade-too-little")
def _too_little(it, n, premise):
    missed = {one for one in it.regions.values() if it.empties(it.premises[n - 1], one)} - it.shaded
    return missed and it.outlined == missed and premise == str(it.premises[n - 1])


@checks.of("shade-more-marks")
def _more_marks(it, n):
    mended = copy(it)
    mended.choices = [one for one in it.choices if not one.startswith("shade")]
    mended.choices += [f"shade {name}" for name, region in it.regions.items() if region in it.empty]
    return n <= len(it.premises) + 1 and (not it.fitting or mended.drawn_worlds() != it.fitting)


@checks.of("shade-name-not-shown")
def _name_not_shown(it, name, fact):
    everywhere = set(it.regions.values())
    drawn = (it.strokes("name") or [everywhere])[0]
    about_tom = [one for one in it.premises if one.subject == "Tom"]
    places = drawn - it.shaded or drawn
    return any(not one.is_true([], {"Tom": region}) for one in about_tom for region in places)


@checks.of("shade-name-too-sure")
def _name_too_sure(it, name):
    about_tom = [one for one in it.premises if one.subject == name]
    is_open = all(one.is_true([], {name: region}) for one in about_tom for region in it.outlined)
    return is_open and it.outlined and it.outlined.isdisjoint(it.empty | it.strokes("name")[0])


@checks.of("shade-mark-unfounded")
def _unfounded(it):
    marks = [mark - it.shaded for mark in it.strokes("mark")]
    is_named = [mark for mark in marks if mark and it.outlined == mark]
    return is_named and (
        not it.fitting or any(mark.isdisjoint(things) for mark in is_named for things, _named in it.fitting)
    )


@checks.of("shade-mark-left-out")
def _left_out(it, n, premise):
    assert premise == str(it.premises[n - 1])
    premise = it.premises[n - 1]
    assert all(premise.is_true([one], {}) for one in it.outlined)
    if not it.fitting:
        marks = [mark - it.shaded or mark for mark in it.strokes("mark")]
        return not any(all(premise.is_true([one], {}) for one in mark) for mark in marks)
    return any(not premise.is_true(*world) for world in it.drawn_worlds())


@checks.of("deduce-clues-clash")
def _clash(it, clues):
    return not where([it.premises[int(n) - 1] for n in re.findall(r"\d+", clues)], it.worlds)


@checks.of("terms-chain")
def _chain(it, chain):
    cited = where([it.premises[int(n) - 1] for n in re.findall(r"premise (\d+)", chain)], it.worlds)
    return where([it.conclusion], cited) == cited


@checks.of("terms-already-shaded")
def _already_shaded(it, thing):
    return it.is_valid and {one for one in it.regions.values() if it.empties(it.conclusion, one)} <= it.empty


@checks.of("terms-needs-import")
def _needs_import(it, remark):
    return not it.is_valid and Sitting(it.premises, it.conclusion, True).is_valid


@checks.of("terms-case-lacks-members")
def _lacks_members(it, fact):
    terms = {term for one in [*it.premises, it.conclusion] for term in one[1:]} - {"Tom", "things"}
    terms |= {term[-1] for term in terms}
    return it.has_import and any(not any(has(one, term) for one in it.world[0]) for term in terms)


def sittings(chance, count):
    darapti = [Plain("A", "C", "B"), Plain("A", "C", "A")], Plain("I", "A", "B")
    yield Sitting(*darapti, False)
    for _ in range(6):
        yield Sitting([Plain("A", "A", "B"), Plain("is", "Tom", "A")], Plain("is", "Tom", "B"), False)
    for _ in range(count):
        letters = chance.choice(["AB", "AB", "ABC"])
        *premises, conclusion = (random_sentence(chance, letters) for _ in range(chance.choice([2, 3, 3, 4])))
        sitting = Sitting(premises, conclusion, chance.random() < 0.25)
        argument = sitting.scene.remaining
        if all(argument.demands.within(mark.sides) for mark in argument.marks):
            yield sitting


def slip(chance, it, key):
    """Returns the key with one stroke dropped, added, widened or narrowed."""
    choices = [choice for choice in key if choice != "none"]
    some = "+".join(chance.sample([*it.kinds], chance.choice([1, 1, 2])))
    change = chance.choice(["drop", "shade", "mark", "redraw", "redraw"])
    if change == "shade":
        choices.append(f"shade {some.split('+')[0]}")
    elif change == "mark" or not choices:
        choices.append(f"mark {some}")
    elif change == "drop":
        choices.remove(chance.choice(choices))
    elif not choices[0].startswith("shade"):
        tool, regions, *who = choices[0].split()
        choices[0] = " ".join([tool, chance.choice([some, f"{regions}+{some}", regions.split("+")[0]]), *who])
    return tuple(choices) or ("none",)


def hear(it, outcome):
    shown = getattr(outcome.figure, "shown", ())
    it.world = plain_world(shown[0].world) if shown else None
    outlined = outcome.figure.diagram.outlined if hasattr(outcome.figure, "diagram") else 0
    it.outlined = {region_of(kind) for kind in it.kinds.values() if outlined >> kind.place & 1}
    reasons = [reason for one in shown for _holds, reason in one.reasons]
    checks.hear(it, outcome.headline, *outcome.lines, *reasons)


def play_shade(chance, it):
    step = steps.Shade()
    key = step.key(it.scene)
    slips = [slip(chance, it, key) for _ in range(6)]
    slips.append(slip(chance, it, slips[0]))
    for it.choices in [None, key, *slips, ("none",)]:
        outcome = step.judge(it.scene, it.choices)
        it.is_right = None if it.choices is None else outcome.mark == "right"
        if it.choices and it.fitting:
            assert it.is_right == (it.drawn_worlds() == it.fitting), (it.premises, it.choices)
        assert it.is_right or it.choices != key
        hear(it, outcome)


def play_verdicts(chance, it):
    for answer in ("valid", "invalid"):
        it.is_right = it.is_valid == (answer == "valid")
        hear(it, steps.Valid().judge(it.scene, (answer,)))
        if it.world:
            assert where(it.premises, [it.world])
            assert not it.conclusion.is_true(*it.world)
    step = steps.Counterexample()
    it.is_right = it.is_valid
    hear(it, step.judge(it.scene, ("none",)))
    assert step.judge(it.scene, step.key(it.scene)).mark == "right"
    for _ in range(3):
        kinds = chance.sample([*it.kinds], chance.choice([1, 2]))
        named = dict.fromkeys(it.scene.remaining.names, kinds[0])
        choices = (
            *(f"thing {kind}" for kind in kinds),
            *(f"name {kind} {who}" for who, kind in named.items()),
        )
        world = {it.regions[kind] for kind in kinds}, {who: it.regions[kind] for who, kind in named.items()}
        fits = any((set(things), names) == world for things, names in it.fitting)
        it.is_right = fits and not it.conclusion.is_true(*world)
        outcome = step.judge(it.scene, choices)
        assert (outcome.mark == "right") == it.is_right
        hear(it, outcome)


def test_a_drawing_is_marked_by_its_meaning_and_all_that_is_said_of_it_is_true():
    chance = random.Random(1)
    for it in sittings(chance, 55):
        play_shade(chance, it)
        play_verdicts(chance, it)
    assert checks.unheard == []
