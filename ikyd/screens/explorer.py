"""In the explorer, a student marks cards yes or no in any space of rules, and sees what is left."""

from contextlib import suppress
from functools import partial, partialmethod
from itertools import islice
from math import ceil

from ikyd.classroom.kinds.kind import WorkKind
from ikyd.classroom.store.database import Damaged
from ikyd.classroom.store.logs import Work
from ikyd.common.activity import Presses, Running
from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.feedback import NOTHING, Feedback, found, together
from ikyd.common.frames import frame_of
from ikyd.common.translation import _, ngettext
from ikyd.inference.induction.explorer import (
    Choose,
    Explorer,
    ExplorerState,
    Mark,
    Move,
    Outlook,
    Unmark,
    simplest_first,
)
from ikyd.inference.induction.generated.shared_spaces import shared_space
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.panel import Group, tile
from ikyd.inference.induction.spaces import Space
from ikyd.rules.cards import Card, folded
from ikyd.rules.deck import Deck
from ikyd.rules.simple_tests import simple_tests
from ikyd.screens.activity import ActivityScreen, ActivitySpec, Context
from ikyd.screens.screen import Standing, whole_number

RULES_A_PAGE = 8
MOST_CARDS = 250
MOST_TESTS = 4
MOST_CLUES = 100
EXPLORER_KIND = WorkKind("explorer", "tool/explorer")


class ExplorerScreen(ActivityScreen[ExplorerState, Move]):
    """The explorer keeps each deck's clues and space, so that a look at another deck loses nothing."""

    title = _("Explorer")
    template = "explorer"

    def __init__(self, context: Context, start: Hypotheses | Deck | None = None, key: str = "") -> None:
        self._session = context.session
        self._library = context.library
        self._key = key or EXPLORER.key
        # The work on each deck that has been open here.
        self._works: dict[Deck, Work] = {}
        if start is None and (work := self._session.last_moved(self._key)):
            with suppress(Damaged):
                start = self._session.works.deck(work)
                self._works[start] = work
        if start is None:
            start = self._library.deck("characters")
        # The hypotheses that the caller gave to start from, if they gave any.
        self._given = start if isinstance(start, Hypotheses) else None
        deck = start.deck if isinstance(start, Hypotheses) else start
        self._decks = {deck.name: deck}
        super().__init__(self._opened(deck, "", looks_back=False), context.display)
        self.take_up_draft()

    @property
    def presses(self) -> Presses:
        values = {
            "find-card": self._card_words,
            "find-rule": self._rule_words,
            "card": self._chosen.name if self._chosen else "",
        }
        return [(do, value) for do, value in values.items() if value]

    @property
    def is_under_way(self) -> bool:
        return bool(self.running.state.seen.clues)

    def _kinds(self, deck: Deck) -> dict[str, str]:
        """Returns a label for each kind of space on offer. A number is the most tests in a rule."""
        kinds = {}
        if self._given is not None and self._given.deck is deck:
            kinds["given"] = _("Yours")
        if deck.rules:
            kinds["cards"] = _("Rule cards")
        kinds["and"] = _("All ANDs")
        if simple_tests(deck):
            for n in range(1, MOST_TESTS + 1):
                kinds[str(n)] = ngettext("{n} test", "Up to {n} tests", n).format(n=n)
        return kinds

    def _space(self, deck: Deck, kind: str, *, looks_back: bool) -> Space:
        """Returns the space of this kind, or raises an IkydError if it would be too large.

        `looks_back` lets a rule test the previous card too.
        """
        if self._given is not None and kind == "given":
            return self._given.space
        if kind == "cards":
            return Space(deck, deck.rules)
        if space := shared_space(deck, kind, looks_back=looks_back):
            return space
        if kind == "and":
            raise IkydError(_("That would be too many rules to stay quick. Choose “1 test” instead."))
        if looks_back and kind == "1":
            raise IkydError(_("This deck has too many cards for order to matter. Choose a smaller deck."))
        raise IkydError(_("That would be too many rules to stay quick. Choose fewer tests."))

    def _first_kind(self, deck: Deck, kinds: dict[str, str]) -> str:
        """Returns the kind of space that a deck opens on, which is usually the first on offer.

        A deck that has no rule cards and too many ANDs opens on single tests.
        """
        first = next(iter(kinds))
        if first == "and" and "1" in kinds and not shared_space(deck, first, looks_back=False):
            return "1"
        return first

    def _opened(self, deck: Deck, kind: str, *, looks_back: bool) -> Running[ExplorerState, Move]:
        """Changes to a deck and a kind of space, and returns the student's stored work on that deck.

        With no `kind`, it takes the one that was last chosen for the deck. If the space is refused, nothing
        changes.
        """
        kinds = self._kinds(deck)
        session = self._session
        is_chosen = bool(kind)
        if not is_chosen:
            kind = self._first_kind(deck, kinds)
        first_clues = self._given.clues if self._given is not None and self._given.deck is deck else ()
        running = Running(Explorer(self._space(deck, kind, looks_back=looks_back), first_clues))
        if deck not in self._works:
            self._works[deck] = session.work_with(deck, self._key, EXPLORER_KIND)
        session.works.follow(self._works[deck], running)
        last_choice = next(
            (move for move in reversed(running.activity.log) if isinstance(move, Choose)), None
        )
        if (
            not is_chosen
            and last_choice
            and last_choice.kind in kinds
            and last_choice != Choose(kind, looks_back)
        ):
            with suppress(IkydError):
                return self._opened(deck, last_choice.kind, looks_back=last_choice.looks_back)
        self._deck = deck
        self._kind = kind
        self._kind_names = kinds
        self._looks_back = looks_back
        self._deck_names = self._library.deck_names  # It reads the disk, which is too much for every press.
        self._chosen: Card | None = None
        self._card_words = ""
        self._rule_words = ""
        self._shows_fallen = False
        self._page = 0
        return running

    def _open(self, deck: Deck, kind: str = "", *, looks_back: bool = False) -> None:
        self.running = self._opened(deck, kind, looks_back=looks_back)
        self.play(Choose(self._kind, self._looks_back))

    def _listed_rules(self) -> int:
        """Returns the bitset of the rules that match the search, among those left or those that fell."""
        seen = self.running.state.seen
        listed = seen.space.everything ^ seen.alive if self._shows_fallen else seen.alive
        for word in self._rule_words.split()[:8]:
            listed &= seen.space.mentioning(word)
        return listed

    def _listed_cards(self) -> list[Card]:
        """Returns the cards whose names have every word of the search."""
        words = folded(self._card_words).split()
        return [card for card in self._deck if all(word in folded(card.name) for word in words)]

    def names(self) -> dict[str, object]:
        state = self.running.state
        seen = state.seen
        listed = self._listed_rules()
        pages = max(1, ceil(listed.bit_count() / RULES_A_PAGE))
        self._page = min(self._page, pages - 1)
        first = self._page * RULES_A_PAGE
        places = islice(simplest_first(seen.space, listed), first, first + RULES_A_PAGE)
        cards = self._listed_cards()
        self.announcement = found("explorer-count", _("Rules left: {count}."), count=len(seen))
        return {
            "decks": {name: name for name in (*self._deck_names, *self._decks)},
            "kinds": self._kind_names,
            "kind": self._kind,
            "looks_back": self._looks_back,
            "seen": seen,
            "outlook": state.outlook,
            "advice": _advice(state.outlook, self._chosen),
            "conflict": state.conflict,
            "cards": cards[:MOST_CARDS],
            "more_cards": len(cards[MOST_CARDS:]),
            "card_words": self._card_words,
            "chosen": self._chosen,
            "group": Group("page", NOTHING, tuple(tile(seen, place) for place in places)),
            "matches": listed.bit_count(),
            "rule_words": self._rule_words,
            "shows_fallen": self._shows_fallen,
            "page_number": self._page + 1,
            "pages": pages,
        }

    def standing(self) -> Standing:
        seen = self.running.state.seen
        rows = [
            (clue.number, ", ".join(map(str, clue.cards)), clue.fits, alive.bit_count())
            for clue, alive in zip(seen.clues, seen.history[1:], strict=True)
        ]
        answers = partial(frame_of, rows, ["step", "cards", "fits", "rules_left"])
        return Standing(len(rows), seen, self.running.activity, answers)

    def on_deck(self, name: str) -> None:
        if name not in self._decks:
            self._decks[name] = self._library.deck(name)
        self._open(self._decks[name])

    def on_kind(self, value: str) -> None:
        if value in self._kind_names:
            self._open(self._deck, value, looks_back=self._looks_back)

    def on_looks_back(self, _value: str) -> None:
        if self._kind.isdigit():
            self._open(self._deck, self._kind, looks_back=not self._looks_back)

    def on_card(self, name: str) -> None:
        self._chosen = self._deck.card(name)

    def _mark(self, _value: str, *, fits: bool) -> None:
        if self._chosen is None:
            raise IllegalMove(_("Tap a card first."))
        if len(self.running.state.seen.clues) >= MOST_CLUES:
            raise IllegalMove(_("There is room for only {n} clues. Undo one first.").format(n=MOST_CLUES))
        self.play(Mark(self._chosen.name, fits))

    on_yes = partialmethod(_mark, fits=True)
    on_no = partialmethod(_mark, fits=False)

    def on_undo(self, value: str) -> None:
        self.play(Unmark(whole_number(value)))

    def on_find_card(self, value: str) -> None:
        self._card_words = value

    def on_find_rule(self, value: str) -> None:
        self._rule_words = value
        self._page = 0

    def on_show(self, value: str) -> None:
        self._shows_fallen = value == "fallen"
        self._page = 0

    def on_page(self, value: str) -> None:
        if value == "next":
            self._page += 1
        else:
            self._page = max(0, self._page - 1)

    def play(self, move: Move) -> None:
        super().play(move)
        self._chosen = None
        self._page = 0
        self.new_turn("")


def _advice(outlook: Outlook, chosen: Card | None) -> tuple[Feedback, Feedback]:
    """Returns a lead and a line on the chosen card, or else on the best test, or on why there is none."""
    if chosen:
        return NOTHING, _votes(outlook, chosen) if outlook.left else NOTHING
    if outlook.best:
        lead = found("explorer-best", _("Best next test: {card}."), card=outlook.best.name)
        return lead, _votes(outlook, outlook.best)
    if not outlook.left:
        return NOTHING, found("explorer-none-left", _("No rule is left. Undo a clue, or try more rules."))
    if outlook.left == 1:
        return NOTHING, found("explorer-one-left", _("One rule is left."))
    return NOTHING, found("explorer-alike", _("No card played next can tell these rules apart."))


def _votes(outlook: Outlook, card: Card) -> Feedback:
    """Says how all the rules that are left vote on a card."""
    yes, no = outlook.yes[card.index], outlook.no[card.index]
    silent = outlook.left - yes - no
    return together(
        found("explorer-yeses", ngettext("{n:,} says yes.", "{n:,} say yes.", yes), n=yes),
        found("explorer-noes", ngettext("{n:,} says no.", "{n:,} say no.", no), n=no),
        found("explorer-silent", _("{n:,} can’t say."), n=silent) if silent else NOTHING,
    )


EXPLORER = ActivitySpec(
    key=EXPLORER_KIND.key,
    title=ExplorerScreen.title,
    picture="🔭",
    idea=_("Mark cards, and watch thousands of rules fall."),
    facts=_("Ages 11 and up"),
    open=ExplorerScreen,
    kinds=(EXPLORER_KIND,),
    needs_numpy=True,
)
