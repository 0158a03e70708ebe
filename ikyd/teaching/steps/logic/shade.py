"""In this step the student draws premises on the rings."""

from dataclasses import replace

from ikyd.common.errors import IkydError, IllegalMove, within
from ikyd.common.feedback import NOTHING, Feedback, found
from ikyd.common.translation import _
from ikyd.inference.deduction.logic.term_argument import TermArgument
from ikyd.inference.deduction.logic.term_diagrams import TermDiagram
from ikyd.teaching.answers.logic.cases import NO_CASE
from ikyd.teaching.answers.logic.ring_drawing import RingShading, with_strokes
from ikyd.teaching.scenes.logic.argument_scene import ArgumentScene
from ikyd.teaching.scenes.logic.ring_figures import RingStroke, ShadedRings
from ikyd.teaching.scenes.logic.term_scene import TermScene
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Mark, Outcome, Question, headed
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.logic.argument_task import ArgumentTask
from ikyd.teaching.steps.logic.diagram_faults import DiagramMarker


class Shade(ArgumentTask, tag="shade"):
    """The student shades the regions that must be empty, and marks where something must be.

    premise: a new one, to draw on top of those so far. Without it, the student draws them all.
    argument: the step's own, from `ikyd.argument`. Without it, the one on the table.
    prompt: replaces the usual wording.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("Shade the rings")
    answer_type = RingShading
    premise: str = ""

    def arrival(self, scene: Scene) -> Scene:
        scene = super().arrival(scene)
        if not self.premise:
            return scene
        if scene.is_blank:
            scene = TermScene(TermArgument())
        with within("“premise”"):
            return scene.ready_for([self.premise]) if isinstance(scene, TermScene) else scene

    def check(self, scene: ArgumentScene) -> None:
        if not isinstance(scene, TermScene):
            raise IkydError(
                _("the rings are for sentences with all, some or no, such as “all cats are pets”.")
            )
        argument = self.opened(scene).remaining
        if not argument.clues:
            raise IkydError(
                _("there is nothing to draw. Give it a “premise”, or an “argument” that has some.")
            )
        for mark in argument.marks:
            if mark.clues and not argument.demands.within(mark.sides):
                raise IkydError(_("the rings have no region in which {fact}.").format(fact=mark.words))

    def opened(self, scene: TermScene) -> TermScene:
        return scene.told(self.premise) if self.premise and isinstance(scene, TermScene) else scene

    def _start(self, scene: TermScene) -> TermDiagram:
        """Returns the rings as they are before the student draws."""
        return (
            TermDiagram.of_panel(scene.remaining.panel())
            if self.premise
            else TermDiagram(scene.remaining.terms)
        )

    def question(self, scene: TermScene) -> Question:
        opened = self.opened(scene)
        if self.premise and scene.clue_count:
            usual = _("Add **premise {n}** to the diagram.").format(n=opened.clue_count)
        elif opened.clue_count == 1:
            usual = _("Draw the **premise** on the rings.")
        else:
            usual = _("Draw the **premises** on the rings.")
        advice = _("Leave the conclusion out.") if opened.remaining.conclusion else ""
        return Question(
            self.prompt or usual, advice, figure=ShadedRings(self._start(scene)), stated=opened.stated
        )

    def key(self, scene: TermScene) -> Choices:
        start, right = self._start(scene), DiagramMarker(self.opened(scene).remaining).right
        drawn = scene.clue_count if self.premise else 0
        strokes = [RingStroke("shade", 1 << place) for place in right.shading if place not in start.shading]
        for mark in right.marks:
            if mark.numbers and mark.numbers[-1] > drawn:
                strokes.append(RingStroke("name" if mark.who else "mark", mark.regions, mark.who))
        return tuple(sorted({stroke.written(start) for stroke in strokes})) or (NO_CASE,)

    def _strokes(self, scene: TermScene, choices: Choices) -> list[RingStroke]:
        if choices == (NO_CASE,):
            return []
        start = self._start(scene)
        names = tuple(mark.who for mark in self.opened(scene).remaining.marks if mark.who)
        strokes = [RingStroke.read(choice, start, RingShading.sorts, names) for choice in choices]
        placed = [stroke.who for stroke in strokes if stroke.who]
        if len(set(placed)) < len(placed):
            raise IllegalMove(_("That can’t be drawn on these rings."))
        return strokes

    def judge(self, scene: TermScene, choices: Choices | None) -> Outcome:
        after = self.opened(scene).remaining
        lines: tuple[Feedback, ...] = () if after.alive else (after.clash,)
        if choices is None:
            return Outcome(
                "shown", after, found("shade-shown", _("This diagram says what the premises say.")), lines
            )
        drawn = with_strokes(self._start(scene), self._strokes(scene, choices))
        marker = DiagramMarker(after)
        fault = marker.first_fault(drawn)
        if fault is None:
            right = found("shade-right", _("Your diagram says just what the premises say."))
            return Outcome("right", after, headed("right", right), lines)
        figure = ShadedRings(replace(drawn, outlined=fault.regions), _("Your diagram"))
        lines = tuple(filter(None, [fault.words, marker.besides(drawn, fault), *lines]))
        return Outcome("wrong", after, headed("wrong", NOTHING), lines, figure=figure, retry=_("Fix it"))

    def answer_in_words(self, scene: TermScene, choices: Choices, mark: Mark) -> dict[str, bool]:
        marker = DiagramMarker(self.opened(scene).remaining)
        parts = {}
        for stroke in self._strokes(scene, choices):
            where = marker.right.where_marked(stroke.regions)
            if stroke.tool == "shade":
                parts[_("Shaded {where}").format(where=where)] = not stroke.regions & marker.right.unshaded
            else:
                words = _("{mark} {where}").format(mark=stroke.who or "✗", where=where)
                parts[words] = marker.is_founded(stroke.regions, stroke.who)
        return parts or {_("Nothing to draw"): mark == "right"}

    def key_in_words(self, scene: TermScene, key: Choices) -> str:
        """Says what each premise that is to be drawn shades or marks."""
        if key == (NO_CASE,):
            return super().key_in_words(scene, key)
        argument = self.opened(scene).remaining
        right = TermDiagram.of_panel(argument.panel())
        marks = {number: mark for mark in right.marks for number in mark.numbers}
        lines = []
        for clue in argument.clues[-1:] if self.premise else argument.clues:
            if mark := marks.get(clue.number):
                text = _("Premise {n} puts {mark} {where}.")
                lines.append(
                    text.format(
                        n=clue.number, mark=mark.who or _("a ✗"), where=right.where_marked(mark.regions)
                    )
                )
            elif regions := right.within(clue.claim.region):
                text = _("Premise {n} shades everything {where}.")
                lines.append(text.format(n=clue.number, where=right.where(regions)))
        return " ".join(lines)
