"""These are the words for the signs of logic, whether a formula is in TeX or in plain text."""

from ikyd.common.translation import _

# Without its brackets, ¬(p ∧ q) would sound just like ¬p ∧ q.
CONNECTIVE_WORDS = {
    "¬": _("not"),
    "∧": _("and"),
    "∨": _("or"),
    "⊕": _("exclusive or"),
    "→": _("implies"),
    "↔": _("if and only if"),
    "(": _("open paren"),
    ")": _("close paren"),
    "∴": _("therefore"),
    "⊤": _("true"),
    "⊥": _("false"),
}
