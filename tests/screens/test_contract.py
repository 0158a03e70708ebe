"""Every screen keeps one contract with its templates and its presenter."""

import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import pytest
from jinja2 import Environment, nodes

import ikyd
from ikyd.common.settings import Settings
from ikyd.screens import launch
from ikyd.screens.presenter import Presenter
from ikyd.teaching.steps.step import Step
from tests.presses import ACTION, IMPLIED, send

PACKAGE = Path(ikyd.__file__).parent
TEMPLATES = {path: path.read_text(encoding="utf-8") for path in PACKAGE.glob("drawing/templates/**/*.j2")}


def texts_of(node):
    """Returns whatever an argument can come to, if it is a text or a choice of texts."""
    if isinstance(node, nodes.CondExpr):
        return texts_of(node.expr1) | texts_of(node.expr2)
    return {node.value} if isinstance(node, nodes.Const) and node.value else set()


def actions_in_templates():
    """Returns the actions that are written out, or handed to a macro as its `do`, `escape` or `tap`."""
    jinja = Environment(extensions=["jinja2.ext.i18n"])
    trees = [jinja.parse(text) for text in TEMPLATES.values()]
    places = {
        macro.name: at
        for tree in trees
        for macro in tree.find_all(nodes.Macro)
        for at, argument in enumerate(macro.args)
        if argument.name in ("do", "escape", "tap")
    }
    found = {do for text in TEMPLATES.values() for do in ACTION.findall(text) if "{" not in do}
    for call in (call for tree in trees for call in tree.find_all(nodes.Call)):
        name = getattr(call.node, "attr", getattr(call.node, "name", ""))
        if places.get(name, 99) < len(call.args):
            found |= texts_of(call.args[places[name]])
    return found


def handlers():
    modules = [
        importlib.import_module(module.name)
        for module in pkgutil.walk_packages(ikyd.__path__, "ikyd.")
        if module.name.startswith(("ikyd.screens", "ikyd.teaching.answers"))
    ]
    names = {
        name
        for module in modules
        for _name, one in inspect.getmembers(module, inspect.isclass)
        for name in dir(one)
        if not issubclass(one, Step)
    }
    return {name[3:].replace("_", "-") for name in names if name.startswith("on_")}


def test_templates_and_handlers_name_the_same_actions():
    """That each is on the right screen is checked on every page that any test draws."""
    by_script, on_a_rule, of_a_dialog = {*sum(IMPLIED.values(), ())}, {"look", "cross"}, {"confirm", "stay"}
    # A table that was left half filled comes back by one press, which no control makes.
    of_a_saved_draft = {"fill"}
    assert actions_in_templates() | by_script | on_a_rule | of_a_saved_draft == handlers() | of_a_dialog


def test_an_unknown_action_is_answered_and_changes_nothing():
    window = ikyd.lesson("cross-it-out")
    assert send(window) == send(window, "nexxt")
    assert window.frame["trouble"] == "That does nothing here."


@pytest.mark.parametrize("request_", [None, "next", {"do": "next"}, {"do": 1, "value": "", "turn": "0"}])
def test_a_presenter_ignores_what_is_no_request(request_, tmp_path):
    assert Presenter(launch.home(Settings(tmp_path))).handle(request_) == []


def test_sql_lives_in_classroom_and_variables_are_read_in_settings():
    def files_with(pattern):
        found = (
            path for path in PACKAGE.rglob("*.py") if re.search(pattern, path.read_text(encoding="utf-8"))
        )
        return {path.relative_to(PACKAGE) for path in found}

    sql = files_with(
        r"\b(SELECT|INSERT|UPDATE|DELETE|PRAGMA|WHERE|sqlite3)\b|works\.where\(|store\.(rows|value|change)\("
    )
    assert {path.parts[0] for path in sql} == {"classroom"}
    assert files_with("IKYD_") == {Path("common/settings.py")}
