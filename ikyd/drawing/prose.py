"""A lesson's Markdown has emphasis, lists and TeX, but no HTML, link or image that could reach the web."""

from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape

from ikyd.common.tex.finding import authored, is_display, pieces, swallowed_command, tex_at
from ikyd.common.tex.typesetting import Typeset, typeset
from ikyd.drawing.formulas import with_signs

# A stretch of text or a formula's picture, whether it is bold, and whether it is italic.
Run = tuple[str | dict[str, object], bool, bool]
# A formula of more ems than this may be too wide for a phone, so a keyboard must be able to scroll it.
_WIDE = 12
# A display shrinks to this share of its size before it scrolls.
_SMALLEST = 0.75


def _read_tex(state: StateInline, is_silent: bool) -> bool:
    """This is the rule by which Markdown takes TeX whole, so that its * and _ are not emphasis."""
    tex = tex_at(state.src, state.pos)
    if not tex:
        return False
    if not is_silent:
        state.push("tex", "", 0).content = tex[0]
    state.pos = tex.end()
    if is_display(tex[0]) and typeset(tex[0]):
        # It ends its own line.
        state.pos = len(state.src) - len(state.src[tex.end() :].lstrip())
    return True


def _formula(tex: str) -> Markup:
    done = typeset(tex)
    return formula(tex, done) if done else escape(tex)


def formula(tex: str, done: Typeset) -> Markup:
    """Returns typeset TeX as a picture, followed by its words for whoever listens."""
    style = f"width: {done.width}em; vertical-align: {-done.depth}em"
    if is_display(tex):
        style += f"; min-width: {done.width * _SMALLEST:.2f}em"
    picture = Markup(done.svg.replace("<svg ", f'<svg aria-hidden="true" style="{style}" ', 1))
    opening = Markup('<span class="tex">')
    if is_display(tex):
        scrolls = Markup(' tabindex="0"') if done.width > _WIDE else ""
        opening = Markup('<span class="tex tex-display"{}>').format(scrolls)
    words = f" {done.words} " if is_display(tex) else done.words
    return opening + picture + Markup('<span class="unseen">{}</span></span>').format(words)


def _render_tex(_renderer: object, tokens: Sequence[Token], at: int, *_others: object) -> str:
    return str(_formula(tokens[at].content))


def _render_words(_renderer: object, tokens: Sequence[Token], at: int, *_others: object) -> str:
    """Returns text or code, in which any signs of logic have their words for a screen reader."""
    token = tokens[at]
    if token.type == "code_inline":
        return f"<code>{with_signs(token.content)}</code>"
    # Markdown leaves an apostrophe as it is.
    return str(with_signs(token.content)).replace("&#39;", "'").replace("&#34;", "&quot;")


_markdown = MarkdownIt("zero", {"breaks": True}).enable(
    ["emphasis", "list", "newline", "backticks", "escape"]
)
_markdown.inline.ruler.before("escape", "tex", _read_tex)
_markdown.add_render_rule("tex", _render_tex)
_markdown.add_render_rule("text", _render_words)
_markdown.add_render_rule("code_inline", _render_words)


def paragraphs(text: str) -> Markup:
    """Returns Markdown as HTML paragraphs and lists."""
    # A line of a formula that begins with a minus sign must not begin a list.
    unbroken = [
        piece.replace("\n", " ") if is_tex and not swallowed_command(piece) else piece
        for piece, is_tex in pieces(authored(text))
    ]
    return Markup(_markdown.render("".join(unbroken)))


def inline(text: str) -> Markup:
    """Returns Markdown as HTML that can stand within a line."""
    return Markup(_markdown.renderInline(text))


def with_tex(value: object, is_logic: bool = False) -> Markup:
    """Returns a clue or any plain text as HTML. Only the TeX that its author wrote is typeset."""
    text = value if isinstance(value, str) else str(value)
    return Markup().join(
        _formula(piece) if is_tex else with_signs(piece, is_logic=is_logic) for piece, is_tex in pieces(text)
    )


def _printed(tex: str) -> str | dict[str, object]:
    done = typeset(tex)
    if not done:
        return tex
    sizes = {"width": done.width, "height": done.height, "depth": done.depth}
    return {"svg": done.svg, "words": done.words, "is_display": is_display(tex), **sizes}


def runs(text: str) -> list[Run]:
    """Returns each stretch of Markdown, for paper."""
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
            shown = _printed(words) if token.type == "tex" else words
            stretches.append((shown, depths["strong"] > 0, depths["em"] > 0))
    return stretches


def plain_runs(text: str) -> list[Run]:
    """Returns each stretch of plain text, for paper. Only its author's TeX is typeset."""
    return [(_printed(piece) if is_tex else piece, False, False) for piece, is_tex in pieces(text)]
