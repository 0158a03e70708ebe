"""This module turns a cell that has been run into parts of a booklet."""

import re
from base64 import b64decode
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import groupby
from typing import Any

import msgspec
from nbformat import NotebookNode

from ikyd.common.translation import _
from ikyd.publishing.notebooks import formulas
from ikyd.publishing.notebooks.macros import Macros
from ikyd.publishing.notebooks.markdown import markdown_html
from ikyd.publishing.notebooks.reading import LAB_ONLY, REMOVED, tags_of
from ikyd.publishing.notebooks.running import raised
from ikyd.publishing.notebooks.safe_html import CellCleaner
from ikyd.publishing.notebooks.sources import Surroundings
from ikyd.screens.booklets.recipes import RECIPE_TYPE, AnyRecipe

Parts = Iterator[str | AnyRecipe]
Bundle = Mapping[str, Any]
_WIDGET = "application/vnd.jupyter.widget-view+json"
_PICTURES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp")
_SHOWN = ("text/html", "text/markdown", "text/latex", *_PICTURES, "application/json", "text/plain")
# These widgets only show something, or lay out others, so a page loses nothing of them.
_STILL = (
    "Box",
    "VBox",
    "HBox",
    "GridBox",
    "Output",
    "HTML",
    "HTMLMath",
    "Label",
    "Image",
    "Tab",
    "Accordion",
)
_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")


def _as_left_on_a_terminal(text: str) -> str:
    """Returns printed text without its colors, and with only the last state of a line that was rewritten."""
    lines = _TERMINAL_CODE.sub("", text).split("\n")
    return "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines).rstrip().lstrip("\n")


class ShownCell:
    """This gives a cell's parts. Its `remarks` then say what a page shows otherwise than JupyterLab does."""

    def __init__(
        self, cell: NotebookNode, widgets: Bundle, surroundings: Surroundings, macros: Macros
    ) -> None:
        """`widgets` has the last state of each of the notebook's widgets, by its id."""
        self.remarks: list[str] = []
        self._cell = cell
        self._tags = tags_of(cell)
        self._widgets = widgets
        self._surroundings = surroundings
        self._macros = macros
        self._cleaner = CellCleaner(surroundings, cell.get("attachments", {}), macros, self.remarks.append)
        # These are the widgets that are being shown, one within another.
        self._open: list[str] = []

    def parts(self) -> Parts:
        source = self._cell.source
        if REMOVED in self._tags and self._cell.cell_type == "markdown":
            formulas.note_macros(source, self._macros)
        if self._tags & {LAB_ONLY, REMOVED} or not source.strip():
            return
        if self._cell.cell_type == "markdown":
            yield self._markdown(source)
        elif self._cell.cell_type == "code":
            if "show-code" in self._tags:
                yield self._preformatted(source.strip("\n"), "code")
            if "remove-output" not in self._tags:
                yield from self._outputs(self._cell.get("outputs", ()))
        else:
            # A raw cell is often code that has been put aside.
            self.remarks.append(_("It is a raw cell, so it was left out. To show it, make it Markdown."))

    def _markdown(self, text: str) -> str:
        html = self._cleaner.cleaned(markdown_html(text), is_markdown=True)
        return self._surroundings.without_paths(html)

    def _html(self, html: str) -> str:
        return self._surroundings.without_paths(self._cleaner.cleaned(html))

    def _preformatted(self, text: str, tag: str = "samp") -> str:
        words = escape(self._surroundings.without_paths(text))
        return f'<pre tabindex="0"><{tag}>{words}</{tag}></pre>' if text.strip() else ""

    def _outputs(self, outputs: Sequence[Bundle]) -> Parts:
        warnings = "".join(output["text"] for output in outputs if output.get("name") == "stderr")
        if said := _as_left_on_a_terminal(warnings):
            self.remarks.append(
                _("Its warning was left out: {words}").format(words=said.splitlines()[0][:300])
            )
        shown = (output for output in outputs if output.get("name") != "stderr")
        for kind, run in groupby(shown, lambda output: output["output_type"]):
            if kind == "stream":
                yield self._preformatted(_as_left_on_a_terminal("".join(output["text"] for output in run)))
                continue
            for output in run:
                if kind != "error":
                    yield from self._display(output["data"], output.get("metadata", {}))
                elif "raises-exception" in self._tags:
                    # The traceback is left out, since it quotes the code.
                    yield self._preformatted(_as_left_on_a_terminal(f"{output['ename']}: {output['evalue']}"))
                else:
                    # An Output widget catches what is raised within it, so the run went on.
                    raise raised(output["ename"], output["evalue"])

    def _display(self, data: Bundle, metadata: Bundle) -> Parts:
        if RECIPE_TYPE in data:
            yield msgspec.convert(data[RECIPE_TYPE], AnyRecipe)
            return
        if _WIDGET in data and data[_WIDGET]["model_id"] in self._widgets:
            yield from self._widget(data[_WIDGET]["model_id"])
            return
        kind = next((kind for kind in _SHOWN if kind in data), "")
        if kind in ("", "text/plain") and (unknown := sorted(data.keys() - {kind})):
            self.remarks.append(_("Its output of the type {kind} was left out.").format(kind=unknown[0]))
        elif kind == "text/html":
            yield self._html(data[kind])
        elif kind == "text/markdown":
            yield self._markdown(data[kind])
        elif kind == "text/latex":
            yield self._markdown(f"<div>{escape(formulas.hidden(data[kind]))}</div>")
        elif kind in _PICTURES:
            content = data[kind].encode() if kind == "image/svg+xml" else b64decode(data[kind])
            yield self._picture(kind, content, {**metadata, **metadata.get(kind, {})})
        elif kind == "application/json":
            yield self._preformatted(msgspec.json.format(msgspec.json.encode(data[kind])).decode())
        elif kind:
            yield self._preformatted(_as_left_on_a_terminal(data[kind]))

    def _picture(self, kind: str, content: bytes, about: Bundle) -> str:
        address = self._surroundings.address_of(kind, content)
        width = f' width="{escape(str(about["width"]))}"' if about.get("width") else ""
        words = escape(str(about.get("alt") or _("A figure")))
        return f'<p><img src="{address}" alt="{words}"{width}></p>'

    def _widget(self, model_id: str) -> Parts:
        if model_id in self._open or model_id not in self._widgets:
            return
        self._open.append(model_id)
        state = self._widgets[model_id]["state"]
        if ours := state.get("for_booklet"):
            if "why" in ours:
                self.remarks.append(_("Its widget is only a picture. {why}").format(why=ours["why"]))
                yield f"<p><i>{escape(_('This is only a picture. It can’t be played here.'))}</i></p>"
            yield from self._display(ours["data"], {})
        else:
            yield from self._other_widget(self._widgets[model_id])
        self._open.pop()

    def _other_widget(self, model: Bundle) -> Parts:
        """Yields what a widget that is not ours was showing when the run ended."""
        state = model["state"]
        kind = model["model_name"].removesuffix("Model")
        if kind not in _STILL:
            text = _(
                "Only ikyd’s widgets work in a page, so its {kind} is shown as it stood, and does nothing."
            )
            self.remarks.append(text.format(kind=kind))
        if "children" in state:
            titles = state.get("titles", ())
            for at, child in enumerate(state["children"]):
                if at < len(titles) and titles[at]:
                    yield self._html(f"<p><b>{escape(titles[at])}</b></p>")
                yield from self._widget(child.removeprefix("IPY_MODEL_"))
        elif kind == "Output":
            yield from self._outputs(state["outputs"])
        elif kind in ("HTML", "HTMLMath"):
            yield self._html(f"{escape(state['description'])} {state['value']}")
        elif kind == "Image" and state["format"] != "url":
            for buffer in model.get("buffers", ()):
                yield self._picture(f"image/{escape(state['format'])}", b64decode(buffer["data"]), state)
        else:
            words = [
                str(one) for one in (state.get("description"), _setting(kind, state)) if one not in (None, "")
            ]
            if words:
                yield self._html(f"<p>{escape(': '.join(words))}</p>")


def _setting(kind: str, state: Bundle) -> object:
    """Returns what a slider, a list or a field was set to."""
    if kind == "Password":
        return None
    if "_options_labels" not in state:
        return state.get("value")
    chosen = state["index"] if isinstance(state["index"], list) else [state["index"]]
    return ", ".join(state["_options_labels"][at] for at in chosen if at is not None)
