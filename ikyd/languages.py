"""This module chooses the human language. Nothing else may import a language's package."""

from ikyd.english.language import English
from ikyd.rules.human_language import choose


def choose_language() -> None:
    """Chooses English, which is the only one so far. Whatever is shown, what is stored stays in English."""
    english = English()
    choose(shown=english, stored=english)
