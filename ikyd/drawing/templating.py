"""The Jinja environment. It escapes all text, so a user's words can never become markup."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ikyd.logic.translation import catalog

_HERE = Path(__file__).parent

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
