"""These puzzles ask whether arguments of letters are valid.

An argument's English is stored with it and is not translated, just as a lesson's is not.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from ikyd.common.chance import shuffled
from ikyd.common.translation import N_, _, capitalized
from ikyd.rules.logic.form import ArgumentForm, WordedSentence
from ikyd.rules.logic.propositions import Proposition
from ikyd.rules.logic.reading import proposition
from ikyd.rules.logic.spelling import grouped
from ikyd.teaching.puzzles.logic.twins import QUESTIONS, LogicLevel, Twins, denial, disguised, drawn_forms
from ikyd.teaching.steps import AnyStep
from ikyd.teaching.steps.logic.counterexample import Counterexample
from ikyd.teaching.steps.logic.valid import Valid

# A form's last sentence is its conclusion.
_PONENS = Twins("p → q, p, q", "p → q, q, p")
_TOLLENS = Twins("p → q, ¬q, ¬p", "p → q, ¬p, ¬q")
_EITHER = Twins("p ∨ q, ¬p, q", "p ∨ q, p, ¬q")
_NOT_BOTH = Twins("¬(p ∧ q), p, ¬q", "¬(p ∧ q), ¬p, q")
_CHAIN = Twins("p → q, q → r, p → r", "p → q, r → q, p → r")
_NAMES = {
    _PONENS.yes: N_("This form is called **modus ponens**. Can you make up another like it?"),
    _PONENS.no: N_("This fallacy is called **affirming the consequent**. Why is it tempting?"),
    _TOLLENS.yes: N_("This form is called **modus tollens**. Can you make up another like it?"),
    _TOLLENS.no: N_("This fallacy is called **denying the antecedent**. Why is it tempting?"),
    _EITHER.yes: N_("This form is called **disjunctive syllogism**. Can you make up another like it?"),
    _EITHER.no: N_("This fallacy is called **affirming a disjunct**. Why is it tempting?"),
    _NOT_BOTH.yes: N_("This form is called **conjunctive syllogism**. Can you make up another like it?"),
    _NOT_BOTH.no: N_("This fallacy is called **denying a conjunct**. Why is it tempting?"),
    _CHAIN.yes: N_("This form is called **hypothetical syllogism**. Can you make up another like it?"),
    _CHAIN.no: N_("This fallacy is a **broken chain**. Which arrow would you turn around to mend it?"),
}
_TWO_PREMISES = (
    _PONENS,
    _TOLLENS,
    _EITHER,
    _CHAIN,
    Twins("p → q, q → r, ¬r → ¬p", "p → q, q → r, ¬p → ¬r"),
    Twins("p ∨ q, q → r, ¬p → r", "p ∨ q, r → q, ¬p → r"),
)
_THREE_PREMISES = (
    Twins("p → q, q → r, p, r", "p → q, r → q, p, r"),
    Twins("p → q, q → r, ¬r, ¬p", "p → q, q → r, ¬p, ¬r"),
    Twins("p ∨ q, q → r, ¬p, r", "p ∨ q, r → q, ¬p, r"),
    Twins("p ∨ q, p → r, ¬r, q", "p ∨ q, p → r, r, ¬q"),
    Twins("(p ∧ q) → r, p, ¬r, ¬q", "(p ∧ q) → r, p, r, q"),
    Twins("p → (q ∨ r), p, ¬q, r", "p → (q ∨ r), p, q, ¬r"),
    Twins("p ↔ q, q → r, ¬r, ¬p", "p ↔ q, r → q, ¬r, ¬p"),
    Twins("¬(p ∧ q), r → q, p, ¬r", "¬(p ∧ q), q → r, p, ¬r"),
)
_DILEMMAS_AND_CLASHES = (
    Twins("p ∨ q, p → r, q → s, r ∨ s", "p ∨ q, r → p, s → q, r ∨ s"),
    Twins("p → r, q → s, ¬r ∨ ¬s, ¬p ∨ ¬q", "p → r, s → q, ¬r ∨ ¬s, ¬p ∨ ¬q"),
    Twins("p ∨ q, p → r, q → r, r", "p ∨ q, p → r, r → q, r"),
    Twins("p ∨ q, p → r, q → s, ¬r, s", "p ∨ q, r → p, q → s, ¬r, s"),
    Twins("p → q, p → r, ¬(q ∧ r), ¬p", "p → q, r → p, ¬(q ∧ r), ¬p"),
    # The premises of these valid twins clash.
    Twins("p → q, q → r, p ∧ ¬r, ¬q ∧ r", "p → q, r → q, p ∧ ¬r, ¬q ∧ r"),
    Twins("p ∨ q, p → r, q → r, ¬r, p ∧ q", "p ∨ q, p → r, r → q, ¬r, p ∧ q"),
)
_NESTED = (
    Twins("p → (q ∨ r), q → s, r → s, p → s", "p → (q ∨ r), q → s, s → r, p → s"),
    Twins("(p ∧ q) → r, r → s, p ∧ ¬s, ¬q", "(p ∧ q) → r, s → r, p ∧ ¬s, ¬q"),
    Twins("p → (q → r), s → q, ¬r, ¬(p ∧ s)", "p → (q → r), q → s, ¬r, ¬(p ∧ s)"),
    Twins("(p ∨ q) → r, r → s, ¬s → (¬p ∧ ¬q)", "r → (p ∨ q), r → s, ¬s → (¬p ∧ ¬q)"),
    Twins("p ↔ q, q → (r ∨ s), ¬r, p → s", "p ↔ q, (r ∨ s) → q, ¬r, p → s"),
    Twins("p → q, r → s, ¬(q ∧ s), p → ¬r", "q → p, r → s, ¬(q ∧ s), p → ¬r"),
    Twins("(p → q) → r, p → s, s → q, r", "(p → q) → r, s → p, s → q, r"),
    Twins("p → q, (q ∧ r) → s, (p ∧ r) → s", "q → p, (q ∧ r) → s, (p ∧ r) → s"),
    Twins("p ∨ (q ∧ r), p → s, ¬(q ∧ r) ∨ s, s", "p ∨ (q ∧ r), s → p, ¬(q ∧ r) ∨ s, s"),
    Twins("p ↔ (q ∧ r), s → q, r ∧ ¬p, ¬s", "p ↔ (q ∧ r), q → s, r ∧ ¬p, ¬s"),
)


class ArgumentTheme(NamedTuple):
    """Any of its subjects may be in its state or not, so that common sense settles nothing."""

    state: str
    subjects: str


_THEMES = (
    ArgumentTheme("at the party", "Amir, Bea, Chen, Dara, Eli, Farah"),
    ArgumentTheme("on the team", "Gita, Hugo, Imani, Jonah, Kofi, Lena"),
    ArgumentTheme("in the band", "Mei, Noah, Olga, Tara, Umar, Zoe"),
    ArgumentTheme("lying", "the butler, the cook, the driver, the gardener, the mayor, the nephew"),
    ArgumentTheme("awake", "the dragon, the giant, the troll, the wizard, the king, the owl"),
    ArgumentTheme("haunted", "the attic, the cellar, the library, the tower, the kitchen, the barn"),
    ArgumentTheme("locked", "the gate, the vault, the hatch, the chest, the office, the garage"),
    ArgumentTheme("flashing", "the red light, the blue light, the green light, the white light"),
    ArgumentTheme("late", "the bus, the ferry, the train, the taxi, the plane"),
    ArgumentTheme("open", "the bakery, the museum, the gym, the zoo, the market, the café"),
    ArgumentTheme("in disguise", "the pilot, the waiter, the tourist, the dentist, the florist, the judge"),
    ArgumentTheme("hungry", "the goat, the llama, the pony, the duck, the kitten, the tortoise"),
)
_IF_THEN = "if {0}, then {1}"
_OTHER_IFS = ("{1} if {0}", "{0} only if {1}")


def _clause(formula: Proposition, subjects: Mapping[str, str], state: str, if_frame: str) -> str:
    """Words a formula of the shapes above. It moves a "not" inside its sentence, as a person would."""
    if formula.connective == "letter":
        return f"{subjects[formula.text]} is {state}"
    if formula.connective == "not":
        (denied,) = formula.parts
        if not denied.parts:
            return f"{subjects[denied.text]} is not {state}"
        one, other = (subjects[part.text] for part in denied.parts)
        return f"{one} and {other} are not both {state}"
    frames = {
        "and": "{0} and {1}",
        "or": "{0} or {1} (or both)",
        "iff": "{0} if and only if {1}",
        # Only "if … then" shows where a longer part begins and ends.
        "if": if_frame if _is_short(formula) else _IF_THEN,
    }
    return frames[formula.connective].format(
        *(_clause(part, subjects, state, if_frame) for part in formula.parts)
    )


def _is_short(formula: Proposition) -> bool:
    return all(len(part.letters) == 1 for part in formula.parts)


def _in_english(
    formulas: Sequence[Proposition], theme: ArgumentTheme, if_frames: Sequence[str], chance: Random
) -> ArgumentForm:
    """Returns the argument whose conclusion is the last formula, with a key and a sentence for each."""
    letters = sorted({letter for formula in formulas for letter in formula.letters})
    subjects = dict(zip(letters, chance.sample(theme.subjects.split(", "), len(letters)), strict=True))
    *premises, conclusion = (
        WordedSentence(
            grouped(one), capitalized(_clause(one, subjects, theme.state, chance.choice(if_frames))) + "."
        )
        for one in formulas
    )
    key = {letter: capitalized(f"{subject} is {theme.state}") for letter, subject in subjects.items()}
    return ArgumentForm([*premises], conclusion, key)


def _scrambled(form: str, chance: Random, *, turns_arrows: bool) -> list[Proposition]:
    """Returns a form in disguise, with its premises in any order. Some may become their contrapositives."""
    formulas = [*map(proposition, form.split(", "))]
    # Nobody could follow a "not both" that had another "not" inside it.
    in_not_both = [one.letters for one in formulas if one.connective == "not" and not _is_short(one)]
    may_deny = set("pqrs").difference(*in_not_both)
    *premises, conclusion = disguised(formulas, chance, may_deny)
    for at, premise in enumerate(premises):
        if turns_arrows and premise.connective == "if" and _is_short(premise) and chance.random() < 0.5:
            premises[at] = Proposition("", "if", tuple(map(denial, reversed(premise.parts))))
    return [*shuffled(premises, chance), conclusion]


def _named_forms(chance: Random) -> list[AnyStep]:
    forms = drawn_forms((_PONENS, _TOLLENS, _EITHER, _NOT_BOTH, _CHAIN), chance)
    steps: list[AnyStep] = []
    for form, theme in zip(forms, chance.sample(_THEMES, QUESTIONS), strict=True):
        formulas = [*map(proposition, form.split(", "))]
        steps.append(Valid(argument=_in_english(formulas, theme, [_IF_THEN], chance), talk=_NAMES[form]))
    return steps


def _verdicts(pairs: Sequence[Twins], chance: Random, *, turns_arrows: bool) -> list[AnyStep]:
    """Returns arguments in English. An "if" is hard either for its wording or for being turned around."""
    if_frames = [_IF_THEN] if turns_arrows else [_IF_THEN, *_OTHER_IFS]
    steps: list[AnyStep] = []
    for form, theme in zip(drawn_forms(pairs, chance), chance.sample(_THEMES, QUESTIONS), strict=True):
        formulas = _scrambled(form, chance, turns_arrows=turns_arrows)
        steps.append(Valid(argument=_in_english(formulas, theme, if_frames, chance)))
    return steps


def _counterexamples(chance: Random) -> list[AnyStep]:
    steps: list[AnyStep] = []
    for form in drawn_forms(_NESTED, chance):
        *premises, conclusion = map(grouped, _scrambled(form, chance, turns_arrows=True))
        steps.append(Counterexample(argument=ArgumentForm([*premises], conclusion)))
    return steps


VALIDITY_LEVELS = {
    1: LogicLevel(_("Famous forms and fallacies"), _named_forms),
    2: LogicLevel(_("“Not” and “only if”"), partial(_verdicts, _TWO_PREMISES, turns_arrows=False)),
    3: LogicLevel(_("Three premises"), partial(_verdicts, _THREE_PREMISES, turns_arrows=True)),
    4: LogicLevel(_("Dilemmas and clashes"), partial(_verdicts, _DILEMMAS_AND_CLASHES, turns_arrows=True)),
    5: LogicLevel(_("Find a counterexample"), _counterexamples),
}
