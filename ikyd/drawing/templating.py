"""The Jinja environment. It escapes all text, so a user's words can never become markup."""

import re
from base64 import b64encode
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ikyd.common.translation import catalog

_HERE = Path(__file__).parent
STUDENT_STYLES = (
    *("base", "pieces", "panel", "controls", "frame", "lesson", "stage", "outcomes", "figures", "home"),
    *(
        "game",
        "lobby",
        "line",
        "venn",
        "rings",
        "review",
        "explorer",
        "stepper",
        "conjecture",
        "suspects",
        "logic_grid",
        "half_cards",
        "whole_class",
        "seat",
    ),
)
TEACHER_STYLES = ("console", "progress", "habits", "projector", "maker")

environment = Environment(
    loader=FileSystemLoader(_HERE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    extensions=["jinja2.ext.i18n"],
)
environment.install_gettext_translations(catalog, newstyle=True)  # type: ignore[attr-defined]


def render(template: str, /, **names: object) -> Markup:
    return Markup(environment.get_template(template).render(names))


@cache
def styles(*names: str) -> str:
    """The named style sheets, joined."""
    return "\n".join((_HERE / "styles" / f"{name}.css").read_text(encoding="utf-8") for name in names)


@cache
def script(name: str) -> str:
    """A module of web/ that needs no other file: each of its imports has become a data address."""

    def address(found: re.Match[str]) -> str:
        return f'from "data:text/javascript;base64,{b64encode(script(found[1]).encode()).decode()}"'

    return re.sub(r'from "\./(\w+\.js)"', address, (_HERE.parent / "web" / name).read_text(encoding="utf-8"))
