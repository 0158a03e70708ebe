"""To choose a test, the student picks a card from a few, then sees how each would have split the rules."""

from typing import Annotated

from msgspec import Meta

from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.translation import _, ngettext, or_list, quoted
from ikyd.inference.induction.advice import ranked, split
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
        bits = splits[cards.index(card)].bits
        best = max(votes.bits for votes in splits)
        mark: Mark
        if not best:
            mark, headline = "right", _("The rules agree about all of these cards.")
        elif choices is None:
            mark, headline = "right", _("The best test splits the rules most evenly.")
        elif bits == best:
            mark, headline = "right", _("Good test! The rules disagree about it.")
        elif bits:
            mark, headline = "partly", _("That helps. Another card splits the rules more evenly.")
        else:
            mark, headline = "wrong", _("That can’t help. The rules agree about it.")
        if choices is None:
            mark = "shown"
        after = scene.tested(card).remaining
        line = _result_of_test(fits=after.clues[-1].fits, removed=len(seen) - len(after))
        return Outcome(mark, after, headline, (line,), fallen_notes(seen, after), Splits(splits, card))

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


def _result_of_test(*, fits: bool, removed: int) -> str:
    verdict = _("The Rule Keeper says it fits.") if fits else _("The Rule Keeper says it does not fit.")
    effect = ngettext("{n} rule goes.", "{n} rules go.", removed) if removed else _("No rule goes.")
    return f"{verdict} {effect.format(n=removed)}"
