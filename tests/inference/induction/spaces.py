"""The tests of induction share these small spaces of rules."""

from bs4 import BeautifulSoup

import ikyd
from tests.samples import zoo

DECK, ZOO = ikyd.load_deck("characters"), zoo()
THREE = ikyd.hypotheses(DECK, {"color = pink": 2, "number is odd": 1, "character = goat": 1})

NONE_LEFT = THREE.yes("pink cat 1").no("green taco 2").no("blue cat 1").no("pink cat 2")


def texts(rules):
    return [rule.text for rule in rules]


def shown(value):
    return BeautifulSoup(value._repr_html_(), "html.parser")
