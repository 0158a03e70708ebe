"""Cross out: the student sees a clue, and marks the rules that they think it removes."""

from dataclasses import dataclass

from ikyd.logic.bitsets import members
from ikyd.logic.cards import Card
from ikyd.logic.errors import IllegalMove
from ikyd.logic.panel import Note
from ikyd.logic.reasons import against
from ikyd.logic.rules import Rule
from ikyd.logic.translation import _, listed, ngettext, quoted
from ikyd.teaching.scene import Scene
from ikyd.teaching.steps.step import Choices, Mark, Outcome, Question, Task, Why


@dataclass(frozen=True, kw_only=True)
class CrossOut(Task):
    """Its clue is one card, or a run of several."""

    kind = "cross-out"
    name = _("Cross out")
    cards: tuple[Card, ...]

    def opened(self, scene: Scene) -> Scene:
        return scene.ran(self.cards)

    def question(self, scene: Scene) -> Question:
        fits = self.opened(scene).seen.clues[-1].fits
        if len(self.cards) == 1:
            clue = _("This card fits.") if fits else _("This card does not fit.")
        else:
            clue = _("These all fit, in this order.") if fits else _("At least one of these does not fit.")
        prompt = self.prompt or f"{clue} {_('Which rules must go?')}"
        return Question(prompt, _("Tap each rule you want to cross out."), self.cards, fits=fits)

    def key(self, scene: Scene) -> Choices:
        fallen = scene.seen.alive ^ self.opened(scene).seen.alive
        return tuple(scene.seen.space.rules[place].text for place in members(fallen))

    def judge(self, scene: Scene, choices: Choices | None) -> Outcome:
        before, after = scene.seen, self.opened(scene).seen
        rules, fallen = before.space.rules, before.alive ^ after.alive

        def explain(place: int) -> Why:
            return Why.of_clue(rules[place], after.felled_by(place) or after.clues[-1])

        if choices is None:
            notes = {place: Note("new", _("Out")) for place in members(fallen)}
            why = explain(next(members(fallen or after.alive or 1)))
            return Outcome("shown", after, _count(fallen), notes=notes, why=why, explain=explain)

        marked = sum({1 << before.space.place(text) for text in choices})
        if marked & ~before.alive:
            raise IllegalMove(_("That rule is already crossed out."))
        found, missed, spared = marked & fallen, fallen & ~marked, marked & ~fallen
        notes = {place: Note("found", _("You found it")) for place in members(found)}
        notes |= {place: Note("missed", _("Look again")) for place in members(missed)}
        for place in members(spared):
            notes[place] = Note("stays", _("It can stay"), against(rules[place], after.clues[-1]))
        mark: Mark = "right" if marked == fallen else "partly" if found else "wrong"
        headline = _headline(*([rules[place] for place in members(some)] for some in (found, missed, spared)))
        why = explain(next(members(missed or spared or found or after.alive or 1)))
        misjudged = tuple(rules[place] for place in members(missed | spared))
        return Outcome(mark, after, headline, notes=notes, why=why, explain=explain, misjudged=misjudged)

    def worded(self, scene: Scene, choices: Choices) -> dict[str, bool]:
        space, key = scene.seen.space, self.key(scene)
        crossed = (space.rules[space.place(text)] for text in choices)
        return {rule.label: rule.text in key for rule in crossed} or {_("None of them"): not key}


def _count(fallen: int) -> str:
    if not fallen:
        return _("This clue crosses out nothing.")
    count = fallen.bit_count()
    return ngettext("This clue crosses out {n} rule.", "This clue crosses out {n} rules.", count).format(
        n=count
    )


def _headline(found: list[Rule], missed: list[Rule], spared: list[Rule]) -> str:
    """Speaks of the rules that were missed, and of those that were wrongly crossed out."""
    fallen = len(found) + len(missed)
    if not fallen:
        text = _("This clue crosses out nothing.")
    elif not found:
        text = _("Look again: {rules} must go.")
    elif missed:
        text = _("You found {found} of the {n} rules that must go.")
    elif fallen == 2:
        text = _("You found both rules that must go.")
    else:
        text = ngettext("You found the rule that must go.", "You found all {n} rules that must go.", fallen)
    text = text.format(found=len(found), n=fallen, rules=_names(missed))
    if spared:
        return f"{text} {_('{rules} can stay.').format(rules=_names(spared))}"
    return text if missed else f"{_('Right!')} {text}"


def _names(rules: list[Rule]) -> str:
    if len(rules) > 2:
        return _("{n} rules").format(n=len(rules))
    return listed([quoted(rule.label) for rule in rules], _("and"))
