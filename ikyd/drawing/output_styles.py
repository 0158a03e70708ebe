"""This module fills in the styles of a notebook's output.

A template leaves an empty style element that names its sheets. A live output is filled at once, so it needs
no kernel or network later. The kit's own notebooks are stored with those elements empty, so that a change of
style rewrites none of them, and they are filled when they are copied for a teacher.
"""

import re
from functools import cache
from hashlib import blake2b

from ikyd.drawing.templating import STUDENT_STYLES, TEACHER_STYLES, styles

_FOR_A_VALUE = re.compile(r'<style data-sheets="([^"]+)"></style>')
_FOR_A_STILL = "<style data-still></style>"
# Any prose may have formulas, so these sheets come with the markup that needs them.
_FOR_PROSE = {'<span class="tex': "shared/tex", "<span data-said=": "logic/symbols"}
_RULE = re.compile(r"([^{}]+)\{[^{}]*\}")
_IN_BRACKETS = re.compile(r"\([^()]*\)")
_CLASS = re.compile(r"\.([a-z][\w-]*)")


def with_styles(html: str) -> str:
    """Returns the output with its empty style element filled. Any other HTML comes back as it is."""
    if _FOR_A_STILL in html:
        return _styled_still(html)
    return _FOR_A_VALUE.sub(_filled, html)


def _filled(empty_element: re.Match[str]) -> str:
    sheets = empty_element[1]
    for_prose = [
        sheet for mark, sheet in _FOR_PROSE.items() if mark in empty_element.string and sheet not in sheets
    ]
    return f'<style data-sheets="{sheets}">{_on_one_line(*sheets.split(), *for_prose)}</style>'


def _styled_still(html: str) -> str:
    """Returns a widget's still picture with the styles that it uses, under a class of its own."""
    css = _used_by(html)
    # Under that class, the styles can't reach a live widget, or a picture from another release.
    scope = f"ikyd-{blake2b(css.encode(), digest_size=4).hexdigest()}"
    # The id lifts every rule alike above JupyterLab's own for rendered HTML.
    css = css.replace(".ikyd.ikyd", f".ikyd.{scope}")
    css = re.sub(r"\.ikyd(?!-)", f":is(.{scope},#_)", css)
    html = html.replace('<div class="window still', f'<div class="{scope} window still', 1)
    return html.replace(_FOR_A_STILL, f"<style data-still>{css}</style>", 1)


@cache
def _on_one_line(*sheets: str) -> str:
    """Returns the sheets without comments or line ends, since a notebook's file repeats them."""
    without_comments = re.sub(r"(?s)/\*.*?\*/", "", styles(*sheets))
    return re.sub(r"\s+", " ", without_comments)


def _used_by(html: str) -> str:
    """Returns every screen's styles, without most of the rules that can't apply to this one."""
    present = {"ikyd"}
    for classes in re.findall(r'class="([^"]*)"', html):
        present.update(classes.split())

    def if_it_may_apply(rule: re.Match[str]) -> str:
        if any(classes <= present for classes in _classes_needed(rule[1])):
            return rule[0]
        return ""

    css = _RULE.sub(if_it_may_apply, _on_one_line(*STUDENT_STYLES, *TEACHER_STYLES, "notebook/still"))
    # A block such as @media may be left with no rules in it.
    return re.sub(r"@[^{}]+\{\s*\}", "", css)


@cache
def _classes_needed(selectors: str) -> list[set[str]]:
    """Returns the classes that each of a rule's selectors needs. A rule for a served app has no use here."""
    if "data-voila] ." in selectors:
        return []
    # A class in brackets, as in :not(.wide), need not be present.
    while _IN_BRACKETS.search(selectors):
        selectors = _IN_BRACKETS.sub("", selectors)
    return [set(_CLASS.findall(selector)) for selector in selectors.split(",")]
