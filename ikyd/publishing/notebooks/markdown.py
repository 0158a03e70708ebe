"""This module turns a notebook's Markdown into HTML as JupyterLab does. That HTML is not yet safe."""

import re

from markdown_it import MarkdownIt

from ikyd.publishing.notebooks import formulas

_markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
# Every address is judged when the HTML is cleaned. One that was refused here would be shown as text.
_markdown.validateLink = lambda url: True  # type: ignore[method-assign]
_BOXES = {"[ ]": "☐", "[x]": "☑"}


def markdown_html(text: str) -> str:
    """Returns HTML in which each formula is still hidden, and each heading has JupyterLab's anchor."""
    tokens = _markdown.parse(formulas.hidden(text))
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            inner = tokens[at + 1].children or ()
            words = "".join(one.content for one in inner if one.type in ("text", "code_inline"))
            token.attrSet("id", "-".join(words.split()))
    html: str = _markdown.renderer.render(tokens, _markdown.options, {})
    return re.sub(r"(<li>(?:\n<p>)?)(\[[ x]\]) ", lambda task: f"{task[1]}{_BOXES[task[2]]} ", html)
