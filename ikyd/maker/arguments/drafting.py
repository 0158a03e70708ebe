"""This module drafts the steps for one argument, and gives them what a teacher wrote in its earlier steps."""

from msgspec import structs

from ikyd.common.translation import _
from ikyd.inference.deduction.logic.argument import Argument
from ikyd.inference.deduction.logic.truth_table import TruthTable
from ikyd.rules.logic.form import ArgumentForm, WrittenSentence, worded_sentence, written_sentence
from ikyd.teaching.scenes.logic.opening import argument_scene
from ikyd.teaching.scenes.logic.term_scene import TermScene
from ikyd.teaching.scenes.logic.truth_scene import TruthScene
from ikyd.teaching.scenes.rule_lists import Worded, WrittenClue, worded
from ikyd.teaching.steps import AnyStep
from ikyd.teaching.steps.explain import Explain
from ikyd.teaching.steps.logic.argument_task import VerdictTask
from ikyd.teaching.steps.logic.counterexample import Counterexample
from ikyd.teaching.steps.logic.fill_table import FillTable
from ikyd.teaching.steps.logic.shade import Shade
from ikyd.teaching.steps.logic.valid import Valid
from ikyd.teaching.steps.multiple_choice import MultipleChoice
from ikyd.teaching.steps.rule_out import RuleOut
from ikyd.teaching.steps.tell import NewSecret, Tell

# These suit any step that takes another's place. The rest of its wording suits only one of the same kind.
_NOTES = ("talk", "say", "do", "watch")


def argument_steps(form: ArgumentForm, working: str, question: str) -> list[AnyStep]:
    """Returns the steps in which students work on an argument, and are then asked about it."""
    steps: list[AnyStep] = []
    if working == "premises":
        scene = argument_scene(form)
        is_drawn = isinstance(scene, TermScene) and not scene.why_unsuited("shade", TermScene)
        steps = premise_by_premise(form, scene.remaining, is_drawn=is_drawn)
    elif working == "shade":
        steps = [Shade(argument=form)]
    elif working == "table":
        steps = [NewSecret(text=_("Here is an argument."), argument=form), FillTable()]
    if not question:
        return steps or [NewSecret(text=_("Here is an argument."), argument=form)]
    kind = Valid if question == "valid" else Counterexample
    # A student who has filled in the table may read the answer from it.
    return [*steps, kind(argument=None if steps else form, panel="list" if working == "table" else None)]


def premise_by_premise(form: ArgumentForm, argument: Argument, *, is_drawn: bool) -> list[AnyStep]:
    """Returns a step for each premise of the argument that a form describes, after one that begins it.

    is_drawn: whether students shade the premises on the rings.
    """
    blank = structs.replace(form, premises=[])
    if isinstance(argument, TruthTable):
        # A lone letter adds no column, but its rows are then there from the start.
        blank.formulas = [*blank.formulas, *argument.letters]
    steps: list[AnyStep] = [NewSecret(text=_("Let’s take the premises one at a time."), argument=blank)]
    for premise, left in zip(map(worded_sentence, form.premises), argument.counts, strict=False):
        if isinstance(argument, TruthTable) and 0 < left <= TruthScene.most_to_flip:
            steps.append(RuleOut(premise.rule, premise.text))
        elif is_drawn and not premise.text:
            steps.append(Shade(premise=premise.rule))
        else:
            steps.append(Tell(_("Here is a premise."), told=[as_a_clue(premise)]))
    return steps


def as_a_clue(premise: WrittenSentence) -> WrittenClue:
    sentence = worded_sentence(premise)
    return Worded(sentence.rule, sentence.text) if sentence.text else sentence.rule


def premises_of(step: AnyStep) -> list[WrittenSentence]:
    """Returns the premises that a step adds to the argument on the table."""
    if isinstance(step, RuleOut):
        return [written_sentence(str(step.clue), step.text)]
    if isinstance(step, Tell):
        return [written_sentence(str(clue.rule), clue.text) for clue in map(worded, step.told)]
    return [step.premise] if isinstance(step, Shade) and step.premise else []


def is_talk(step: AnyStep) -> bool:
    """Says whether a step only talks about an argument, and so can stay whatever is asked of it."""
    return isinstance(step, Tell | Explain | MultipleChoice) and not premises_of(step)


def own_wording(step: AnyStep, usual: AnyStep) -> dict[str, str]:
    """Returns each piece of a step's wording that is not as it was drafted."""
    names = ("text", "picture", "alt") if isinstance(step, Tell | NewSecret) else ("prompt", "why")
    wording = {name: getattr(step, name) for name in (*_NOTES, *names) if hasattr(step, name)}
    return {name: words for name, words in wording.items() if words != getattr(usual, name, "")}


def redrafted(
    old: list[AnyStep], usual: list[AnyStep], new: list[AnyStep]
) -> tuple[list[AnyStep], list[str]]:
    """Returns the `new` steps with the wording and the talk of the `old`, and any words that found no place.

    usual: the old steps as they were drafted.
    """
    asking = [step for step in old if not is_talk(step)]
    heirs = _heirs(asking, new)
    groups = [[step] for step in new]
    lost = []
    group, at = groups[0], -1
    for step in old:
        if is_talk(step):
            group.append(step)
            continue
        at += 1
        heir = new[heirs[at]] if at in heirs else None
        if heir:
            group = groups[heirs[at]]
        for name, words in own_wording(step, usual[at]).items():
            if heir and (name in _NOTES or heir.kind == step.kind):
                setattr(heir, name, words)
            elif words:
                lost.append(words)
    return [step for group in groups for step in group], lost


def _heirs(old: list[AnyStep], new: list[AnyStep]) -> dict[int, int]:
    """Returns the place of the new step that stands for each old one. A premise that moves is followed."""

    def role(step: AnyStep) -> str:
        if premises_of(step):
            return "premise"
        return "verdict" if isinstance(step, VerdictTask) else step.kind

    heirs: dict[int, int] = {}
    for likeness in (lambda step: (role(step), premises_of(step)), role):
        for at, step in enumerate(old):
            alike = (place for place, other in enumerate(new) if likeness(other) == likeness(step))
            free = [place for place in alike if place not in heirs.values()]
            if free and at not in heirs:
                heirs[at] = free[0]
    return heirs
