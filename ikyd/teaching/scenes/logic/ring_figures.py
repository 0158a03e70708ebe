"""These are the figures of all, some and none, and the way that an answer stores what is drawn on them."""

from dataclasses import dataclass
from typing import NamedTuple

from ikyd.common.bitsets import members
from ikyd.common.errors import IllegalMove
from ikyd.common.feedback import Feedback
from ikyd.common.translation import _
from ikyd.inference.deduction.logic.small_worlds import SmallWorld
from ikyd.inference.deduction.logic.term_diagrams import TermDiagram
from ikyd.teaching.scenes.figures import Figure


class RingStroke(NamedTuple):
    """This is one part of an answer: "shade", "mark", "thing" or "name", and the regions that it is in."""

    tool: str
    regions: int
    who: str = ""

    @classmethod
    def read(
        cls, choice: str, diagram: TermDiagram, tools: tuple[str, ...], names: tuple[str, ...]
    ) -> "RingStroke":
        """Reads a choice such as "shade TFT", "mark TTT+TTF" or "name TFF Tom", or raises an IllegalMove."""
        tool, _space, rest = choice.partition(" ")
        written, _space, who = rest.partition(" ")
        places = {kind.name: kind.place for kind in diagram.kinds}
        kinds = set(written.split("+"))
        is_a_tool = who in names if tool == "name" else tool in tools and not who
        # Only a mark may leave open which region it is in, and so may a name among marks.
        may_be_wide = "mark" in tools and tool != "shade"
        if not is_a_tool or not kinds <= places.keys() or (len(kinds) > 1 and not may_be_wide):
            raise IllegalMove(_("That can’t be drawn on these rings."))
        return cls(tool, sum(1 << places[kind] for kind in kinds), who)

    def written(self, diagram: TermDiagram) -> str:
        kinds = "+".join(diagram.kinds[place].name for place in members(self.regions))
        return f"{self.tool} {kinds} {self.who}".rstrip()


@dataclass(frozen=True)
class ShadedRings(Figure):
    """This shows a diagram, perhaps under a caption."""

    macro = "shaded_rings"
    diagram: TermDiagram
    caption: str = ""


class ShownWorld(NamedTuple):
    """This is a small world, with a line about it, and why each of some sentences is true or false in it."""

    world: SmallWorld
    line: Feedback
    reasons: tuple[tuple[bool, Feedback], ...] = ()
    caption: str = ""


@dataclass(frozen=True)
class SmallWorlds(Figure):
    """This shows the things of some small worlds, which stand in the rings if there are few enough terms."""

    macro = "small_worlds"
    shown: tuple[ShownWorld, ...]
    # If a student's world is no counterexample, this is one that is.
    instead: SmallWorld | None = None

    def read_aloud(self, lines: tuple[str, ...]) -> tuple[str, ...]:
        said = []
        for world, line, reasons, _caption in self.shown:
            said += [f"{world} {line}".strip(), *(reason for _holds, reason in reasons)]
        return (*said, *lines)
