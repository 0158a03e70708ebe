"""In a co-op game of rings, a person tells the computer rules in a dialog, and hears what becomes of them."""

from collections.abc import Callable
from typing import NamedTuple

from ikyd.common.activity import Presses
from ikyd.common.errors import IllegalMove, one_of
from ikyd.common.feedback import NOTHING, Feedback, found, together
from ikyd.common.translation import _, and_list, quoted
from ikyd.games.rings.advice import ToldRule, told_rules, weighed
from ikyd.games.rings.board import Board
from ikyd.games.rings.match import RingsMatch
from ikyd.games.rings.moves import Advise
from ikyd.games.rings.options import check_secret
from ikyd.inference.induction.panel import Group, to_choose_from
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule
from ikyd.screens.screen import whole_number
from ikyd.teaching.answers.rule_box import RuleBox

_WAYS = ("pick", "type")
_MOST_LETTERS = 45


class AdviceReply(NamedTuple):
    """This is what the computer makes of a rule, with the thing on the board that goes against it, if any."""

    words: Feedback = NOTHING
    against: Card | None = None


def _named(rule: Rule) -> str:
    """Quotes a rule whole, unless it is a typed one that would leave no room for what is said of it."""
    if rule.title or len(rule.label) <= _MOST_LETTERS:
        return quoted(rule.label, len(rule.label))
    return _("your rule")


def _listener(match: RingsMatch) -> str:
    """Names whoever takes advice, in words that can begin a sentence."""
    listeners = match.listeners
    if len(listeners) == 1 and not listeners[0].is_taken_over:
        return listeners[0].name
    return _("The computer")


def _standing(match: RingsMatch, told: ToldRule) -> AdviceReply:
    """Says whether the computer is following a rule that it was told, and if not, why it dropped it."""
    board = match.state.board
    blanks = {"who": _listener(match), "rule": _named(told.rule), "ring": board.labels[told.ring].name}
    if told.against is None:
        return AdviceReply(found("advice-followed", _("{who} will use {rule} for {ring}."), **blanks))
    dropped = found("advice-dropped", _("{who} dropped {rule} for {ring}."), **blanks)
    return AdviceReply(together(dropped, told.objection(board)), told.against.thing)


def just_dropped(match: RingsMatch) -> Feedback:
    """Says which rules the latest thing on the board has made the computer drop, and why."""
    board = match.state.board
    if not match.listeners:
        return NOTHING
    told = told_rules(match.state.advice, board)
    dropped = [one for one in told if one.against and one.against == board.placements[-1]]
    if not dropped:
        return NOTHING
    if len(dropped) == 1:
        return _standing(match, dropped[0]).words
    # A reason for each would not fit on a phone. The dialog has them.
    return found(
        "advice-dropped-several",
        _("{who} dropped your rules for {rings}. They are wrong about {thing}."),
        who=_listener(match),
        rings=and_list([board.labels[one.ring].name for one in dropped]),
        thing=quoted(board.placements[-1].thing.name),
    )


class AdviceDesk:
    """The desk holds the dialog's choices, and its `on_…` methods are the dialog's actions.

    It reads only the board and the rule cards, so nothing that it shows can depend on a secret or a hand.
    """

    def __init__(self, match: RingsMatch, play: Callable[[Advise], None]) -> None:
        self._match = match
        self._play = play
        self.way = "pick"
        self._turn_to(0)

    def _turn_to(self, ring: int) -> None:
        self.ring = ring
        rules = self._match.game.rings[ring].rules
        self.box = RuleBox(rules.deck, rules.space.rules)
        # The rule that was last tried, if a clue is already against it.
        self._refused: Rule | None = None

    def begin(self) -> None:
        """Turns to the first ring in which the computer has no rule to follow, unless one is being typed."""
        following = self._match.view(None).followed
        if not self.box.text:
            self._turn_to(following.index(None) if None in following else 0)

    @property
    def board(self) -> Board:
        return self._match.state.board

    @property
    def cards(self) -> Group:
        return to_choose_from(self._match.game.rings[self.ring].rules)

    @property
    def clues(self) -> dict[bool, list[str]]:
        """Returns the names of the things that are clues inside the ring, and of those outside it."""
        clues = self._match.state.hypothesis_sets[self.ring].clues
        return {side: [one.cards[0].name for one in clues if one.fits == side] for side in (True, False)}

    @property
    def told(self) -> dict[int, ToldRule]:
        return {one.ring: one for one in told_rules(self._match.state.advice, self.board)}

    @property
    def reply(self) -> AdviceReply:
        """Returns the answer to the last rule that was tried, or else how the ring's advice stands."""
        tried = weighed(self._refused, self.ring, self.board) if self._refused else None
        if tried and tried.against:
            refusal = found("advice-refused", _("It can’t be {rule}."), rule=_named(tried.rule))
            return AdviceReply(together(refusal, tried.objection(self.board)), tried.against.thing)
        if told := self.told.get(self.ring):
            return _standing(self._match, told)
        sentence = _("{who} has no rule from you for {ring}.")
        ring = self.board.labels[self.ring].name
        return AdviceReply(found("advice-none", sentence, who=_listener(self._match), ring=ring))

    @property
    def presses(self) -> Presses:
        return [("ring", str(self.ring)), ("way", self.way), *self.box.presses]

    def on_ring(self, value: str) -> None:
        ring = whole_number(value)
        if ring != self.ring and ring in range(len(self.board.labels)):
            self._turn_to(ring)

    def on_way(self, value: str) -> None:
        self.way = one_of("way", value, _WAYS)

    def on_pick(self, text: str) -> None:
        rule = next((rule for rule in self.box.listed if rule.text == text), None)
        if rule is None:
            raise IllegalMove(_("Choose a rule first."))
        self._tell(rule)

    def on_type(self, value: str) -> None:
        self._refused = None
        self.box.on_type(value)

    def on_mean(self, value: str) -> None:
        self.box.on_mean(value)

    def on_tell(self, _value: str) -> None:
        with self.box.committing() as typed:
            check_secret(typed)
            self._tell(self._match.options.rules.space.as_listed(typed))

    def on_untell(self, _value: str) -> None:
        self._refused = None
        if self.ring in self.told:
            self._play(Advise(self.ring, None))

    def _tell(self, rule: Rule) -> None:
        if weighed(rule, self.ring, self.board).against:
            self._refused = rule
            return
        self._refused = None
        if rule != self._match.state.advice[self.ring]:
            self._play(Advise(self.ring, rule.text))
        self.box.clear()


class AdviceView(NamedTuple):
    """This is what a table's screen shows of advice."""

    desk: AdviceDesk
    # Whether the person who has the device may tell a rule just now.
    is_open: bool
    # Whether the computer waits for Next, so that people have time to hear of a dropped rule and tell one.
    is_awaited: bool
    invitation: Feedback
    dropped: Feedback
    notice: str


def advice_view(match: RingsMatch, desk: AdviceDesk, *, is_open: bool, notice: str) -> AdviceView:
    dropped = just_dropped(match)
    invitation = NOTHING
    if is_open and match.awaits_advice and not dropped:
        sentence = _("{who} is on your team. You can tell it a rule.")
        invitation = found("advice-invited", sentence, who=_listener(match))
    return AdviceView(desk, is_open, match.awaits_advice or bool(dropped), invitation, dropped, notice)
