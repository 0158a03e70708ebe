"""In an argument of all, some and none, what remains is the kinds of thing that could still exist."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import accumulate, islice
from typing import TYPE_CHECKING

from ikyd.common.bitsets import members
from ikyd.common.errors import IkydError
from ikyd.common.feedback import Feedback, found
from ikyd.common.remembered import remembered
from ikyd.common.translation import _, and_list, ngettext, quoted
from ikyd.inference.deduction.clue_lists import ClueList, ClueTuple
from ikyd.inference.deduction.logic.argument import Argument
from ikyd.inference.deduction.logic.chains import chain
from ikyd.inference.deduction.logic.small_worlds import Demands, SmallWorld
from ikyd.inference.deduction.logic.term_doubts import TermDoubts
from ikyd.inference.deduction.logic.term_panel import KindRegion, TermMark, TermPanel, TermPremise
from ikyd.inference.deduction.told import checked_holds
from ikyd.inference.panel import Note, PanelMode
from ikyd.rules.human_language import language, stored_language
from ikyd.rules.logic.form import ArgumentForm, worded_sentence, written_sentence
from ikyd.rules.logic.rows import MOST_LETTERS
from ikyd.rules.logic.terms import Categorical, Kind, Side, Term

if TYPE_CHECKING:
    import pandas as pd

MOST_RINGS = 3
MOST_PREMISES = 60


@dataclass(frozen=True, repr=False)
class TermArgument(Argument):
    """It is immutable. A world has at least one thing, and each name stands for a thing of its own."""

    # The conclusion's terms come first, so a syllogism has its subject, its predicate and its middle.
    terms: tuple[Term, ...] = ()
    names: tuple[str, ...] = ()
    _clues: tuple[TermPremise, ...] = ()
    _conclusion: Categorical | None = None
    # Each letter that has been given English, with that English.
    meanings: tuple[tuple[str, str], ...] = ()
    existential_import: bool = False
    # The outsides that a sentence names as terms in their own right, as "non-P" does.
    outsides: tuple[Side, ...] = ()
    # The author's own wording of the conclusion.
    conclusion_text: str = ""
    # The conclusions that were drawn from these premises before.
    _earlier: tuple[Categorical, ...] = field(default=(), compare=False)

    template = "terms"

    @classmethod
    def of(cls, form: ArgumentForm) -> TermArgument:
        _check_count(len(form.premises))
        texts = [*form.bare_premises, form.bare_conclusion] if form.conclusion else form.bare_premises
        sentences = language().categoricals(texts, form.key, [])
        clues = tuple(
            TermPremise(at + 1, sentences[at], text=worded_sentence(premise).text)
            for at, premise in enumerate(form.premises)
        )
        argument = cls(
            _clues=clues, meanings=(*form.key.items(),), existential_import=form.existential_import
        )
        argument = argument.with_terms_of(sentences)
        if not form.conclusion:
            return argument
        return argument.concluding(sentences[-1], text=worded_sentence(form.conclusion).text)

    @property
    def form(self) -> ArgumentForm:
        premises = []
        for clue in self.clues:
            rule = clue.rule.text if clue.holds else stored_language().denied_text(clue.rule.text)
            premises.append(written_sentence(rule, clue.text and str(clue)))
        conclusion = written_sentence(self.conclusion.text, self.conclusion_text) if self.conclusion else ""
        return ArgumentForm(premises, conclusion, self.key, existential_import=self.existential_import)

    @property
    def clues(self) -> tuple[TermPremise, ...]:
        return ClueTuple(self._clues)

    @property
    def conclusion(self) -> Categorical | None:
        return self._conclusion

    @property
    def sentences(self) -> list[Categorical]:
        """Returns the premises as they were written, and then any conclusion."""
        return [*(clue.rule for clue in self.clues), *filter(None, [self.conclusion])]

    def rule(self, given: str | Categorical) -> Categorical:
        if isinstance(given, Categorical):
            return given
        if not isinstance(given, str):
            cause = _("A sentence is written as text, such as 'all cats are pets', but this is {value}.")
            raise IkydError(cause.format(value=quoted(repr(given))))
        return language().categoricals([given], self.key, self.sentences)[0]

    def with_terms_of(self, sentences: Sequence[Categorical]) -> TermArgument:
        """Returns the same argument, with any terms and names of these sentences that it lacks at the end."""
        sides = [side for sentence in sentences for side in sentence.sides]
        terms = tuple(dict.fromkeys([*self.terms, *(side.term for side in sides)]))
        if len(terms) > MOST_LETTERS:
            cause = _("There are {n} terms, and an argument can have up to {most}.")
            raise IkydError(cause.format(n=len(terms), most=MOST_LETTERS))
        names = tuple(dict.fromkeys([*self.names, *(one.who for one in sentences if one.who)]))
        outsides = tuple(dict.fromkeys([*self.outsides, *(side for side in sides if not side.is_in)]))
        return replace(self, terms=terms, names=names, outsides=outsides)

    def told(self, rule: str | Categorical, holds: bool = True, *, text: str = "") -> TermArgument:
        """Returns the argument with one more premise.

        text: your own wording of it.
        """
        _check_count(len(self.clues) + 1)
        clue = TermPremise(len(self.clues) + 1, self.rule(rule), checked_holds(holds), str(text))
        return replace(self.with_terms_of([clue.rule]), _clues=(*self.clues, clue))._checked()

    def concluding(self, conclusion: str | Categorical, *, text: str = "") -> TermArgument:
        sentence = self.rule(conclusion)
        sentence = replace(sentence, text=language().without_therefore(sentence.text), lead="")
        wider = self.with_terms_of([sentence])
        if self.conclusion and self.conclusion.terms != sentence.terms and self.is_valid:
            wider = replace(wider, _earlier=(*self._earlier, self.conclusion))
        terms = tuple(dict.fromkeys([*sentence.terms, *wider.terms]))
        return replace(wider, terms=terms, _conclusion=sentence, conclusion_text=str(text))._checked()

    def after(self, count: int) -> TermArgument:
        return replace(self, _clues=self.clues[:count])

    @remembered
    def _reading(self) -> TermDoubts:
        premises = tuple(clue.rule for clue in self.clues)
        return TermDoubts(self.terms, premises, self.conclusion, self._earlier, self.demands)

    @property
    def doubts(self) -> list[str]:
        """Returns a sentence for each way in which the terms may not have been read as they were meant."""
        if not (self.conclusion and self.is_valid):
            return self._reading.remarks
        # It would still be valid with its terms joined, but perhaps not if some of them are no people.
        if not any(sentence.is_of_people for sentence in self.sentences):
            return []
        doubt = language().people_doubt([clue.claim for clue in self.needed_premises()], self.conclusion)
        return [doubt] if doubt else []

    def check_whole(self) -> None:
        """Refuses a finished argument whose verdict hangs on one thing being said in two like ways."""
        if self.conclusion and not self.is_valid:
            self._reading.check_mergers()

    @property
    def verdict(self) -> tuple[str, str]:
        if not (doubts := self.doubts):
            return super().verdict
        as_read = (
            _("As it was read, the argument is valid.")
            if self.is_valid
            else _("As it was read, the argument is invalid.")
        )
        return _("The verdict is in doubt."), " ".join([as_read, *doubts[:3]])

    def _checked(self) -> TermArgument:
        """Returns itself, unless it is invalid only because terms that look related were not taken so."""
        if self.conclusion and not self.is_valid:
            self._reading.check_likenesses()
        return self

    @property
    def occupied(self) -> tuple[Side, ...]:
        """Returns what existential import takes to have members: each term, and each named "non-P"."""
        return (*map(Side, self.terms), *self.outsides) if self.existential_import else ()

    @remembered
    def history(self) -> list[Demands]:
        """Returns what is asked of a world at the start, and after each premise."""
        start = Demands.at_first(self.terms, self.names, self.occupied)
        return [*accumulate((clue.claim for clue in self.clues), Demands.given, initial=start)]

    @property
    def demands(self) -> Demands:
        return self.history[-1]

    @property
    def alive(self) -> int:
        """Returns the bitset of the kinds that could exist. It is 0 if the premises clash."""
        return self.demands.allowed if self.demands.can_be_met else 0

    @remembered
    def _counts(self) -> tuple[int, ...]:
        return tuple(one.allowed.bit_count() if one.can_be_met else 0 for one in self.history)

    @property
    def counts(self) -> tuple[int, ...]:
        return self._counts

    def kinds(self, some: int | None = None) -> Iterator[Kind]:
        """Yields the kinds of a bitset, or else all of them, in order of place."""
        places = range(2 ** len(self.terms)) if some is None else members(some)
        return (Kind(self.terms, place) for place in places)

    def why_not(self, kind: Kind) -> TermPremise | None:
        """Returns the first premise that shades a kind, or None if none does."""
        return next((clue for clue in self.clues if not clue.claim.fits(kind)), None)

    def just_fallen(self, most: int) -> list[KindRegion]:
        if not self.clues:
            return []
        shaded = self.kinds(self.history[-2].allowed ^ self.demands.allowed)
        return [KindRegion(kind, self.clues[-1]) for kind in islice(shaded, most)]

    @property
    def marks(self) -> tuple[TermMark, ...]:
        """Returns a mark for each "some", then for each name that a premise has, and then for the import."""

        def mark(sides: Iterable[Side], clues: Sequence[TermPremise] = (), who: str = "") -> TermMark:
            sides = tuple(dict.fromkeys(sides))
            return TermMark(tuple(clues), who, sides, self.demands.within(sides) & self.demands.allowed)

        marks = [mark(clue.claim.region, [clue]) for clue in self.clues if clue.claim.quantity == "some"]
        for who in self.names:
            if clues := [clue for clue in self.clues if clue.rule.who == who]:
                marks.append(mark((clue.claim.region[0] for clue in clues), clues, who))
        return (*marks, *(mark([side]) for side in self.occupied))

    def panel(
        self, notes: Mapping[int, Note] | None = None, mode: PanelMode = "list", among: int | None = None
    ) -> TermPanel:
        shown = self if mode == "list" else self.after(0)
        notes = notes or {}
        kinds = self.kinds() if len(self.terms) <= MOST_RINGS else ()
        regions = tuple(KindRegion(kind, shown.why_not(kind), notes.get(kind.place)) for kind in kinds)
        return TermPanel(self.counts, self.terms, regions, shown.marks if mode == "list" else ())

    @property
    def _refuting(self) -> Demands:
        return self.demands.given(self.checked_conclusion().denial)

    @property
    def is_valid(self) -> bool:
        return not self._refuting.can_be_met

    @property
    def needs_import(self) -> bool:
        """Says whether it is invalid without existential import and valid with it, whichever it is set to."""
        with_import = replace(self, existential_import=True)
        is_valid_with_it = with_import.is_valid and bool(with_import.alive)
        return is_valid_with_it and not replace(self, existential_import=False).is_valid

    @property
    def import_remark(self) -> str:
        """Returns a sentence that says what must exist for it to be valid, if it `needs_import`."""
        if not self.needs_import:
            return ""
        bare = replace(self, existential_import=False)._refuting
        sides = replace(self, existential_import=True).occupied
        side = next(side for side in sides if not bare.within([side]) & bare.allowed)
        text = _("It is valid only if we assume that {fact}, and no premise says so.")
        return text.format(fact=language().there_is([side], exists=True))

    def counterexample(self) -> SmallWorld | None:
        """Returns a world with the fewest things in which the premises are true and the conclusion false."""
        return next(self._refuting.smallest_worlds(), None)

    @property
    def counterexamples(self) -> pd.DataFrame:
        """Returns a row for each of the smallest counterexamples, up to 64, with a column for each thing."""
        import pandas as pd

        worlds = [world.things for world in self._refuting.smallest_worlds()]
        unnamed = len(worlds[0]) - len(self.names) if worlds else 0
        columns = [*self.names, *(_("thing {n}").format(n=n + 1) for n in range(unnamed))]
        rows = [[language().kind_words(thing.kind.sides) for thing in things] for things in worlds]
        return pd.DataFrame(rows, columns=columns, dtype=str)

    def _clashing(self, start: Demands) -> list[TermPremise]:
        places = start.fewest_to_clash([clue.claim for clue in self.clues])
        return ClueList(self.clues[place] for place in places)

    def needed_premises(self) -> list[TermPremise]:
        if not self.is_valid:
            raise IkydError(_("The argument is invalid, so no premises are enough for its conclusion."))
        return self._clashing(self.history[0].given(self.checked_conclusion().denial))

    def explain(self) -> list[str]:
        """Returns sentences that say why it is valid, step by step, or else how a small world refutes it."""
        conclusion = self.checked_conclusion()
        if world := self.counterexample():
            lines = [str(world), _("Every premise is true here."), world.why(conclusion), self.import_remark]
            return [line for line in lines if line]
        if not self.alive:
            return [self.clash, _("So no world makes the premises true and the conclusion false.")]
        return chain({clue.number: clue.claim for clue in self.needed_premises()}, conclusion, self.occupied)

    def follows(self, rule: str | Categorical) -> bool | None:
        """Returns True if the premises make a sentence true, False if they make it false, or else None."""
        argument = self.concluding(rule)
        if not argument.alive:
            raise IkydError(argument.clash)
        if argument.is_valid:
            return True
        return False if argument.concluding(argument.checked_conclusion().denial).is_valid else None

    def because(self, rule: str | Categorical) -> list[TermPremise] | None:
        """Returns a smallest set of premises that settles a sentence, or None if it is not settled."""
        holds = self.follows(rule)
        if holds is None:
            return None
        return self.concluding(self.rule(rule) if holds else self.rule(rule).denial).needed_premises()

    def conflict(self) -> list[TermPremise] | None:
        """Returns a smallest set of premises that can't all be true, or None if they can."""
        return None if self.alive else self._clashing(self.history[0])

    def to_frame(self) -> pd.DataFrame:
        """Returns a row for each kind of thing: a column for each term, and whether it can exist."""
        import pandas as pd

        from ikyd.common.bit_arrays import flags

        bitsets = [*(self.demands.within([Side(term)]) for term in self.terms), self.alive]
        frame = pd.DataFrame({at: flags(bits, 2 ** len(self.terms)) for at, bits in enumerate(bitsets)})
        return frame.set_axis([*(term.name for term in self.terms), _("can exist")], axis="columns")

    @property
    def effect(self) -> Feedback:
        if self.clues and self.counts[-2] and not self.count:
            return self.clash
        if self.clues and self.count and self.clues[-1].claim.quantity != "all":
            if who := self.clues[-1].rule.who:
                text = _("This premise rules out no kind of thing. It only tells us about {who}.")
                return found("terms-names", text, who=who)
            return found(
                "terms-marks", _("This premise rules out no kind of thing. It says that one exists.")
            )
        count = self.counts[-2] - self.count if self.clues else 0
        if not count:
            return found("deduce-rules-out-nothing", _("This premise rules out no more kinds of thing."))
        text = ngettext(
            "This premise rules out {n:,} kind of thing.",
            "This premise rules out {n:,} kinds of thing.",
            count,
        )
        return found("deduce-rules-out", text, n=count)

    @property
    def clash(self) -> Feedback:
        """Says which premises can't be true together, and whether existential import is to blame."""
        places = [clue.number - 1 for clue in self.conflict() or []]
        bare = Demands.at_first(self.terms, self.names, ())
        if not places or not reduce(Demands.given, (self.clues[at].claim for at in places), bare).can_be_met:
            return super().clash
        text = ngettext(
            "Premise {clues} can’t be true if every term has members, as we are assuming.",
            "Premises {clues} can’t be true together if every term has members, as we are assuming.",
            len(places),
        )
        return found("deduce-clues-clash", text, clues=and_list([str(at + 1) for at in places]))

    @property
    def announcement(self) -> str:
        text = ngettext("{n:,} kind of thing is left.", "{n:,} kinds of thing are left.", self.count)
        left = text.format(n=self.count)
        return f"{self.clues[-1].quotation.rstrip('.')}. {left}" if self.clues else left

    def __repr__(self) -> str:
        left = f"{self.count:,} of {self.counts[0]:,} kinds of thing left"
        if not self.conclusion:
            return f"<Premises about {and_list([term.name for term in self.terms]) or 'nothing'}: {left}>"
        premises = "; ".join(str(clue).rstrip(".") for clue in self.clues)
        verdict = "Valid" if self.is_valid else "Invalid"
        if self.doubts:
            verdict = f"In doubt, but as read {'a' if self.is_valid else 'an'} {verdict.lower()}"
        return "\n".join([f"<{verdict} argument: {premises} ∴ {self.conclusion.statement}>", *self.doubts])


def _check_count(premises: int) -> None:
    if premises > MOST_PREMISES:
        cause = _("There are {n:,} premises, and an argument of all, some and none can have up to {most}.")
        raise IkydError(cause.format(n=premises, most=MOST_PREMISES))
