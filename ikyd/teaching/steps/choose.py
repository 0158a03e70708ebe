"""Choose a test: the student picks a card from a few, then sees how each would have split the rules."""

from dataclasses import dataclass

from ikyd.logic.advice import ranked, split
from ikyd.logic.bitsets import members
from ikyd.logic.cards import Card
from ikyd.logic.errors import IllegalMove
from ikyd.logic.panel import Note
from ikyd.logic.translation import _, ngettext, quoted
from ikyd.teaching.scene import Scene
from ikyd.teaching.steps.step import Choices, Mark, Outcome, Question, Task, only


@dataclass(frozen=True, kw_only=True)
class ChooseTest(Task):
    """The chosen card is tested. The mark is for the choice, not for the luck of its verdict."""

    kind = "choose-test"
    name = _("Choose a test")
    cards: tuple[Card, ...]

    def question(self, scene: Scene) -> Question:
        prompt = self.prompt or _("Which card is the best one to test?")
        return Question(prompt, _("Find a card that the rules disagree about."), self.cards)

    def key(self, scene: Scene) -> Choices:
        return (ranked(scene.seen, self.cards)[0].card.name,)

    def judge(self, scene: Scene, choices: Choices | None) -> Outcome:
        seen = scene.seen
        card = seen.deck.card(only(self.key(scene) if choices is None else choices))
        if card not in self.cards:
            raise IllegalMove(_("{card} is not one of the cards on offer.").format(card=quoted(card.name)))
        splits = tuple(split(seen, offered) for offered in self.cards)
        bits, best = splits[self.cards.index(card)].bits, max(one.bits for one in splits)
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

        after = scene.tested(card).seen
        fallen = seen.alive ^ after.alive
        verdict = (
            _("The Rule Keeper says it fits.")
            if after.clues[-1].fits
            else _("The Rule Keeper says it does not fit.")
        )
        count = fallen.bit_count()
        effect = (
            ngettext("{n} rule goes.", "{n} rules go.", count).format(n=count)
            if count
            else _("No rule goes.")
        )
        return Outcome(
            "shown" if choices is None else mark,
            after,
            headline,
            (f"{verdict} {effect}",),
            {place: Note("new", _("Out")) for place in members(fallen)},
            splits=splits,
            chosen=card,
        )
