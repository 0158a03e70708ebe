"""A lesson's Markdown. It has emphasis and lists, but no HTML, link or image, which could leave the room."""

from markdown_it import MarkdownIt
from markupsafe import Markup

_markdown = MarkdownIt("zero", {"breaks": True}).enable(
    ["emphasis", "list", "newline", "backticks", "escape"]
)


def paragraphs(text: str) -> Markup:
    return Markup(_markdown.render(text))


def runs(text: str) -> list[tuple[str, bool, bool]]:
    """For paper: each stretch of text, and whether it is bold and whether italic."""
    found, depths = [], {"strong": 0, "em": 0}
    for token in _markdown.parseInline(text.strip())[0].children or () if text.strip() else ():
        if token.tag in depths:
            depths[token.tag] += token.nesting
        else:
            found.append(
                ("\n" if token.tag == "br" else token.content, depths["strong"] > 0, depths["em"] > 0)
            )
    return found


def inline(text: str) -> Markup:
    return Markup(_markdown.renderInline(text))
