"""A lesson's Markdown has emphasis and lists, but no HTML, link or image, which could reach the internet."""

from markdown_it import MarkdownIt
from markupsafe import Markup

_markdown = MarkdownIt("zero", {"breaks": True}).enable(
    ["emphasis", "list", "newline", "backticks", "escape"]
)


def paragraphs(text: str) -> Markup:
    """Returns Markdown as HTML paragraphs and lists."""
    return Markup(_markdown.render(text))


def runs(text: str) -> list[tuple[str, bool, bool]]:
    """Returns each stretch of the text, with whether it is bold and whether it is italic, for paper."""
    text = text.strip()
    if not text:
        return []
    stretches = []
    depths = {"strong": 0, "em": 0}
    for token in _markdown.parseInline(text)[0].children or ():
        if token.tag in depths:
            depths[token.tag] += token.nesting
        else:
            words = "\n" if token.tag == "br" else token.content
            stretches.append((words, depths["strong"] > 0, depths["em"] > 0))
    return stretches


def inline(text: str) -> Markup:
    """Returns Markdown as HTML that can stand within a line."""
    return Markup(_markdown.renderInline(text))
