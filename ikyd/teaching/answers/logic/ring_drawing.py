"""In these answers the student draws on the rings, with one tool at a time."""

from collections.abc import Callable
from typing import ClassVar, cast

from ikyd.common.activity import Presses
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _
from ikyd.inference.deduction.logic.term_argument import TermArgument
from ikyd.inference.deduction.logic.term_diagrams import RingMark, TermDiagram
from ikyd.teaching.answers.draft import Draft
from ikyd.teaching.answers.logic.cases import NO_CASE, CaseDraft
from ikyd.teaching.scenes.logic.ring_figures import RingStroke, ShadedRings
from ikyd.teaching.scenes.moves import Choices, Move
from ikyd.teaching.scenes.questions import Namer, Printed, Worked
from ikyd.teaching.view import LessonView

_MOST_UNDONE = 100


def with_strokes(diagram: TermDiagram, strokes: list[RingStroke], *, are_things: bool = False) -> TermDiagram:
    shaded = [stroke.regions.bit_length() - 1 for stroke in strokes if stroke.tool == "shade"]
    marks = [
        RingMark(stroke.regions, stroke.who, sort="thing" if are_things else "mark")
        for stroke in strokes
        if stroke.tool != "shade"
    ]
    return diagram.adding(shaded, marks)


class RingDrawing(Draft):
    """The answer is some strokes, or else NO_CASE if there is nothing to draw. Each name is a tool too."""

    template = "rings"
    shows_chart = False
    # The sorts of stroke that an answer may have, besides names.
    sorts: ClassVar[tuple[str, ...]]

    def __init__(self, view: LessonView, play: Callable[[Move], None]) -> None:
        super().__init__(view, play)
        self.tool = self.sorts[0]
        # The answer's choices in the order that they were made, after what they were before each change.
        self._history: list[Choices] = [()]

    @property
    def argument(self) -> TermArgument:
        return cast(TermArgument, self.view.known)

    @property
    def start(self) -> TermDiagram:
        """Returns the rings as they are before the student draws."""
        return TermDiagram(self.argument.terms)

    @property
    def names(self) -> tuple[str, ...]:
        return self.argument.names

    @property
    def tools(self) -> dict[str, tuple[str, str]]:
        """Returns the words on each tool's button, and what to do with it."""
        raise NotImplementedError

    @property
    def strokes(self) -> list[RingStroke]:
        return [self._read(choice) for choice in self._history[-1] if choice != NO_CASE]

    @property
    def diagram(self) -> TermDiagram:
        return with_strokes(self.start, self.strokes, are_things="thing" in self.sorts)

    @property
    def can_undo(self) -> bool:
        return len(self._history) > 1

    @property
    def says_none(self) -> bool:
        return NO_CASE in self._history[-1]

    @property
    def choices(self) -> Choices:
        return tuple(sorted(self._history[-1]))

    @property
    def presses(self) -> Presses:
        presses = [("pick", choice) for choice in self._history[-1]]
        return presses if self.tool == self.sorts[0] else [*presses, ("tool", self.tool)]

    def restore(self, earlier: Choices) -> None:
        for choice in earlier:
            self.on_pick(choice)

    def _read(self, choice: str) -> RingStroke:
        return RingStroke.read(choice, self.start, self.sorts, self.names)

    def _become(self, choices: Choices) -> None:
        self._history = [*self._history[-_MOST_UNDONE:], choices]

    def _draw(self, strokes: list[RingStroke]) -> None:
        self._become(tuple(dict.fromkeys(stroke.written(self.start) for stroke in strokes if stroke.regions)))

    def _toggle(self, stroke: RingStroke) -> None:
        """Draws a stroke, or rubs it out if it is there. A name has just one stroke."""
        strokes = self.strokes
        others = [one for one in strokes if one != stroke and not (stroke.who and one.who == stroke.who)]
        self._draw(others if stroke in strokes else [*others, stroke])

    def on_pick(self, value: str) -> None:
        """Draws or rubs out one whole choice."""
        if value == NO_CASE:
            self._become(() if self.says_none else (NO_CASE,))
        else:
            self._toggle(self._read(value))

    def on_tool(self, value: str) -> None:
        if value in self.tools:
            self.tool = value

    def on_region(self, value: str) -> None:
        """Uses the tool on a region. The value has a bit for each ring that the region is in."""
        outside = len(self.start.kinds) - 1
        if value in map(str, range(outside + 1)):
            place = outside ^ int(value)
            self._use_tool(place)
            self.announcement = self.diagram.region_in_words(place)

    def _use_tool(self, place: int) -> None:
        tool, _space, who = self.tool.partition(" ")
        self._toggle(RingStroke(tool, 1 << place, who))

    def on_undo(self, _value: str) -> None:
        if self.can_undo:
            self._history.pop()
            self.announcement = self.diagram.description


class RingShading(RingDrawing):
    """The answer is shading and marks, on top of the diagram that is the question's figure."""

    macro = "ring_shading"
    sorts = ("shade", "mark")
    # The right diagram takes the student's place.
    outlasts_answer = True

    @property
    def start(self) -> TermDiagram:
        return cast(ShadedRings, self.view.question.figure).diagram

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(mark.who for mark in self.argument.marks if mark.who)

    @property
    def tools(self) -> dict[str, tuple[str, str]]:
        tools = {
            "shade": (_("Shade"), _("Tap each region that must be empty.")),
            "mark": (_("✗ in a region"), _("Tap a region that must hold a thing.")),
        }
        claims = [clue.claim for clue in self.argument.clues]
        if any(one.quantity == "some" for one in claims):
            tools["line"] = (_("✗ on a line"), _("Tap a line if it could be on either side."))
        # On three rings, "something is a cat" leaves more regions than one line divides.
        if len(self.start.terms) > 2 and any(
            one.quantity == "some" and len(one.region) == 1 for one in claims
        ):
            tools["stretch"] = (_("Stretch the ✗"), _("Tap where your last ✗ could also be."))
        return tools | {f"name {who}": (who, _("Tap each region where they could be.")) for who in self.names}

    def _use_tool(self, place: int) -> None:
        strokes = self.strokes
        tool, _space, who = self.tool.partition(" ")
        if tool == "shade" and place in self.start.shading:
            raise IllegalMove(_("An earlier premise has shaded that region."))
        if tool in self.sorts:
            super()._use_tool(place)
        elif tool == "name":
            regions = sum(stroke.regions for stroke in strokes if stroke.who == who)
            self._toggle(RingStroke(tool, regions ^ 1 << place, who))
        elif tool == "stretch":
            last = next(
                (stroke for stroke in reversed(strokes) if stroke.tool == "mark"), RingStroke("mark", 0)
            )
            others = [stroke for stroke in strokes if stroke != last]
            self._draw([*others, last._replace(regions=last.regions ^ 1 << place)])

    def choice_for_line(self, regions: int) -> str:
        return RingStroke("mark", regions).written(self.start)

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        advice = _(
            "Shade each region that must be empty. Put a ✗, or a name, where a thing must be, "
            "or on the line if it could be on either side."
        )
        # The earlier premises, if they were printed here, would answer the questions before this one.
        if cast(ShadedRings, worked.question.figure).diagram.contents:
            advice = f"{_('Draw the earlier premises first.')} {advice}"
        printed.parts["help"] = advice
        printed.diagram = TermDiagram(worked.after.remaining.terms)
        printed.key_diagram = TermDiagram.of_panel(worked.after.remaining.panel())


class ThingPlacing(RingDrawing, CaseDraft):
    """The answer is a small world, with each named thing in one region and any others that it needs."""

    macro = "thing_placing"
    sorts = ("thing",)
    advice = _("Build a small world by putting things in the rings, or say that there is none.")

    @property
    def tools(self) -> dict[str, tuple[str, str]]:
        tools = {"thing": (_("A thing"), _("Tap a region to add or remove a thing."))}
        return tools | {f"name {who}": (who, _("Tap the region where they are.")) for who in self.names}

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        printed.parts |= {
            "help": _("Draw a dot for each thing in your world, or tick the box."),
            "options": [_("There is none")],
        }
