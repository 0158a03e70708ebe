"""In deduction the secret is a card or a world, and the scene says which statements are true of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

from ikyd.common.errors import IkydError, within
from ikyd.common.feedback import found, together
from ikyd.common.translation import _, and_list, ngettext, quoted
from ikyd.inference.deduction.lineup import grids_of, has_a_grid
from ikyd.inference.deduction.suspects import Suspects
from ikyd.rules import syntax as s
from ikyd.rules.cards import NAME, Card, shown
from ikyd.rules.deck import Deck
from ikyd.rules.rule import GivenRule, Rule
from ikyd.teaching.scenes.rule_lists import SuspectList, WrittenClue, worded
from ikyd.teaching.scenes.scene import MOST_NAMED, Blanks, Scene, Solved, Tracker


@dataclass(frozen=True)
class CardScene(Scene):
    """This is the scene of a puzzle in deduction, where what remains is the suspects."""

    remaining: Suspects

    @classmethod
    def of_card(cls, secret: Card, suspects: Suspects) -> Self:
        """Returns the scene whose secret is this card, which it holds as a rule that only the card fits."""
        has_its_name = suspects.deck.rule_of(s.Compare(s.Cell(NAME), "=", s.Constant(secret.name)))
        return cls(replace(has_its_name, title=secret.name), suspects)

    @classmethod
    def opening(cls, deck: Deck, suspects: SuspectList | None, secret: GivenRule) -> Self:
        """Returns a puzzle with no clue yet. The secret is a card's name, or a rule that one card fits."""
        with within("“suspects”"):
            cards = [deck.card(str(name)) for name in suspects] if isinstance(suspects, list) else None
            left = Suspects.of(deck, cards)
        with within("“secret”"):
            is_a_name = isinstance(secret, str) and (secret in deck or not (deck.worlds or "=" in secret))
            matches = [deck.card(str(secret))] if is_a_name else [*left.told(secret)]
            if len(matches) != 1:
                raise IkydError(_("it must fit just one card, but it fits {n:,}.").format(n=len(matches)))
            card = matches[0]
            if card not in left:
                raise IkydError(_("{name} is not among the suspects.").format(name=quoted(card.name)))
        return cls.of_card(card, left)

    @property
    def secret_card(self) -> Card:
        return self.deck.card(self.secret.title)

    def told(self, rule: GivenRule, text: str = "") -> Self:
        """Returns the scene after hearing whether a rule is true of the secret card."""
        statement = self.remaining.rule(rule)
        holds = statement.fits(self.secret_card)
        if holds is None:
            cause = _("the deck can’t say whether {rule} is true of the secret.")
            raise IkydError(cause.format(rule=quoted(statement.text)))
        left = self.remaining.told(statement, holds, text=text)
        if text and not (holds or left.clues[-1].is_an_answer):
            cause = _("{text} is false of the secret. Change the rule, or word it as a question.")
            raise IkydError(cause.format(text=quoted(text)))
        return self.leaving(left)

    def hearing(self, clues: Iterable[WrittenClue]) -> Self:
        """Returns the scene after each of the clues that a step lists."""
        scene = self
        for clue in map(worded, clues):
            scene = scene.told(clue.rule, clue.text)
        return scene

    def with_secret(self, secret: GivenRule, *, is_listed: bool) -> Self:
        scene = self.opening(self.deck, [card.name for card in self.remaining.after(0)], secret)
        return replace(scene, own_spaces=self.own_spaces)

    @classmethod
    def refusal(cls, step: str) -> str:
        return _("it is about a secret card, so its puzzle needs “suspects” or “worlds”.")

    def blanks(self, latest: Self, *, is_strict: bool) -> Blanks:
        return super().blanks(latest, is_strict=is_strict) | {
            "survivors": lambda _none: self._survivors(),
            "size": lambda rule: self.remaining.told(rule).count,
        }

    def _survivors(self) -> str:
        names = [card.name for card in islice(self.remaining, MOST_NAMED)]
        if self.remaining.count > MOST_NAMED:
            names.append("…")
        return and_list(names)

    def solved(self) -> Solved | None:
        if not self.clue_count:
            return None
        counts = self.remaining.counts
        text = ngettext(
            "After {n} clue: {left:,} of {total:,} left.",
            "After {n} clues: {left:,} of {total:,} left.",
            self.clue_count,
        )
        standing = found("deduce-summary", text, n=self.clue_count, left=counts[-1], total=counts[0])
        if counts[-1] > 1:
            standing = together(standing, found("deduce-unsettled", _("That was not enough to be sure.")))
        return Solved(self.secret, standing, self.secret_card)

    @property
    def standing(self) -> str:
        counts = self.remaining.counts
        return _("{left} of {total} suspects left").format(left=counts[-1], total=counts[0])

    @property
    def rules_to_judge(self) -> Sequence[Rule]:
        return [clue.rule for clue in self.remaining.clues]

    def tracker(self, most: int) -> Tracker:
        if not has_a_grid(self.deck):
            return Tracker(cards=[*self.remaining] if self.remaining.count <= most else [])
        grids = []
        for grid in grids_of(self.deck):
            if len(grid.rows) > 1:
                table = [["", *map(shown, grid.values)]]
                for column, keys in grid.rows:
                    empty_boxes = ["" for _key in keys]
                    table.append([column.wording.subject or column.label, *empty_boxes])
                grids.append(table)
        return Tracker(grids=grids)
