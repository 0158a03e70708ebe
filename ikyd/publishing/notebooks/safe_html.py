"""This module makes a notebook's HTML safe to stand in a page. It runs nothing and reaches nothing there."""

import re
from base64 import b64decode
from collections.abc import Callable, Mapping
from contextlib import suppress
from html import escape, unescape
from html.parser import HTMLParser
from urllib.parse import unquote

import nh3

from ikyd.common.translation import _, quoted
from ikyd.drawing.templating import styles
from ikyd.publishing.notebooks import formulas
from ikyd.publishing.notebooks.macros import Macros
from ikyd.publishing.notebooks.sources import Surroundings
from ikyd.publishing.notebooks.styling import PREFIX, declarations, scoped

_TAGS = """font big tfoot section address progress meter audio video source label
    svg g defs use path rect circle ellipse line polyline polygon text tspan marker pattern clipPath
    linearGradient radialGradient stop image
    math mi mn mo ms mtext mrow mfrac msqrt mroot msub msup msubsup munder mover munderover mtable mtr mtd"""
_ATTRIBUTES = """id class style title lang dir role align valign width height alt src href colspan rowspan
    span scope start reversed type open color size face bgcolor controls loop value min max hidden display
    viewBox preserveAspectRatio d x y x1 x2 y1 y2 cx cy r rx ry dx dy points transform fill fill-opacity
    fill-rule stroke stroke-width stroke-opacity stroke-linecap stroke-linejoin stroke-dasharray opacity
    text-anchor dominant-baseline font-size font-family font-weight font-style textLength lengthAdjust offset
    stop-color clip-path patternUnits patternTransform marker-start marker-end markerWidth markerHeight refX
    refY orient vector-effect paint-order"""
# Our own displays and still pictures also have these, which only their styles read.
_OUR_TAGS = {"button", "fieldset"}
_OUR_ATTRIBUTES = {"disabled", "tabindex", "data-said", "data-stage", "data-step", "data-widest"}
_OUR_MARK = re.compile(r"<style data-(?:sheets=|still>)")
_FRAMES = ("iframe", "embed", "object")
_CONTROLS = ("form", "input", "select", "textarea", "button", "canvas")
_CODE = ("pre", "code")
_TAG = re.compile(r'(<(?:[^>"]|"[^"]*")*>)')
_ON_THE_WEB = re.compile(r"(?i)https?://|//")
_BARE_ADDRESS = re.compile(r"https?://(?:(?!&[lg]t;)[^\s<\"()\ue000]|\([^\s<\"()]*\))+(?<![.,:;!?'”’])")
# Whatever is placed or drawn outside this element is cut off at its edge.
_HOLDER = '<div class="{}" style="contain: paint; overflow: auto hidden">{}</div>'


class _Survey(HTMLParser):
    """A survey finds what cleaning will take out: the styles, and whatever the author should be told of."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.css = ""
        self.frames: list[str] = []
        self.has_script = False
        self.has_controls = False
        self._is_in_style = False
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        self.has_script |= tag == "script" or any(name.startswith("on") for name in given)
        self.has_controls |= tag in _CONTROLS
        if tag in _FRAMES:
            self.frames.append(given.get("src") or given.get("data", ""))
        self._is_in_style = tag == "style" and "data-sheets" not in given
        if tag == "style":
            # The page has the students' sheets already, and a second copy would overrule the later ones.
            self.css += styles(*re.findall(r"\bnotebook/(?:beliefs|exercises)", given.get("data-sheets", "")))

    def handle_endtag(self, tag: str) -> None:
        self._is_in_style = False

    def handle_data(self, data: str) -> None:
        if self._is_in_style:
            self.css += data


def _link(address: str, words: str) -> str:
    whole = f"https:{address}" if address.startswith("//") else address
    return f'<a href="{escape(whole)}" rel="noopener noreferrer">{escape(words or whole)}</a>'


def _attribute(tag: str, name: str) -> str:
    """Returns an attribute's value, from a tag that nh3 wrote."""
    found = re.search(f' {name}="([^"]*)"', tag)
    return unescape(found[1]) if found else ""


class CellCleaner:
    """This cleans the HTML of one cell. `remark` hears of whatever could not be kept as it was."""

    def __init__(
        self,
        surroundings: Surroundings,
        attachments: Mapping[str, Mapping[str, str]],
        macros: Macros,
        remark: Callable[[str], None],
    ) -> None:
        self._surroundings = surroundings
        self._attachments = attachments
        self._macros = macros
        self._remark = remark

    def cleaned(self, html: str, *, is_markdown: bool = False) -> str:
        """Returns safe HTML with its TeX typeset, or "" if nothing is left. Markdown's TeX comes hidden."""
        is_ours = bool(_OUR_MARK.search(html))
        survey = _Survey(html)
        class_prefix = "" if is_ours else PREFIX
        safe = nh3.clean(
            html,
            tags={*nh3.ALLOWED_TAGS, *_TAGS.split(), *(_OUR_TAGS if is_ours else ())},
            clean_content_tags={"script", "style", "title", "annotation", "template", "textarea", *_FRAMES},
            attributes={"*": {*_ATTRIBUTES.split(), *(_OUR_ATTRIBUTES if is_ours else ())}, "a": {"name"}},
            generic_attribute_prefixes={"aria-"},
            # The last two never reach the page, but their author is told of them.
            url_schemes={"http", "https", "mailto", "tel", "data", "attachment", "file"},
            attribute_filter=lambda tag, name, value: _kept(tag, name, value, class_prefix),
        )
        safe = self._finished(safe, finds_tex=not (is_ours or is_markdown), finds_links=is_markdown)
        if survey.has_script:
            self._remark(_("Its script was left out, since a page runs none of a notebook’s."))
        if survey.has_controls and not is_ours:
            self._remark(_("Its buttons and fields were left out, since they would do nothing in a page."))
        for address in survey.frames:
            if _ON_THE_WEB.match(address):
                safe += f"<p>{_link(address, '')}</p>"
                self._remark(
                    _("A page can’t show {address} in a frame, so it links to it.").format(address=address)
                )
            else:
                self._remark(_("Its frame was left out."))
        # As in JupyterLab, an author's styles also apply to their other cells.
        holder = "notebook-display" if is_ours else "notebook-html"
        if css := scoped(formulas.as_typed(survey.css), f".ikyd .{holder}", class_prefix):
            safe += f"<style>{css}</style>"
        return _HOLDER.format(holder, safe) if safe.strip() else ""

    def _finished(self, safe: str, *, finds_tex: bool, finds_links: bool) -> str:
        """Returns cleaned HTML with its files inlined, its links mended and its formulas typeset."""
        finished = []
        in_code = in_link = in_svg = 0
        for at, piece in enumerate(_TAG.split(safe)):
            if at % 2:
                name = re.split(r"[\s>]", piece.lstrip("</"))[0]
                deeper = -1 if piece.startswith("</") else 1
                if name in _CODE:
                    in_code += deeper
                elif name == "a":
                    in_link += deeper
                elif name == "svg":
                    in_svg += deeper
                finished.append(self._tag(formulas.as_typed(piece), name, is_in_link=bool(in_link)))
            elif in_code or in_svg:
                finished.append(formulas.as_typed(piece))
            else:
                text = escape(formulas.hidden(unescape(piece)), quote=False) if finds_tex else piece
                if finds_links and not in_link:
                    text = _BARE_ADDRESS.sub(lambda address: _link(unescape(address[0]), ""), text)
                finished.append(formulas.typeset_in(text, self._macros, self._remark))
        return "".join(finished)

    def _tag(self, tag: str, name: str, *, is_in_link: bool) -> str:
        """Returns a tag whose address works in a page, or else what stands in for it."""
        attribute = "href" if name in ("a", "image") else "src"
        address = _attribute(tag, attribute)
        if not address:
            return tag
        working = self._link_to(address) if name == "a" else self._inlined(address)
        if working or name == "a":
            new = f' {attribute}="{escape(working)}"' if working else ""
            return re.sub(f' {attribute}="[^"]*"', lambda _old: new, tag, count=1)
        words = _attribute(tag, "alt")
        if _ON_THE_WEB.match(address):
            text = _(
                "A page loads nothing from the web, so it only links to {address}. "
                "To show it, save it beside the notebook."
            )
            self._remark(text.format(address=address))
            stand_in = escape(words or address) if is_in_link else _link(address, words)
        else:
            self._remark(_("The picture {name} was not found.").format(name=quoted(unquote(address))))
            stand_in = escape(words)
        # Any other element has an end tag to come.
        return stand_in if name in ("img", "source") else f"{stand_in}<{name} hidden>"

    def _link_to(self, address: str) -> str | None:
        if address.startswith("#"):
            return f"#{PREFIX}{address[1:]}"
        if re.match(r"(?i)https?://|mailto:|tel:", address):
            return address
        link = self._surroundings.link_to(address)
        if not link:
            text = _("{name} is not in the page, so the link to it is plain text.")
            self._remark(text.format(name=quoted(unquote(address[:200]))))
        return link

    def _inlined(self, address: str) -> str | None:
        if re.match("data:(?:image|audio|video)/", address):
            return address
        if address.startswith("attachment:"):
            name = address.removeprefix("attachment:")
            attached = self._attachments.get(unquote(name)) or self._attachments.get(name, {})
            for kind, content in attached.items():
                if kind == "image/svg+xml" and "<" in content:
                    return self._surroundings.address_of(kind, content.encode())
                if kind.startswith("image/"):
                    with suppress(ValueError):  # A damaged picture is as good as missing.
                        return self._surroundings.address_of(kind, b64decode(content))
            return None
        return None if _ON_THE_WEB.match(address) else self._surroundings.inlined(address)


def _kept(tag: str, name: str, value: str, class_prefix: str) -> str | None:
    """Returns what an attribute becomes, so that it names nothing of the page's. None leaves it out."""
    if name == "class":
        return " ".join(class_prefix + one for one in value.split())
    if name in ("id", "name", "aria-labelledby", "aria-describedby"):
        return " ".join(PREFIX + one for one in value.split())
    if name == "href" and tag not in ("a", "image"):
        return f"#{PREFIX}{value[1:]}" if value.startswith("#") else None
    if name == "src" and tag not in ("img", "audio", "video", "source"):
        return None
    if name == "style":
        value = declarations(value)
    return value.replace("url(#", f"url(#{PREFIX}")
