"""A page as a still picture, which needs no kernel, script or network."""

import re
from hashlib import blake2b

from markupsafe import Markup

from ikyd.drawing.pages import page
from ikyd.drawing.templating import STUDENT_STYLES, TEACHER_STYLES, styles

_RULE = re.compile(r"([^{}]+)\{[^{}]*\}")
_CLASS = re.compile(r"\.([a-z][\w-]*)")


def _used_by(html: str) -> str:
    """The styles, without most of those that can't apply. A notebook holds them once for each picture."""
    present = {name for names in re.findall(r'class="([^"]*)"', html) for name in names.split()}
    present |= {"ikyd", "window", "still"}

    def may_apply(selectors: str) -> bool:
        while (bare := re.sub(r"\([^()]*\)", "", selectors)) != selectors:
            selectors = bare
        return any(present.issuperset(_CLASS.findall(one)) for one in selectors.split(","))

    css = re.sub(r"(?s)/\*.*?\*/", "", styles(*STUDENT_STYLES, *TEACHER_STYLES, "notebook/still"))
    css = _RULE.sub(
        lambda rule: rule[0] if may_apply(rule[1]) and "data-voila] ." not in rule[1] else "", css
    )
    return re.sub(r"\s+", " ", re.sub(r"@[^{}]+\{\s*\}", "", css))


def still(html: str, of: str = "") -> str:
    """`of` is the id of a widget, which hides its picture for as long as it is live."""
    html = re.sub(r' (?:data-(?:do|value|key|input|focus)="[^"]*")', "", html)
    # Some viewers strip the styles, and it must still read well.
    html = re.sub(r'(?s)<button type="button" class="button.*?</button>|<input type="range".*?>', "", html)
    html = re.sub(r"<(img|svg) (?![^>]*width=)", r'<\1 width="28" ', html)
    css = _used_by(html + 'class="saved"' * bool(of))
    # Under a name of its own, so that it can't restyle a live widget, or a picture from another release.
    scope = f"ikyd-{blake2b(css.encode(), digest_size=4).hexdigest()}"
    # The id lifts every rule alike above JupyterLab's own for rendered HTML.
    css = re.sub(r"\.ikyd(\.ikyd)?", lambda found: f":is(.{scope},#_)" + f".{scope}" * bool(found[1]), css)
    return str(page("still", css=Markup(css), scope=scope, of=of, html=Markup(html)))
