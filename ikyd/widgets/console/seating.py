"""The tab that deals the class into tables, and watches over them."""

from dataclasses import replace

from ikyd.classroom import tables
from ikyd.classroom.store import StoreTrouble
from ikyd.classroom.tables import SharedTable
from ikyd.files.places import deck_files
from ikyd.games.options import Options
from ikyd.games.rings import knower
from ikyd.games.rings.kinds import on_offer
from ikyd.games.rings.moves import Overrule
from ikyd.logic.translation import _
from ikyd.widgets.console.room import Room
from ikyd.widgets.console.tab import Confirm, Tab, whole_number
from ikyd.widgets.games.catalog import GAMES, LINE
from ikyd.widgets.games.opening import first_options


class TablesTab(Tab):
    title = _("Tables")
    template = "tables"

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._boxed, self._size = LINE, 3
        self._chosen: Options | None = None
        self._watched: dict[int, SharedTable] = {}

    @property
    def _options(self) -> Options:
        self._chosen = self._chosen or first_options(self._boxed, self.room.shelf.deck(self._boxed.deck))
        return self._chosen

    @property
    def _sizes(self) -> range:
        players = knower.MOST_COOP_FINDERS if self._options.coop else self._boxed.most_players
        return range(2, players + (self._options.keeper == "person") + 1)

    def _tables(self) -> list[SharedTable]:
        room, found = self.room, {}
        since = room.current.plan.tables_from
        for work in tables.tables_since(room.works, room.current.id, since) if since else ():
            try:
                found[work.id] = self._watched.get(work.id) or SharedTable(room.works, work)
                found[work.id].refresh()
            except StoreTrouble:
                found.pop(work.id, None)  # Its students count as waiting, and can be dealt again.
        self._watched = found
        return [*found.values()]

    def names(self) -> dict[str, object]:
        options, shared = self._options, self._tables()
        seated = {place.student.id for one in shared for place in one.places}
        return {
            "games": GAMES,
            "decks": [*deck_files()],
            "boxed": self._boxed,
            "options": options,
            "sizes": self._sizes,
            "size": self._size,
            "levels": sorted({rule.difficulty for rule in options.rules if rule.difficulty}),
            "tables": shared,
            "waiting": [one for one in self.room.students.values() if one.is_here and one.id not in seated],
        }

    def act(self, do: str, value: str) -> Confirm | None:
        room, (work_id, _colon, rest) = self.room, value.partition(":")
        shared = next((one for one in self._tables() if str(one.work.id) == work_id), None)
        is_playing = any(one.table.winners is None for one in self._watched.values())
        match do:
            case "deal" | "end" if is_playing:
                text = _("Some tables have not finished. Their games will end where they are.")
                title = _("Deal new tables?") if do == "deal" else _("End the games?")
                return Confirm(title, text, _("Yes, deal") if do == "deal" else _("Yes, end them"), do)
            case "deal" | "confirmed deal" | "latecomers":
                tables.deal_class(
                    room.works, self._boxed.name, self._options, self._size, latecomers=do == "latecomers"
                )
            case "end" | "confirmed end":
                room.roll.replan(tables_from=None)
            case "hand-over" if shared:
                for place in [place for place in shared.places if str(place.seat) == rest]:
                    shared.hand_over(place.seat, to_computer=not place.is_taken_over)
            case "overrule" if shared and shared.work.kind == "rings" and rest:
                at, _colon, region = rest.partition(":")
                for placement in shared.table.state.board.placements[whole_number(at) :][:1]:
                    shared.table.play(Overrule(placement.thing.name, whole_number(region)))
            case _:
                self._choose(do, value)
        return None

    def _choose(self, do: str, value: str) -> None:
        options, number = self._options, whole_number(value)
        match do:
            case "game" if value in GAMES:
                options = replace(
                    first_options(GAMES[value], self.room.shelf.deck(GAMES[value].deck)),
                    keeper=options.keeper,
                )
                self._boxed = GAMES[value]
            case "deck" if value in deck_files():
                options = replace(
                    first_options(self._boxed, self.room.shelf.deck(value)), keeper=options.keeper
                )
            case "size" if number in self._sizes:
                self._size = number
            case "keeper":
                options = replace(options, keeper="person" if value == "person" else "computer")
            case "difficulty":
                options = replace(options, difficulty=number if number > 0 else None)
            case "rings" if self._boxed.has_rings and number > 0:
                options = replace(options, rings=tuple(on_offer(options.rules))[:number])
            case "coop" if self._boxed.has_rings:
                options = replace(options, coop=value == "yes")
        self._chosen = options
        self._size = min(self._size, self._sizes[-1])
