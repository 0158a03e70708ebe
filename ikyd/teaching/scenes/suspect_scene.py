"""This module holds what the puzzles about a deck's suspects share, whether or not they have a secret."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ikyd.common.errors import IkydError, within
from ikyd.common.feedback import Feedback
from ikyd.common.translation import _, and_list, quoted
from ikyd.inference.deduction.lineup import MOST_SUSPECTS, Lineup, grids_of, has_a_grid
from ikyd.inference.deduction.suspects import Suspects
from ikyd.inference.panel import Note, Panel
from ikyd.rules import syntax as s
from ikyd.rules.cards import NAME, Card, shown
from ikyd.rules.deck import Deck
from ikyd.rules.rule import GivenRule, Rule
from ikyd.rules.worlds import is_an_islander
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.figures import Examples
from ikyd.teaching.scenes.grid_scene import GridScene
from ikyd.teaching.scenes.rule_lists import SuspectList
from ikyd.teaching.scenes.scene import Tracker
from ikyd.teaching.scenes.told_scene import ToldScene


def suspects_of(deck: Deck, listed: SuspectList | None) -> Suspects:
    """Returns the suspects that a lesson lists, or else the whole deck."""
    with within("“suspects”"):
        cards = [deck.card(str(name)) for name in listed] if isinstance(listed, list) else None
        return Suspects.of(deck, cards)


def secret_among(left: Suspects, secret: GivenRule) -> Card:
    """Returns the suspect that an author means by a card's name, or by a rule that only one fits."""
    deck = left.deck
    with within("“secret”"):
        is_a_name = isinstance(secret, str) and (secret in deck or not (deck.worlds or "=" in secret))
        matches = [deck.card(str(secret))] if is_a_name else [*left.told(secret)]
        if len(matches) != 1:
            raise IkydError(_("it must fit just one card, but it fits {n:,}.").format(n=len(matches)))
        card = matches[0]
        if card not in left:
            raise IkydError(_("{name} is not among the suspects.").format(name=quoted(card.name)))
    return card


def only_fitting(card: Card, deck: Deck) -> Rule:
    """Returns the rule that only this card fits, with the card's name as its title."""
    return replace(deck.rule_of(s.Compare(s.Cell(NAME), "=", s.Constant(card.name))), title=card.name)


@dataclass(frozen=True)
class SuspectScene(ToldScene):
    """In this scene what remains is some of a deck's cards."""

    remaining: Suspects

    most_to_flip = MOST_SUSPECTS

    def members(self) -> Iterator[tuple[int, Card]]:
        return ((card.index, card) for card in self.remaining)

    def member(self, name: str) -> Card:
        return self.deck.card(name)

    def name_of(self, member: Card) -> str:
        return member.name

    def check_solvable(self) -> None:
        left = self.remaining
        if len(left) > 1:
            raise IkydError(
                _("its clues leave {n:,}, and not just the secret. Add a clue.").format(n=len(left))
            )
        can_be_marked = has_a_grid(left.deck) if left.deck.worlds else left.start.bit_count() <= MOST_SUSPECTS
        if not can_be_marked:
            raise IkydError(_("there are too many suspects, or values in a column, to mark by hand."))

    @property
    def solving_words(self) -> tuple[str, str]:
        deck = self.deck
        if not deck.worlds:
            return _("Who is it?"), _("Flip down each one that it can’t be.")
        if (on_a_grid := self.remaining.as_a_grid) is not None:
            return GridScene(on_a_grid).solving_words
        if all(map(is_an_islander, deck.columns)):
            # Not everyone speaks, so the clues alone don't say who "us" is.
            names = and_list([as_markdown(column.noun) for column in deck.columns])
            prompt = _("You meet {names}. Who is a knight, and who is a knave?").format(names=names)
            return prompt, _("Knights always tell the truth. Knaves always lie.")
        return _("Use the clues to fill the grid."), _how_to_mark(deck)

    def instances(self, left: Suspects, claim: GivenRule) -> list[Card]:
        answers = left.rule(claim).answers(None)
        yes = answers.yes & left.alive
        no = answers.no & left.alive
        groups = [yes, no] if yes and no else [yes, no, left.alive ^ yes ^ no]
        return [next(left.cards(group)) for group in groups if group]

    def figure_of(self, shown: Sequence[tuple[Card, Feedback]]) -> Examples:
        return Examples(self.deck, tuple(shown))

    def panel_supposing(
        self, panel: Panel, kept: Suspects, lines: tuple[Feedback, ...], *, is_listed: bool
    ) -> Panel:
        """Also sets aside each suspect that is left but does not fit what is supposed."""
        assert isinstance(panel, Lineup)
        aside = self.remaining.alive ^ kept.alive
        suspects = []
        for one in panel.suspects:
            is_aside = aside >> one.card.index & 1 and is_listed
            suspects.append(one._replace(note=Note("aside", _("Set aside"))) if is_aside else one)
        return replace(panel, suspects=tuple(suspects), supposition=lines)

    @property
    def standing(self) -> str:
        counts = self.remaining.counts
        return _("{left} of {total} suspects left").format(left=counts[-1], total=counts[0])

    def tracker(self, most: int) -> Tracker:
        if self.deck.as_a_grid:
            return Tracker(staircase=self.deck.as_a_grid.grid)
        if not has_a_grid(self.deck):
            return Tracker(cards=[*self.remaining] if self.remaining.count <= most else [])
        grids = []
        for grid in grids_of(self.deck):
            if len(grid.rows) > 1:
                table = [[grid.title, *map(shown, grid.values)]]
                for column, keys in grid.rows:
                    empty_boxes = ["" for _key in keys]
                    table.append([column.wording.subject or column.label, *empty_boxes])
                grids.append(table)
        return Tracker(grids=grids)


def _how_to_mark(deck: Deck) -> str:
    """Says what taps do in a grid. In a row of two boxes, the first tap makes a tick."""
    are_pairs = [len(column.values) == 2 for column in deck.columns]
    if all(are_pairs):
        return _("Tap a box for ✓.")
    if any(are_pairs):
        return _("Tap a box to mark it, and again to change the mark.")
    return _("Tap a box for ✗, and again for ✓.")
