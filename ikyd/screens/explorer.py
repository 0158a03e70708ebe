"""The explorer: mark cards yes or no in any space of rules, and see what is left."""

from contextlib import suppress
from functools import partial, partialmethod
from itertools import islice

from ikyd.classroom.kinds.kind import WorkKind
from ikyd.classroom.store.database import Damaged
from ikyd.classroom.store.logs import Work
from ikyd.common.activity import Presses, Running
from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.frames import frame_of
from ikyd.common.translation import _, ngettext
from ikyd.inference.induction.explorer import (
    Choose,
    Explorer,
    ExplorerState,
    Mark,
    Move,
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

RULES_A_PAGE, MOST_CARDS, MOST_TESTS, MOST_CLUES = 8, 250, 4, 100
EXPLORER_KIND = WorkKind("explorer", "tool/explorer")


class ExplorerScreen(ActivityScreen[ExplorerState, Move]):
    """Each deck keeps its clues and its space, so that a look at another loses nothing."""

    title, template = _("Explorer"), "explorer"

    def __init__(self, context: Context, start: Hypotheses | Deck | None = None, key: str = "") -> None:
        self._session, self._library, self._key = context.session, context.library, key or EXPLORER.key
        # The work on each deck that has been open here.
        self._works: dict[Deck, Work] = {}
        if start is None and (work := self._session.last_moved(self._key)):
            with suppress(Damaged):
                start = self._session.works.deck(work)
                self._works[start] = work
        start = self._library.deck("characters") if start is None else start
        self._given = start if isinstance(start, Hypotheses) else None
        deck = start.deck if isinstance(start, Hypotheses) else start
        self._decks = {deck.name: deck}
        super().__init__(self._opened(deck, "", looks_back=False), context.display)
        self.take_up_draft()

    @property
    def presses(self) -> Presses:
        made = {"find-card": self._card_words, "find-rule": self._rule_words}
        made["card"] = self._chosen.name if self._chosen else ""
        return [(do, value) for do, value in made.items() if value]

    @property
    def is_under_way(self) -> bool:
        return bool(self.running.state.seen.clues)

    def _kinds(self, deck: Deck) -> dict[str, str]:
        kinds = {"given": _("Yours")} if self._given is not None and self._given.deck is deck else {}
        kinds |= {"cards": _("Rule cards")} if deck.rules else {}
        kinds["and"] = _("All ANDs")
        if simple_tests(deck):
            sizes = range(1, MOST_TESTS + 1)
            kinds |= {str(n): ngettext("{n} test", "Up to {n} tests", n).format(n=n) for n in sizes}
        return kinds

    def _space(self, deck: Deck, kind: str, *, looks_back: bool) -> Space:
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
        """A deck that has no rule cards and too many ANDs opens on single tests."""
        first = next(iter(kinds))
        if first == "and" and "1" in kinds and not shared_space(deck, first, looks_back=False):
            return "1"
        return first

    def _opened(self, deck: Deck, kind: str, *, looks_back: bool) -> Running[ExplorerState, Move]:
        """If the space is refused, nothing changes."""
        kinds, session = self._kinds(deck), self._session
        is_chosen, kind = bool(kind), kind or self._first_kind(deck, kinds)
        first = self._given.clues if self._given is not None and self._given.deck is deck else ()
        running = Running(Explorer(self._space(deck, kind, looks_back=looks_back), first))
        if deck not in self._works:
            self._works[deck] = session.work_with(deck, self._key, EXPLORER_KIND)
        session.works.follow(self._works[deck], running)
        last = next((move for move in reversed(running.activity.log) if isinstance(move, Choose)), None)
        if not is_chosen and last and last.kind in kinds and last != Choose(kind, looks_back):
            with suppress(IkydError):
                return self._opened(deck, last.kind, looks_back=last.looks_back)
        self._deck, self._kind, self._kind_names, self._looks_back = deck, kind, kinds, looks_back
        self._deck_names = self._library.deck_names  # It reads the disk, which is too much for every press.
        self._chosen: Card | None = None
        self._card_words, self._rule_words, self._shows_fallen, self._page = "", "", False, 0
        return running

    def _open(self, deck: Deck, kind: str = "", *, looks_back: bool = False) -> None:
        self.running = self._opened(deck, kind, looks_back=looks_back)
        self.play(Choose(self._kind, self._looks_back))

    def names(self) -> dict[str, object]:
        state, seen = self.running.state, self.running.state.seen
        listed = seen.space.everything ^ seen.alive if self._shows_fallen else seen.alive
        for word in self._rule_words.split()[:8]:
            listed &= seen.space.mentioning(word)
        pages = max(1, -(-listed.bit_count() // RULES_A_PAGE))
        self._page, words = min(self._page, pages - 1), folded(self._card_words).split()
        places = islice(simplest_first(seen.space, listed), self._page * RULES_A_PAGE, None)
        cards = [card for card in self._deck if all(word in folded(card.name) for word in words)]
        self.announcement = _("Rules left: {count}.").format(count=len(seen))
        return {
            "decks": {name: name for name in (*self._deck_names, *self._decks)},
            "kinds": self._kind_names,
            "kind": self._kind,
            "looks_back": self._looks_back,
            "seen": seen,
            "outlook": state.outlook,
            "conflict": state.conflict,
            "cards": cards[:MOST_CARDS],
            "more_cards": len(cards[MOST_CARDS:]),
            "card_words": self._card_words,
            "chosen": self._chosen,
            "group": Group("page", "", tuple(tile(seen, place) for place in islice(places, RULES_A_PAGE))),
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
        self._open(self._decks.get(name) or self._decks.setdefault(name, self._library.deck(name)))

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

    on_yes, on_no = partialmethod(_mark, fits=True), partialmethod(_mark, fits=False)

    def on_undo(self, value: str) -> None:
        self.play(Unmark(whole_number(value)))

    def on_find_card(self, value: str) -> None:
        self._card_words = value

    def on_find_rule(self, value: str) -> None:
        self._rule_words, self._page = value, 0

    def on_show(self, value: str) -> None:
        self._shows_fallen, self._page = value == "fallen", 0

    def on_page(self, value: str) -> None:
        self._page = max(0, self._page + (1 if value == "next" else -1))

    def play(self, move: Move) -> None:
        super().play(move)
        self._chosen, self._page = None, 0
        self.new_turn("")


_IDEA = _("Mark cards, and watch thousands of rules fall.")
EXPLORER = ActivitySpec(
    EXPLORER_KIND.key,
    ExplorerScreen.title,
    "🔭",
    _IDEA,
    _("Ages 11 and up"),
    ExplorerScreen,
    kinds=(EXPLORER_KIND,),
    needs_numpy=True,
)
