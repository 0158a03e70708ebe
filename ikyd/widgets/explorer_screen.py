"""The explorer: mark cards yes or no in any space of rules, and see what is left."""

import os
from itertools import islice

from ikyd.classroom.desk import Desk
from ikyd.classroom.works import reading_back
from ikyd.drawing.pages import page
from ikyd.files.decks import deck_file, load_deck, read_deck
from ikyd.files.places import deck_files
from ikyd.logic.activity import Running
from ikyd.logic.cards import Card, folded
from ikyd.logic.deck import Deck
from ikyd.logic.enumeration import SEAT, TooLarge
from ikyd.logic.errors import IkydError, IllegalMove
from ikyd.logic.exploring import Explored, Exploring, Mark, Move, Unmark, simplest_first
from ikyd.logic.grammar import MAX_LENGTH
from ikyd.logic.hypotheses import Hypotheses
from ikyd.logic.panel import Group, tile
from ikyd.logic.simple_tests import simple_tests
from ikyd.logic.spaces import Space
from ikyd.logic.translation import _, ngettext
from ikyd.widgets.screen import Page

EXPLORER = "tool/explorer"
RULES_A_PAGE, MOST_CARDS, MOST_TESTS = 8, 250, 4


class ExplorerScreen:
    title = _("Explorer")
    picture = "🔭"
    idea = _("Mark cards, and watch thousands of rules fall.")

    def __init__(
        self,
        start: Hypotheses | Deck | str | os.PathLike[str] | None = None,
        *,
        has_home: bool = False,
        desk: Desk | None = None,
    ) -> None:
        self._has_home, self._whole_class = has_home, False
        self._desk = desk
        if start is None and desk and (work := desk.last_moved(EXPLORER)):
            start = desk.works.deck(work)
        self._given = start if isinstance(start, Hypotheses) else None
        if self._given is not None:
            deck = self._given.deck
        else:
            deck = start if isinstance(start, Deck) else load_deck("characters" if start is None else start)  # type: ignore[arg-type]
        self._decks = {deck.name: deck}
        self._deck_names = [*dict.fromkeys([*deck_files(), deck.name])]
        # Each deck keeps its clues, so that a look at another loses nothing.
        self._logs: dict[str, tuple[Move, ...]] = {}
        self._looks_back = False
        self._turn, self._notice = 0, ""
        self._open(deck)

    @property
    def is_under_way(self) -> bool:
        return bool(self._running.state.seen.clues)

    def enter(self, *, whole_class: bool) -> None:
        self._whole_class = whole_class
        self._deck_names = [*dict.fromkeys([*deck_files(), *self._decks])]

    def refresh(self) -> bool:
        return self._running.catch_up()

    def _kinds(self, deck: Deck) -> dict[str, str]:
        kinds = {"given": _("Yours")} if self._given is not None and self._given.deck is deck else {}
        kinds |= {"cards": _("Rule cards")} if deck.rules else {}
        kinds["and"] = _("All ANDs")
        if simple_tests(deck):
            sizes = range(1, MOST_TESTS + 1)
            kinds |= {str(n): ngettext("{n} test", "Up to {n} tests", n).format(n=n) for n in sizes}
        return kinds

    def _open(self, deck: Deck, kind: str = "", *, looks_back: bool = False) -> None:
        """If the space is refused, nothing changes. It is held to a seat's limits, to stay instant."""
        from ikyd.logic.generating import conjunction_space, formula_space

        kinds = self._kinds(deck)
        kind = kind or next(iter(kinds))
        if self._given is not None and kind == "given":
            space = self._given.space
        elif kind == "cards":
            space = Space(deck, deck.rules)
        elif kind == "and":
            space = conjunction_space(deck, None, SEAT)
        else:
            space = formula_space(simple_tests(deck, looks_back=looks_back), int(kind), SEAT)
        first = self._given.clues if self._given is not None and self._given.deck is deck else ()
        running: Running[Explored, Move] = Running(Exploring(space, first))
        if self._desk:
            with reading_back():
                running.follow(self._desk.works.log(self._desk.work_with(deck, EXPLORER, "explorer")))
        for move in () if self._desk else self._logs.get(deck.name, ()):
            running.play(move)
        self._running = running
        self._deck, self._kind, self._kind_names, self._looks_back = deck, kind, kinds, looks_back
        self._chosen: Card | None = None
        self._card_words = self._rule_words = ""
        self._shows_fallen, self._page = False, 0
        self._turn += 1

    def page(self) -> Page:
        explored = self._running.state
        seen = explored.seen
        listed = seen.space.everything ^ seen.alive if self._shows_fallen else seen.alive
        for word in self._rule_words.split()[:8]:
            listed &= seen.space.mentioning(word)
        pages = max(1, -(-listed.bit_count() // RULES_A_PAGE))
        self._page = min(self._page, pages - 1)
        places = islice(
            simplest_first(seen.space, listed), self._page * RULES_A_PAGE, (self._page + 1) * RULES_A_PAGE
        )
        cards = [
            card
            for card in self._deck
            if all(word in folded(card.name) for word in folded(self._card_words).split())
        ]
        html = page(
            "explorer",
            title=self.title,
            has_home=self._has_home,
            whole_class=self._whole_class,
            decks={name: name for name in self._deck_names},
            kinds=self._kind_names,
            kind=self._kind,
            looks_back=self._looks_back,
            seen=seen,
            outlook=explored.outlook,
            conflict=explored.conflict,
            cards=cards[:MOST_CARDS],
            more_cards=len(cards[MOST_CARDS:]),
            card_words=self._card_words,
            chosen=self._chosen,
            group=Group("page", "", tuple(tile(seen, place) for place in places)),
            matches=listed.bit_count(),
            rule_words=self._rule_words,
            shows_fallen=self._shows_fallen,
            page_number=self._page + 1,
            pages=pages,
            turn=self._turn,
            notice=self._notice,
        )
        said = self._notice or _("Rules left: {count}.").format(count=len(seen))
        return Page(html, "explorer", announcement=said)

    def act(self, do: str, value: str) -> None:
        self._notice = ""
        try:
            self._act(do, value[:MAX_LENGTH])
        except TooLarge:
            self._notice = _("That would be too many rules to stay quick. Choose fewer tests.")
        except IkydError as error:
            self._notice = str(error)

    def _act(self, do: str, value: str) -> None:
        match do:
            case "deck" if value in self._deck_names:
                if value not in self._decks:
                    self._decks[value] = read_deck(deck_file(value))
                self._open(self._decks[value])
            case "kind" if value in self._kind_names:
                self._open(self._deck, value, looks_back=self._looks_back)
            case "looks-back" if self._kind.isdigit():
                self._open(self._deck, self._kind, looks_back=not self._looks_back)
            case "card":
                self._chosen = self._deck.card(value)
            case "yes" | "no":
                if self._chosen is None:
                    raise IllegalMove(_("Tap a card first."))
                self._play(Mark(self._chosen.name, fits=do == "yes"))
            case "undo" if value in map(str, range(len(self._running.state.seen.clues))):
                self._play(Unmark(int(value)))
            case "find-card":
                self._card_words = value
            case "find-rule":
                self._rule_words, self._page = value, 0
            case "show":
                self._shows_fallen, self._page = value == "fallen", 0
            case "page":
                self._page = max(0, self._page + (1 if value == "next" else -1))

    def _play(self, move: Move) -> None:
        self._running.play(move)
        self._logs[self._deck.name] = self._running.activity.log
        self._chosen, self._page = None, 0
