"""To choose a test, the student picks a card from a few, then sees how each would have split the rules."""

from typing import Annotated

from msgspec import Meta

from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.feedback import Feedback, found, together
from ikyd.common.translation import _, ngettext, or_list, quoted
from ikyd.inference.induction.advice import Split, ranked, split
from ikyd.teaching.answers.choices import CardChoice
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.figures import Splits
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Mark, Namer, Outcome, Printed, Question, fallen_notes
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.steps.step import CardName, Task, Walked, only

_MOST_NAMED = 60


class ChooseTest(Task, tag="choose-test"):
    """The student picks a card to test. The mark is for the choice, not for the luck of its verdict.

    cards: 2 to 4 to choose from.
    prompt: replaces the usual wording.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("Choose a test")
    answer_type = CardChoice
    chooses_clues = True
    cards: Annotated[list[CardName], Meta(min_length=2, max_length=4)]

    def check(self, scene: RuleScene) -> None:
        if len(set(scene.cards(self.cards))) < len(self.cards):
            raise IkydError(_("it offers the same card twice."))
        for card in scene.cards(self.cards):
            scene.tested(card)  # The Keeper must be able to judge whichever card is chosen.

    def flaw(self, scene: RuleScene) -> str:
        is_telling = ranked(scene.remaining, scene.cards(self.cards))[0].bits
        return "" if is_telling else _("step {number} offers no card that splits the rules.")

    def question(self, scene: RuleScene) -> Question:
        prompt = self.prompt or _("Which card is the best one to test?")
        return Question(prompt, _("Find a card that the rules disagree about."), scene.cards(self.cards))

    def key(self, scene: RuleScene) -> Choices:
        best = ranked(scene.remaining, scene.cards(self.cards))[0]
        return (best.card.name,)

    def judge(self, scene: RuleScene, choices: Choices | None) -> Outcome:
        seen = scene.remaining
        cards = scene.cards(self.cards)
        card = seen.deck.card(only(self.key(scene) if choices is None else choices))
        if card not in cards:
            raise IllegalMove(_("{card} is not one of the cards on offer.").format(card=quoted(card.name)))
        splits = tuple(split(seen, offered) for offered in cards)
        mark, headline = _judged(splits[cards.index(card)], splits, left=len(seen))
        if choices is None:
            mark = "shown"
            if any(votes.bits or _evenness(votes) for votes in splits):
                headline = _about_the_best(splits)
        after = scene.tested(card).remaining
        line = _result_of_test(fits=after.clues[-1].fits, removed=len(seen) - len(after))
        lines = (line, *self.about_the_list())
        return Outcome(mark, after, headline, lines, fallen_notes(seen, after), Splits(splits, card))

    def key_in_words(self, scene: RuleScene, key: Choices) -> str:
        names = (card.name for card in scene.cards(self.cards))
        return or_list([name for name in names if self.judge(scene, (name,)).mark == "right"])

    def on_paper(self, walked: Walked, named: Namer) -> list[Printed]:
        (asked,) = super().on_paper(walked, named)
        (clue,) = walked.new_clues
        asked.cards = [((card,), _("yes __  no __")) for card in walked.question.cards]
        asked.parts["help"] = _("Count each card’s votes. Circle your choice.")
        gone = ", ".join(sorted(map(named, walked.fallen))[:_MOST_NAMED]) or _("None")
        # To print the card that was tested would answer the question above it.
        told = Printed(_("Ask your Rule Keeper which card was tested. Cross out the rules that must go."), [])
        told.parts["blank"] = _("The card, and whether it fits:")
        instruction = _("Tell them: {clue}. Then these go: {rules}").format(clue=clue, rules=gone)
        asked.key += ". " + as_markdown(instruction)
        return [asked, told]


def _judged(chosen: Split, splits: tuple[Split, ...], *, left: int) -> tuple[Mark, Feedback]:
    """Marks the choice of one card among those on offer, when so many rules are `left`."""
    best = max(splits, key=lambda votes: votes.bits)
    if not left:
        return "right", found("choose-none-left", _("No rule was left, so any card would do."))
    if not best.bits and left == 1:
        return "right", found("choose-one-left", _("Only one rule was left, so any card would do."))
    if not best.bits and not any(map(_evenness, splits)):
        return "right", found("choose-no-split", _("None of these cards splits the rules."))
    if chosen.bits == best.bits and _evenness(chosen):
        return "right", found("choose-good", _("Good test! The rules disagree about it."))
    if chosen.bits == best.bits:
        return "right", found("choose-as-good", _("No other card here is a better test."))
    if chosen.bits and _evenness(best) > _evenness(chosen) > 0:
        text = _("That helps. Another card splits the rules more evenly.")
        return "partly", found("choose-less-even", text)
    if left in (chosen.yes.bit_count(), chosen.no.bit_count()):
        return "wrong", found("choose-agreed", _("That can’t split the rules. They all agree about it."))
    if left == chosen.unknown.bit_count():
        return "wrong", found("choose-no-vote", _("That can’t split the rules. None can say if it fits."))
    text = _("Another card is likely to tell you more.")
    return "partly" if chosen.bits else "wrong", found("choose-tells-less", text)


def _about_the_best(splits: tuple[Split, ...]) -> Feedback:
    """Says what makes the best test best. With weights or unknowns, it may not be the most even."""
    best = max(splits, key=lambda votes: votes.bits)
    if _evenness(best) == max(map(_evenness, splits)) > 0:
        return found("choose-most-even", _("The best test splits the rules most evenly."))
    return found("choose-tells-most", _("The best test is the one that is likely to tell most."))


def _evenness(votes: Split) -> int:
    """Returns how many rules are on the smaller side."""
    return min(votes.yes.bit_count(), votes.no.bit_count())


def _result_of_test(*, fits: bool, removed: int) -> Feedback:
    if fits:
        verdict = found("choose-fits", _("The secret rule says it fits."))
    else:
        verdict = found("choose-does-not-fit", _("The secret rule says it does not fit."))
    if not removed:
        return together(verdict, found("choose-none-goes", _("No rule goes.")))
    text = ngettext("{n} rule goes.", "{n} rules go.", removed)
    return together(verdict, found("choose-rules-go", text, n=removed))
