"""The tab that deals the class into tables, and watches over them."""

from collections import ChainMap
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ikyd.classroom.kinds import game_tables
from ikyd.classroom.kinds.game_tables import SharedTable
from ikyd.classroom.store.database import Damaged
from ikyd.common.errors import one_of
from ikyd.common.translation import _
from ikyd.games.options import Options
from ikyd.games.spec import rule_cards
from ikyd.screens.console.class_state import ClassState
from ikyd.screens.console.tab import Tab
from ikyd.screens.games.lobby import with_pressed
from ikyd.screens.registry import GAMES
from ikyd.screens.screen import Confirm, whole_number


def _seated(shared: list[SharedTable]) -> set[int]:
    return {place.student.id for one in shared for place in one.places}


class TablesTab(Tab):
    title, template = _("Tables"), "tables"

    def __init__(self, room: ClassState) -> None:
        super().__init__(room)
        self._game, self._size = next(iter(GAMES.values())), 3
        self._chosen: Options | None = None
        self._watched: dict[int, SharedTable] = {}

    @property
    def _options(self) -> Options:
        self._chosen = self._chosen or self._game.first_options(self.room.library.deck(self._game.deck))
        return self._chosen

    @property
    def _sizes(self) -> range:
        return range(2, self._options.largest_table + (self._options.keeper == "person") + 1)

    def _tables(self) -> list[SharedTable]:
        room, found = self.room, {}
        since = room.current.plan.tables_from
        for work in game_tables.tables_since(room.works, room.current.id, since) if since else ():
            if work.kind not in GAMES:
                continue
            try:
                found[work.id] = self._watched.get(work.id) or SharedTable(room.works, work, GAMES[work.kind])
                found[work.id].refresh()
            except Damaged:
                found.pop(work.id, None)  # Its students count as waiting, and can be dealt again.
        self._watched = found
        return [*found.values()]

    def names(self) -> dict[str, object]:
        shared, self._size = self._tables(), min(self._size, self._sizes[-1])
        seated = _seated(shared)
        return {
            "games": {name: game.title for name, game in GAMES.items()},
            "decks": self.room.library.deck_names,
            "game": self._game.name,
            "options": self._options,
            "sizes": self._sizes,
            "size": self._size,
            "tables": shared,
            "waiting": [one for one in self.room.students.values() if one.is_here and one.id not in seated],
        }

    def _once_over(self, title: str, yes: str, then: Callable[[], None]) -> Confirm | None:
        if any(one.match.winners is None for one in self._tables()):
            text = _("Some tables have not finished. Their games will end where they are.")
            return Confirm(title, text, yes, then)
        then()
        return None

    def on_deal(self, _value: str) -> Confirm | None:
        deal = partial(game_tables.deal_class, self.room.works, self._game, self._options, self._size)
        return self._once_over(_("Deal new tables?"), _("Yes, deal"), deal)

    def on_latecomers(self, _value: str) -> None:
        seated = _seated(self._tables())
        game_tables.deal_class(self.room.works, self._game, self._options, self._size, seated=seated)

    def on_end(self, _value: str) -> Confirm | None:
        end = partial(self.room.roster.replan, tables_from=None)
        return self._once_over(_("End the games?"), _("Yes, end them"), end)

    def on_hand_over(self, value: str) -> None:
        for one in self._tables():
            for place in [place for place in one.places if value == f"{one.work.id}:{place.seat}"]:
                one.hand_over(place.seat, to_computer=not place.is_taken_over)

    def on_overrule(self, value: str) -> None:
        for one in self._tables():
            for key, (_words, move) in ChainMap(*one.match.rulings().values()).items():
                if value == f"{one.work.id}:{key}":
                    one.match.play(move)

    def on_game(self, name: str) -> None:
        game = GAMES[one_of("game", name, GAMES)]
        options = game.first_options(self.room.library.deck(game.deck))
        self._game, self._chosen = game, replace(options, keeper=self._options.keeper)

    def on_deck(self, name: str) -> None:
        self._chosen = self._options.with_rules(rule_cards(self.room.library.deck(name)))

    def on_size(self, value: str) -> None:
        self._size = max(whole_number(value), self._sizes[0])

    def on_keeper(self, value: str) -> None:
        self._chosen = replace(self._options, keeper="person" if value == "person" else "computer")

    def on_difficulty(self, value: str) -> None:
        self._chosen = replace(self._options, difficulty=max(0, whole_number(value)) or None)

    def on_option(self, value: str) -> None:
        self._chosen = with_pressed(self._options, value)
