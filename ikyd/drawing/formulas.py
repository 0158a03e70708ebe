"""This module marks up the signs of logic, so that a screen reader says them in words."""

from markupsafe import Markup, escape


def formula(text: str) -> Markup:
    """Returns a formula as it was written."""
    return Markup('<span class="formula">{}</span>').format(escape(text))
