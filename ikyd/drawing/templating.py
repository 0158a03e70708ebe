"""The Jinja environment escapes all text, so a user's words can never become markup."""

import posixpath
import re
from base64 import b64encode
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ikyd.common.tex.finding import authored
from ikyd.common.translation import catalog
from ikyd.drawing.prose import with_tex
from ikyd.drawing.template_cache import TemplateCache

_HERE = Path(__file__).parent
_WEB = _HERE.parent / "web"
# The sheets are in the order that they have in a page, where a later one wins over an earlier one.
STUDENT_STYLES = (
    *("shared/base", "shared/pieces", "shared/panel", "shared/controls", "shared/frame", "shared/rule_box"),
    *("shared/tex", "lessons/lesson", "lessons/stage", "lessons/outcomes", "lessons/figures"),
    *("students/home", "students/practice", "students/invitation"),
    *("games/game", "games/game_projected", "games/game_narrow", "games/lobby", "games/line"),
    *("games/venn", "games/rings", "games/rings_narrow", "games/review", "games/advice"),
    "students/explorer",
    *("lessons/stepper", "lessons/conjecture", "lessons/suspects", "lessons/suspects_projected"),
    *(
        "lessons/logic_grid",
        "lessons/staircase",
        "lessons/grid_worlds",
        "lessons/grid_screens",
        "lessons/solver",
        "lessons/solver_grid",
        "lessons/solver_narrow",
        "lessons/half_cards",
        "lessons/whole_class",
        "games/who",
    ),
    *("logic/truth_table", "logic/arguments", "logic/filling", "logic/symbols", "logic/rings"),
    *("logic/knowledge", "logic/logic_projected"),
    *("students/seat", "students/who", "students/published", "students/notebook_owner"),
    "students/booklet",
)
TEACHER_STYLES = (
    "teacher/console",
    "teacher/progress",
    *("teacher/habits", "teacher/students", "teacher/class_list", "teacher/homework", "teacher/gradebook"),
    "teacher/projector",
    "teacher/maker",
    "teacher/pasting",
    "teacher/entering",
    "teacher/kiosks",
)

environment = Environment(
    loader=FileSystemLoader(_HERE / "templates"),
    bytecode_cache=TemplateCache(_HERE),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    extensions=["jinja2.ext.i18n"],
)
environment.install_gettext_translations(catalog, newstyle=True)  # type: ignore[attr-defined]
environment.filters |= {"tex": with_tex, "authored": authored}


def render(template: str, /, **names: object) -> Markup:
    return Markup(environment.get_template(template).render(names))


@cache
def styles(*names: str) -> str:
    """Returns the named sheets of styles/ as one text."""
    return "\n".join((_HERE / "styles" / f"{name}.css").read_text(encoding="utf-8") for name in names)


@cache
def script(name: str) -> str:
    """Returns a module of web/ that needs no other file, as each of its imports has become a data address."""

    def address(statement: re.Match[str]) -> str:
        path = posixpath.join(posixpath.dirname(name), statement[1])
        imported = script(posixpath.normpath(path))
        return f'from "data:text/javascript;base64,{b64encode(imported.encode()).decode()}"'

    return re.sub(r'from "(\.[\w./]+\.js)"', address, (_WEB / name).read_text(encoding="utf-8"))
