"""Cards, decks, rules and hypotheses as a notebook displays them."""

from markupsafe import Markup

from ikyd.drawing.pages import page
from ikyd.drawing.templating import styles
from ikyd.logic.cards import Card
from ikyd.logic.deck import Deck
from ikyd.logic.display import Pictured
from ikyd.logic.hypotheses import Hypotheses
from ikyd.logic.panel import panel
from ikyd.logic.rules import Rule

MAX_CARDS = 250


def as_html(value: Pictured) -> str:
    """HTML that needs no kernel or script, and still reads well where a viewer strips its styles."""
    names: dict[str, object]
    match value:
        case Card():
            names = {"card": value}
        case Deck():
            names = {"deck": value, "cards": value.cards[:MAX_CARDS]}
        case Rule():
            names = {"rule": value}
        case Hypotheses():
            names = {"seen": value, "view": panel(value)}
        case _:
            raise TypeError(f"There is no picture of a {type(value).__name__}.")
    return str(page("notebook", css=Markup(styles("base", "pieces", "panel")), **names))
