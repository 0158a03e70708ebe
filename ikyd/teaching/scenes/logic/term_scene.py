"""In this scene, what remains is the kinds of thing that could exist. A case is a small world of things."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.feedback import NOTHING, Feedback, found
from ikyd.common.translation import _, quoted
from ikyd.inference.deduction.logic.small_worlds import SmallWorld
from ikyd.inference.deduction.logic.term_argument import MOST_RINGS, TermArgument
from ikyd.inference.deduction.logic.term_diagrams import TermDiagram
from ikyd.inference.deduction.logic.term_panel import TermPanel
from ikyd.inference.panel import Note, Panel, PanelMode
from ikyd.inference.remaining import Remaining
from ikyd.rules.human_language import language
from ikyd.rules.logic.terms import Thing
from ikyd.rules.rule import GivenRule
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.figures import Figure
from ikyd.teaching.scenes.logic.argument_scene import ArgumentScene, JudgedCase
from ikyd.teaching.scenes.logic.judged_cases import Weighed, case_fault, case_reasons
from ikyd.teaching.scenes.logic.ring_figures import RingStroke, ShadedRings, ShownWorld, SmallWorlds
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Printed
from ikyd.teaching.scenes.scene import Scene

_MOST_TERMS_TO_FILL = 5


@dataclass(frozen=True)
class LessonRings(TermPanel):
    """This is the panel in a lesson. If it `is_a_count`, it has no rings, as blank ones would mislead."""

    is_a_count: bool = False
    supposition: str = ""

    @classmethod
    def of(cls, argument: TermArgument, mode: PanelMode, supposition: str = "") -> "LessonRings":
        panel = argument.panel(mode=mode)
        return cls(panel.counts, panel.terms, panel.regions, panel.marks, mode != "list", supposition)

    def wants_a_chart(self, *, has_clues: bool) -> bool:
        return False


@dataclass(frozen=True)
class TermScene(ArgumentScene):
    remaining: TermArgument

    counts_its_members = False

    @property
    def has_rings(self) -> bool:
        return len(self.remaining.terms) <= MOST_RINGS

    def why_unsuited(self, step: str, needed: type[Scene]) -> str:
        if step in ("shade", "counterexample") and not self.has_rings:
            cause = _("{step} needs rings, which hold up to {most} terms, and there are {n}. Use “valid”.")
            return cause.format(step=quoted(step), most=MOST_RINGS, n=len(self.remaining.terms))
        return super().why_unsuited(step, needed)

    def ready_for(self, rules: Iterable[GivenRule]) -> Self:
        argument = self.remaining
        return self.leaving(argument.with_terms_of([argument.rule(str(rule)) for rule in rules]))

    def panel_of(
        self, judged: Remaining, notes: Mapping[int, Note], mode: PanelMode, among: int | None
    ) -> Panel:
        assert isinstance(judged, TermArgument)
        return LessonRings.of(judged, mode)

    def panel_supposing(
        self, panel: Panel, kept: TermArgument, lines: tuple[Feedback, ...], *, is_listed: bool
    ) -> Panel:
        """Draws what is supposed as one more premise."""
        is_a_count = isinstance(panel, LessonRings) and panel.is_a_count
        return LessonRings.of(kept, "count" if is_a_count else "list", lines[0])

    def instances(self, left: TermArgument, claim: GivenRule) -> list[SmallWorld]:
        sentence = left.rule(str(claim))
        worlds = (_telling_world(left.concluding(refuted)) for refuted in (sentence.denial, sentence))
        return [world for world in worlds if world]

    def is_true_in(self, claim: GivenRule, member: SmallWorld) -> bool:
        return self.remaining.rule(str(claim)).is_true_of(member.things)

    def figure_of(self, shown: Sequence[tuple[SmallWorld, Feedback]]) -> SmallWorlds:
        return SmallWorlds(tuple(ShownWorld(world, line) for world, line in shown))

    def doubts(self, claim: GivenRule | None = None) -> list[str]:
        argument = self.remaining
        if claim is None:
            return argument.doubts
        sentence = argument.rule(str(claim))
        asked = (argument.concluding(one) for one in (sentence, sentence.denial))
        return [doubt for one in asked if one.is_valid for doubt in one.doubts][:1]

    def grounds(self) -> tuple[Figure | None, tuple[Feedback, ...]]:
        argument = self.remaining
        if world := _telling_world(argument):
            return self._explained(world), self._on_import()
        figure = ShadedRings(TermDiagram.of_verdict(argument)) if self.has_rings else None
        if not argument.alive:
            return figure, (self.clash_lesson,)
        chain = found("terms-chain", "{chain}", chain="\n".join(argument.explain()))
        return figure, (self._already_drawn(), chain) if figure else (chain,)

    def _on_import(self) -> tuple[Feedback, ...]:
        if not self.remaining.needs_import:
            return ()
        return (found("terms-needs-import", "{remark}", remark=self.remaining.import_remark),)

    def _already_drawn(self) -> Feedback:
        conclusion = self.remaining.checked_conclusion()
        is_empty = conclusion.quantity == "all"
        if is_empty:
            text = _("The premises have already shaded every region for {thing}.")
            return found("terms-already-shaded", text, thing=language().kind_words(conclusion.region))
        text = _("The diagram of the premises already puts {who} in the outlined part.")
        return found("terms-already-marked", text, who=conclusion.who or _("a thing"))

    def counterexample_choices(self) -> Choices:
        world = _telling_world(self.remaining)
        assert world
        strokes = (
            RingStroke("name" if one.who else "thing", 1 << one.kind.place, one.who) for one in world.things
        )
        return tuple(sorted(stroke.written(TermDiagram(self.remaining.terms)) for stroke in strokes))

    def _counterexample_in_words(self) -> str:
        world = _telling_world(self.remaining)
        return _world_in_words(world) if world else super()._counterexample_in_words()

    def _world_of(self, choices: Choices) -> SmallWorld:
        names, blank = self.remaining.names, TermDiagram(self.remaining.terms)
        strokes = [RingStroke.read(choice, blank, ("thing",), names) for choice in dict.fromkeys(choices)]
        for name in names:
            if sum(stroke.who == name for stroke in strokes) != 1:
                raise IllegalMove(_("Put {name} in one region first.").format(name=name))
        if not strokes:
            raise IllegalMove(_("A world has at least one thing. Put one in a region first."))
        return SmallWorld(tuple(Thing(blank.kinds[one.regions.bit_length() - 1], one.who) for one in strokes))

    def judged_case(self, choices: Choices) -> JudgedCase:
        world = self._world_of(choices)
        fault = self._fault_of(world)
        lines = () if fault else self._on_import()
        (shown,) = self._explained(world).shown
        instead = _telling_world(self.remaining) if fault else None
        figure = SmallWorlds((shown._replace(caption=_("Your world")),), instead)
        return JudgedCase(not fault, _world_in_words(world), fault, figure, lines)

    def _fault_of(self, world: SmallWorld) -> Feedback:
        if fault := case_fault(*self._weighed(world)):
            return fault
        for side in self.remaining.occupied:
            if not any(thing.kind.is_within([side]) for thing in world.things):
                text = _("Every term must have members here, but in your case {fact}.")
                return found("terms-case-lacks-members", text, fact=language().there_is([side], exists=False))
        return NOTHING

    def _explained(self, world: SmallWorld) -> SmallWorlds:
        """Returns the figure that says why each sentence of the argument is true or false in a world."""
        return SmallWorlds((ShownWorld(world, NOTHING, case_reasons(*self._weighed(world))),))

    def _weighed(self, world: SmallWorld) -> tuple[list[Weighed], Weighed]:
        premises = [(one.claim.is_true_of(world.things), world.why(one.rule)) for one in self.remaining.clues]
        conclusion = self.remaining.checked_conclusion()
        return premises, (conclusion.is_true_of(world.things), world.why(conclusion))

    @property
    def stated(self) -> tuple[str, ...]:
        argument = self.remaining
        lines = [*super().stated]
        if argument.key:
            meanings = "; ".join(f"{letter}: {english}" for letter, english in argument.key.items())
            lines.insert(0, _("**Key:** {meanings}").format(meanings=as_markdown(meanings)))
        if note := TermDiagram.note_on_import(argument):
            lines.append(note)
        return tuple(lines)

    def add_room_to_work(self, printed: Printed) -> None:
        if not self.has_rings:
            super().add_room_to_work(printed)
            return
        printed.diagram = TermDiagram(self.remaining.terms)
        printed.key_diagram = TermDiagram.of_verdict(self.remaining)
        if world := _telling_world(self.remaining):
            printed.key_world = TermDiagram.of_world(world)

    def _survivors(self) -> str:
        raise IkydError(_("kinds of thing have no names to list. Use “left” for how many there are."))

    @property
    def standing(self) -> str:
        text = _("{left:,} of {total:,} kinds of thing left")
        return text.format(left=self.remaining.count, total=self.remaining.counts[0])


def _telling_world(argument: TermArgument) -> SmallWorld | None:
    """Returns a counterexample, with a member of every term if that can be and is short enough to read.

    A world with no sharks at all is a smaller one, but it looks like a trick, and hides the real fault.
    """
    smallest = argument.counterexample()
    if smallest is None or len(argument.terms) > _MOST_TERMS_TO_FILL:
        return smallest
    subject = argument.checked_conclusion().sides[:1]
    if len(argument.terms) > MOST_RINGS and any(thing.kind.is_within(subject) for thing in smallest.things):
        return smallest
    return replace(argument, existential_import=True).counterexample() or smallest


def _world_in_words(world: SmallWorld) -> str:
    return "; ".join(sorted(world.lines))
