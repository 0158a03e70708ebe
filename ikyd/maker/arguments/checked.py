"""This module reads an argument as a teacher has typed it so far, and says what suits it or what is wrong."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, capitalized, quoted
from ikyd.inference.deduction.logic.argument import Argument
from ikyd.inference.deduction.logic.opening import argument_of
from ikyd.inference.deduction.logic.term_argument import TermArgument
from ikyd.inference.deduction.logic.truth_table import MOST_PREMISES
from ikyd.maker.arguments.kept import ClausePair, KeptArgument
from ikyd.maker.arguments.pairing import open_pairs, with_pairs
from ikyd.rules.human_language import language
from ikyd.rules.logic.form import ArgumentForm, written_sentence
from ikyd.rules.logic.passages import LetteredSentences, PastedSentence
from ikyd.rules.logic.reading import read_proposition, tokens_in
from ikyd.teaching.scenes.logic.opening import argument_scene
from ikyd.teaching.steps.logic.counterexample import Counterexample
from ikyd.teaching.steps.logic.fill_table import FillTable
from ikyd.teaching.steps.logic.shade import Shade
from ikyd.teaching.steps.step import Step

MOST_CHARACTERS = 20_000
_LETTER = re.compile(r"[^\W\d_]\d*")


class ArgumentLine(NamedTuple):
    """This is a sentence as it was typed, with its fault if it has one. A conclusion's number is 0."""

    number: int
    text: str
    fault: str = ""

    @property
    def name(self) -> str:
        return _("Premise {n}").format(n=self.number) if self.number else _("The conclusion")


class CheckedArgument:
    """Its sentences are all formulas, or all about terms, or all plain sentences that it gives letters."""

    def __init__(
        self,
        text: str,
        key: Mapping[str, str],
        pairs: Sequence[ClausePair],
        *,
        has_import: bool,
        has_own_steps: bool,
    ) -> None:
        self.argument: Argument | None = None
        self.form = ArgumentForm()
        self.is_of_terms = False
        # The letters whose English is the teacher's to give.
        self.letters: list[str] = []
        self.doubts: list[str] = []
        # Plain sentences have these: their symbols before any answer, the answers, and the open pairs.
        self.lettered: LetteredSentences | None = None
        self._pairs = pairs
        self.open_pairs: list[ClausePair] = []
        self.general_fault = ""
        sentences = language().argument_sentences(text)
        # Steps that were written by hand may bring their own conclusions.
        if sentences[1:] and not (has_own_steps or any(one.is_conclusion for one in sentences)):
            sentences[-1] = sentences[-1]._replace(is_conclusion=True)
        self._sentences = sorted(sentences, key=lambda one: one.is_conclusion)
        self._faults = [""] * len(sentences)
        try:
            self._read(key, has_import=has_import, keeps_whole_key=has_own_steps)
        except IkydError as error:
            self._blame(str(error))
        self.lines = [
            ArgumentLine(0 if one.is_conclusion else at, one.text, capitalized(fault))
            for at, (one, fault) in enumerate(zip(self._sentences, self._faults, strict=True), 1)
        ]
        if not (self.fault or self.form.conclusion or (has_own_steps and sentences)):
            self.general_fault = _("It needs a conclusion, on a line of its own.")

    @property
    def fault(self) -> str:
        """Returns the first reason why it can't be in a lesson, or "" if it can."""
        faults = (
            _("{line}: {fault}").format(line=one.name, fault=one.fault) for one in self.lines if one.fault
        )
        return next(faults, self.general_fault)

    def _read(self, key: Mapping[str, str], *, has_import: bool, keeps_whole_key: bool) -> None:
        sentences = self._sentences
        texts = [one.text for one in sentences]
        if not texts:
            return
        if len(texts) > MOST_PREMISES + 1:
            raise IkydError(_("An argument can have up to {most} premises.").format(most=MOST_PREMISES))
        if sentences[1:] and sentences[-2].is_conclusion:
            self._faults[-1] = _("An argument has one conclusion. Add another argument for this one.")
            return
        faults = [_fault_of(read_proposition, text) for text in texts]
        others = [text for text, fault in zip(texts, faults, strict=True) if fault]
        self.is_of_terms = language().evident_categorical(others) is not None
        if others and self._read_plain_sentences():
            return
        letters = _letters_of_terms(texts) if self.is_of_terms else _letters_of_formulas(texts, faults)
        self.letters = [*dict.fromkeys([*letters, *(key if keeps_whole_key else ())])]
        if others and not self.is_of_terms:
            self._faults = faults
            return
        form = _form_of(
            sentences, {one: key[one].strip() for one in self.letters if key.get(one, "").strip()}
        )
        form.existential_import = has_import and self.is_of_terms
        self.form, self.argument = form, argument_of(form)
        if isinstance(self.argument, TermArgument) and form.conclusion:
            self.doubts = self.argument.doubts

    def _read_plain_sentences(self) -> bool:
        """Reads it as clauses joined by words such as "if", and says whether that is how it was meant."""
        texts = [one.text for one in self._sentences]
        read = language().lettered(texts)
        if read is None:
            return False
        if self.is_of_terms:
            # Letters can't show what turns on "all" or "some", so they serve only if each clause recurs.
            is_a_syllogism = not _fault_of(argument_of, _form_of(self._sentences, {}))
            if is_a_syllogism or read.has_a_lone_clause or any(read.faults):
                return False
        self.is_of_terms, self._faults = False, read.faults
        if not any(read.faults):
            self.lettered, read = read, with_pairs(read, self._pairs)
            pairs = zip(self._sentences, read.formulas, strict=True)
            self.form = _form_of([one._replace(text=rule, words=one.text) for one, rule in pairs], read.key)
            self.argument = argument_of(self.form)
            if self.form.conclusion and not self.argument.is_valid:
                self.open_pairs = open_pairs(read, self._pairs)
                self.doubts = [*map(_question, self.open_pairs)]
        return True

    @property
    def answers(self) -> list[ClausePair]:
        """Returns what the teacher has said of the clauses that it still has."""
        clauses = {*self.lettered.key.values()} if self.lettered else set()
        return [pair for pair in self._pairs if {pair.one, pair.other} <= clauses]

    @property
    def all_different(self) -> list[ClausePair]:
        """Returns the answers that leave it as it is read, with no pair to ask about."""
        clauses = self.form.key.values() if self.open_pairs else ()
        return [ClausePair(one, other, "different") for one, other in combinations(clauses, 2)]

    def _blame(self, fault: str) -> None:
        """Puts an error at the sentence that raises that very error by itself, if one does."""
        for at, one in enumerate(self._sentences if self.is_of_terms else ()):
            if _fault_of(lambda text: language().categoricals([text], {}, []), one.text) == fault:
                self._faults[at] = fault.partition("”: ")[2] or fault
                return
        self.general_fault = capitalized(fault)

    def _allows(self, step: Step) -> bool:
        """Says whether a step can be played on it. Until it can be read, any may be."""
        if self.argument is None or self.fault:
            return True
        scene = argument_scene(self.form)
        return not (scene.why_unsuited(step.kind, step.scene_type) or _fault_of(step.check, scene))

    @cached_property
    def workings(self) -> dict[str, str]:
        """Returns the ways to work on it that suit it, with their labels."""
        ways = {"premises": _("Go through it premise by premise")} if self.form.premises or self.fault else {}
        if self.is_of_terms and self._allows(Shade()):
            ways["shade"] = _("Shade the rings")
        if not self.is_of_terms and self._allows(FillTable()):
            ways["table"] = _("Fill in the table")
        return ways | {"": _("Just read it")}

    @cached_property
    def questions(self) -> dict[str, str]:
        """Returns the closing questions that suit it, with their labels."""
        questions = {"valid": _("Say if it is valid or invalid")}
        if self._allows(Counterexample()):
            questions["counterexample"] = _("Look for a counterexample")
        return questions | {"": _("Go on, with no question")}

    def asks(self, kept: KeptArgument) -> tuple[str, str]:
        """Returns the working and the question that were chosen, or else the nearest that suit it."""
        counterpart = {"table": "shade", "shade": "table"}.get(kept.working, "")
        working = next(way for way in (kept.working, counterpart, "") if way in self.workings)
        return working, kept.question if kept.question in self.questions else "valid"


def checked_argument(kept: KeptArgument) -> CheckedArgument:
    return _checked(
        kept.text, (*kept.key.items(),), (*kept.pairs,), kept.existential_import, kept.has_own_steps
    )


# Each key press draws the whole list of arguments, though it changes only one.
@lru_cache(maxsize=256)
def _checked(
    text: str, key: tuple[tuple[str, str], ...], pairs: tuple[ClausePair, ...], has_import: bool, own: bool
) -> CheckedArgument:
    return CheckedArgument(text, dict(key), pairs, has_import=has_import, has_own_steps=own)


def looks_like_an_argument(text: str) -> bool:
    """Says whether a text is an argument, and no table or list of words."""
    if len(text) > MOST_CHARACTERS or "\t" in text:
        return False
    sentences = language().argument_sentences(text)
    ends_like_one = bool(sentences[1:]) and sentences[-1].is_conclusion
    return ends_like_one and not all(one.text.isalnum() for one in sentences)


def _question(pair: ClausePair) -> str:
    if pair.relation == "opposites":
        text = _("Are {one} and {other} opposites?")
    else:
        text = _("Do {one} and {other} say the same thing?")
    return text.format(one=quoted(pair.one, 300), other=quoted(pair.other, 300))


def _fault_of(read: Callable[..., object], given: object) -> str:
    try:
        read(given)
    except IkydError as error:
        return str(error)
    return ""


def _form_of(sentences: Sequence[PastedSentence], key: dict[str, str]) -> ArgumentForm:
    written = [written_sentence(one.text, one.words) for one in sentences]
    conclusion = written.pop() if sentences[-1].is_conclusion else ""
    return ArgumentForm(written, conclusion, key)


def _letters_of_formulas(texts: Sequence[str], faults: Sequence[str]) -> list[str]:
    """Returns the formulas' letters. Of one that is half typed, only a single letter is surely one."""
    return [
        str(token)
        for text, fault in zip(texts, faults, strict=True)
        for token in tokens_in(text)
        if token.type == "WORD" and (not fault or _LETTER.fullmatch(token))
    ]


def _letters_of_terms(texts: Sequence[str]) -> list[str]:
    names = []
    for text in texts:
        with suppress(IkydError):
            names += [term.name for term in language().categoricals([text], {}, [])[0].terms]
    return [*filter(_LETTER.fullmatch, names)]
