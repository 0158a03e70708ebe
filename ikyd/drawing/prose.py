"""A lesson's Markdown. It has emphasis and lists, but no HTML, link or image, which could leave the room."""

from markdown_it import MarkdownIt
from markupsafe import Markup

_markdown = MarkdownIt("zero", {"breaks": True}).enable(
    ["emphasis", "list", "newline", "backticks", "escape"]
)


def paragraphs(text: str) -> Markup:
    return Markup(_markdown.render(text))


def inline(text: str) -> Markup:
    return Markup(_markdown.renderInline(text))
