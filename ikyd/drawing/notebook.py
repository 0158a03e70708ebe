"""This module draws the engine's values as a notebook displays them."""

from ikyd.drawing.diagrams import diagram_image
from ikyd.drawing.output_styles import with_styles
from ikyd.drawing.pages import page
from ikyd.drawing.templating import environment
from ikyd.files.card_facts import facts_for
from ikyd.games.tournament import Tournament
from ikyd.games.trials import Trials, summary
from ikyd.inference.deduction.clue_lists import ClueList, ShownClues
from ikyd.inference.deduction.grids.explaining.steps import GridWalk
from ikyd.inference.deduction.grids.grid_suspects import GridSuspects
from ikyd.inference.deduction.lineup import MOST_WORLDS
from ikyd.inference.deduction.statements import WordedClue
from ikyd.inference.induction.belief import Beliefs
from ikyd.inference.induction.conflict import Conflict
from ikyd.inference.induction.generality import Diagram
from ikyd.inference.induction.sequences import Teaching
from ikyd.inference.remaining import Remaining
from ikyd.rules.cards import Card
from ikyd.rules.deck import Deck
from ikyd.rules.grids.grid import LogicGrid
from ikyd.rules.grids.world import World
from ikyd.rules.rule import Rule
from ikyd.teaching.exercises.exercise import Exercise, Marked
from ikyd.teaching.lessons.checking import advice, walk
from ikyd.teaching.lessons.setup import LessonSetup

MAX_CARDS = 250
# A card with its facts beside it takes the room of several.
MOST_WITH_FACTS = 24


def as_html(value: object) -> str:
    """Returns HTML that needs no kernel or script, and still reads well where a viewer strips its styles."""
    names = _names_for(value)
    return with_styles(
        str(page("notebook", sheets=_sheets_for(value, names), played=_played(names), **names))
    )


def _played(names: dict[str, object]) -> object:
    """Returns whatever has the rules that the cards on show are judged by, or None."""
    return next((names[name] for name in ("lesson", "remaining", "deck") if name in names), None)


def _names_for(value: object) -> dict[str, object]:
    """Returns the names with which the template draws this value."""
    match value:
        case Card() | Rule() | Exercise() | Marked() | Conflict() | Beliefs():
            return {type(value).__name__.lower(): value}
        case Deck():
            most = MOST_WORLDS if value.worlds else MAX_CARDS
            first = value.cards[0]
            if facts_for(value).columns or first.face.caption.startswith(f"{first.name}\n"):
                most = MOST_WITH_FACTS
            return {"deck": value, "cards": value.cards[:most]}
        case ShownClues():
            return {"listed_clues": value}
        case WordedClue():
            return {"listed_clues": ClueList([value])}
        case LogicGrid():
            return {"grid": value}
        case World():
            return {"world": value}
        case GridWalk():
            return {"walk": value, "remaining": GridSuspects(value.grid, value.clues)}
        case Remaining():
            return {"remaining": value}
        case Teaching():
            return {"remaining": value.after, "heading": value.summary}
        case LessonSetup():
            return {
                "lesson": value,
                "walked": walk(value),
                "remarks": advice(value),
                "remaining": value.puzzle.remaining,
            }
        case Diagram():
            image, width = diagram_image(value)
            return {"image": image, "width": width, "described": repr(value), "lines": []}
        case Trials():
            from ikyd.drawing.plots import trials_image

            lines = [f"{name}: {summary(games)}" for name, games in value.by_strategy().items()]
            return {"image": trials_image(value), "width": 672, "described": repr(value), "lines": lines}
        case Tournament():
            from ikyd.drawing.plots import tournament_image

            lines = repr(value).splitlines()
            return {"image": tournament_image(value), "width": 672, "described": repr(value), "lines": lines}
        case _:
            raise TypeError(f"There is no picture of a {type(value).__name__}.")


def _sheets_for(value: object, names: dict[str, object]) -> list[str]:
    """Returns the style sheets that this value needs."""
    sheets = ["shared/base", "shared/pieces", "shared/panel"]
    remaining = names.get("remaining")
    if isinstance(remaining, Remaining):
        # The template for each kind of what remains names its own sheets.
        template = environment.get_template(f"remaining/{remaining.template}.html.j2")
        sheets += vars(template.module)["sheets"]
    if isinstance(value, Deck) and value.worlds:
        sheets += ["lessons/suspects", "lessons/logic_grid"]
    if isinstance(value, LogicGrid | World):
        sheets += ["lessons/staircase", "lessons/grid_worlds"]
    if "listed_clues" in names:
        sheets.append("lessons/suspects")
    if isinstance(value, Beliefs):
        sheets.append("notebook/beliefs")
    if isinstance(value, Exercise | Marked | LessonSetup):
        sheets.append("notebook/exercises")
    return sheets
