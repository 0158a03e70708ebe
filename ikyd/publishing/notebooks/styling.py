"""This module keeps a notebook's styles to the notebook's own HTML."""

from collections.abc import Iterable
from typing import Any

import tinycss2

# An author's ids and classes begin with this, so that none of them is one of the page's.
PREFIX = "nb-"


def _reaches_out(tokens: Iterable[Any]) -> bool:
    """Says whether a value names a file or an address, which a page can't fetch and must not give away."""
    for token in tokens:
        if token.type == "url" and not token.value.startswith(("data:", "#")):
            return True
        if token.type != "function":
            continue
        if token.lower_name.endswith(("url", "src", "image", "image-set")):
            if not tinycss2.serialize(token.arguments).strip("\"' ").startswith("data:"):
                return True
        elif _reaches_out(token.arguments):
            return True
    return False


def declarations(content: Any) -> str:
    """Returns the plain declarations in a style attribute or a rule's body, without any nested rules."""
    return ";".join(
        one.serialize().strip()
        for one in tinycss2.parse_blocks_contents(content)
        if one.type == "declaration" and not _reaches_out(one.value)
    )


def _prefixed(selector: list[Any], class_prefix: str) -> str:
    words = []
    for token in selector:
        if token.type == "hash":
            words.append(f"#{PREFIX}{token.serialize()[1:]}")
        elif token == ".":
            words.append(f".{class_prefix}")
        elif token.type == "function":
            name = tinycss2.serialize_identifier(token.name)
            words.append(f"{name}({_prefixed(token.arguments, class_prefix)})")
        else:
            words.append(token.serialize())
    return "".join(words).strip()


def _selectors(prelude: list[Any], scope: str, class_prefix: str) -> str:
    selectors: list[list[Any]] = [[]]
    for token in prelude:
        if token == ",":
            selectors.append([])
        elif token.type != "comment":
            selectors[-1].append(token)
    written = [_prefixed(selector, class_prefix) for selector in selectors]
    # One that begins with + or ~ would reach the scope's neighbors.
    return ",".join(f"{scope} {one}" for one in written if one and one[0] not in "+~")


def scoped(css: Any, scope: str, class_prefix: str) -> str:
    """Returns a style sheet whose rules apply only within `scope`. It imports and defines nothing."""
    rules = []
    for rule in tinycss2.parse_stylesheet(css):
        if rule.type == "qualified-rule":
            if selectors := _selectors(rule.prelude, scope, class_prefix):
                rules.append(f"{selectors}{{{declarations(rule.content)}}}")
        elif rule.type == "at-rule" and rule.lower_at_keyword in ("media", "container", "supports"):
            inner = scoped(rule.content or [], scope, class_prefix)
            rules.append(f"@{rule.lower_at_keyword}{tinycss2.serialize(rule.prelude)}{{{inner}}}")
    # This can only be in a string, where it would end the style element.
    return "".join(rules).replace("</", "<\\/")
