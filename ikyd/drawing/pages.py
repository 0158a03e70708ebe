"""This module gives the templates the helpers that turn cards, rules and prose into pictures and markup."""

from markupsafe import Markup

from ikyd.common.bitsets import members
from ikyd.common.translation import capitalized
from ikyd.drawing import faces, formulas, pictures, prose, symbols
from ikyd.drawing.credits import credited
from ikyd.drawing.grid_news import newly_settled, settling_news
from ikyd.drawing.log_scale import LogScale
from ikyd.drawing.ring_pictures import RingPicture
from ikyd.drawing.staircase import Staircase, picture_of
from ikyd.drawing.templating import environment, render
from ikyd.inference.deduction.logic.term_diagrams import TermDiagram
from ikyd.inference.rule_proposals import family_name
from ikyd.rules.worlds import by_subject
from ikyd.teaching.lessons.setup import ages_in_words

environment.globals |= {
    "card_image": pictures.card_image,
    "face_of": faces.face_of,
    "without_facts": faces.without_facts,
    "in_play": faces.in_play,
    "emoji_image": pictures.emoji_image,
    "picture_image": pictures.picture_image,
    "rule_symbols": symbols.rule_symbols,
    "small_print": symbols.small_print,
    "credit_in_play": faces.credit_in_play,
    "swatch_image": pictures.swatch_image,
    "has_art": pictures.has_art,
    "symbol": symbols.symbol,
    "ages_in_words": ages_in_words,
    "by_subject": by_subject,
    "family_name": family_name,
    "members": members,
    "qr_image": pictures.qr_image,
    "staircase_of": Staircase,
    "picture_of": picture_of,
    "log_scale": LogScale,
    "newly_settled": newly_settled,
    "settling_news": settling_news,
    "RingPicture": RingPicture,
    "TermDiagram": TermDiagram,
    "zip": zip,
}
environment.filters |= {
    "paragraphs": prose.paragraphs,
    "inline": prose.inline,
    "formula": formulas.formula,
    "capitalized": capitalized,
    "grouped": "{:,}".format,
}


def page(name: str, /, **names: object) -> Markup:
    """Renders the HTML template of this name, and credits the pictures that it turns out to have."""
    with faces.new_page():
        return credited(render(f"{name}.html.j2", **names))
