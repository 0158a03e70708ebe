"""A game's set-up screen, and the way from it to the table and back."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, cast

from ikyd.classroom.kinds.games import kinds_of
from ikyd.classroom.kinds.stored_games import Dealt, keep_game, resume_game
from ikyd.classroom.session import PROJECTED, Session
from ikyd.classroom.store.database import Damaged
from ikyd.common.chance import Dice
from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _
from ikyd.games.frames import review_frame
from ikyd.games.match import Match
from ikyd.games.options import Keeper, Options
from ikyd.games.seats import GENTLE, PLAYER_KINDS, PlayerKind
from ikyd.games.spec import GameSpec, rule_cards
from ikyd.rules.rule import Rule
from ikyd.screens.activity import ActivitySpec, Context, Exhibit
from ikyd.screens.games.choosing import ChoosingScreen
from ikyd.screens.games.game import PANEL_MODES, CompanionScreen, GameScreen, usual_panel
from ikyd.screens.games.table import TableScreen, keepers_cover
from ikyd.screens.screen import DisplayOptions, Screen, Standing, whole_number
from ikyd.teaching.library import Library

MAX_SEED = 40


class WayToPlay(NamedTuple):
    """A way to play, and the seats that it begins with."""

    title: str
    picture: str
    keeper: Keeper
    players: tuple[PlayerKind, ...]


WAYS = {
    "alone": WayToPlay(_("Play alone"), "🔍", "computer", ("person",)),
    "against": WayToPlay(_("Play the computer"), "🤖", "computer", ("person", GENTLE)),
    "pass": WayToPlay(_("Pass the device"), "🤝", "computer", ("person", "person")),
    "keeper": WayToPlay(_("Be the {keeper}"), "🔑", "person", ("reasoner",)),
    "companion": WayToPlay(_("Table companion"), "🃏", "table", ("person",)),
}


class GameScreens(NamedTuple):
    """A game as the registry has it."""

    game: GameSpec
    table: type[TableScreen[Any]]
    companion: type[CompanionScreen]

    @property
    def activity(self) -> ActivitySpec:
        game, key = self.game, f"game/{self.game.name}"

        def lobby(context: Context) -> Screen:
            options = game.first_options(context.library.deck(game.deck))
            return Lobby(self, context.session, key, options, context.display, context.library)

        def exhibit(library: Library) -> Exhibit:
            options = game.first_options(deck := library.deck(game.deck)).simplest()
            deal, title = partial(game.match, options, ()), game.title
            return Exhibit(title, deck.cards, lambda dice, display: self.table(deal(dice), title, display))

        facts, verb = _("Alone or together"), _("Play")
        return ActivitySpec(
            key,
            game.title,
            game.picture,
            game.idea,
            facts,
            lobby,
            verb,
            exhibit=exhibit,
            kinds=kinds_of(game, key),
        )


def with_pressed(options: Options, value: str) -> Options:
    """A press on one of a game's own options has a value such as "coop:yes"."""
    name, _colon, given = value.partition(":")
    return options.with_own(name, int(given) if given.isdecimal() else given)


class Lobby(Screen):
    """The last game that was stored under `key` comes back. With a `library`, there is a choice of decks."""

    template, child_actions = "games/lobby", ("set-up", "play-again", "same-again")

    def __init__(
        self,
        screens: GameScreens,
        session: Session,
        key: str,
        options: Options,
        display: DisplayOptions,
        library: Library | None = None,
    ) -> None:
        super().__init__(display)
        self.title, self._screens, self._session, self._key = screens.game.title, screens, session, key
        self._options, self._library, self._seed = options, library, ""
        # The last game is kept until another is dealt, so that a slip of the finger loses nothing.
        self.game: GameScreen | None = None
        session.works.know(options.rules.deck)
        # A reload on the projector must not bring back peeking.
        display.whole_class |= display.may_project and session.student.activity == PROJECTED + key
        try:
            work = session.latest(key)
            dealt = resume_game(session.works, work, screens.game, options.bots) if work else None
        except Damaged:
            dealt, self.notice = None, _("Your last game was damaged, and can’t go on. Start a new one.")
        if dealt:
            display.knows_how = True
            display.panel = usual_panel(dealt.options) if dealt.options.keeper == "table" else display.panel
            if dealt.options.rules.deck is options.rules.deck:
                self._options = dealt.options
            else:
                with suppress(IkydError):  # The next game is dealt from the deck as it is now.
                    self.on_deck(dealt.options.rules.deck.name)
            self._sit(dealt)

    def deal(
        self, options: Options, dice: Dice, secrets: tuple[Rule, ...] = (), *, has_chosen: bool = False
    ) -> None:
        """Deals a game, once a person who keeps the secrets has chosen each."""
        prompts = options.prompts()
        if options.keeper == "person" and len(secrets) < len(prompts):

            def take(secret: Rule) -> None:
                self.deal(options, dice, (*secrets, secret), has_chosen=True)

            cover = keepers_cover(options) if options.people > 1 and not has_chosen else None
            self.show(ChoosingScreen(self, prompts[len(secrets)], take, dice("draw", len(secrets)), cover))
            return
        dealt = Dealt(options, dice, self._screens.game.start(options, secrets, dice))
        keep_game(self._session.works, self._session.owner, self._key, self._screens.game, dealt)
        self._sit(dealt, keeper_is_here=has_chosen)

    def _sit(self, dealt: Dealt, *, keeper_is_here: bool = False) -> None:
        if dealt.options.keeper == "table":
            self.game = self._screens.companion(dealt.running, self.title, self.display)
        else:
            self.game = table = self._screens.table(dealt.running, self.title, self.display)
            table.holder = "keeper" if keeper_is_here else None
        self._dealt, self._seed = dealt, ""
        self.game.take_up_draft()
        self.show(self.game)

    @property
    def is_under_way(self) -> bool:
        return self.game is not None and not self.game.is_over

    def enter(self, *, whole_class: bool) -> None:
        """A finished game gives way to the set-up."""
        super().enter(whole_class=whole_class)
        self.on_resume("") if self.is_under_way else self.on_set_up("")

    def standing(self) -> Standing:
        return self.game.standing() if self.game else Standing(0, None, None, lambda: review_frame(None))

    def names(self) -> dict[str, object]:
        options = self._options
        way = "pass" if options.people > 1 else "alone" if options.players == ("person",) else "against"
        return {
            "game": self._screens.game.name,
            "options": options,
            "ways": WAYS,
            "way": {"person": "keeper", "table": "companion"}.get(options.keeper, way),
            "kinds": PLAYER_KINDS,
            "under_way": self.is_under_way,
            "max_seed": MAX_SEED,
            "decks": [*self._library.deck_names, options.rules.deck.name] if self._library else [],
        }

    def on_start(self, _value: str) -> None:
        self.deal(self._options, Dice(self._seed.strip() or None))

    def on_resume(self, _value: str) -> None:
        if self.game:
            self.game.enter(whole_class=self.display.whole_class)
            self.show(self.game)

    def on_set_up(self, _value: str) -> None:
        self._seed = ""
        self.show(None)

    def on_play_again(self, _value: str) -> None:
        if self.game and self.game.is_over:
            self.deal(self._dealt.options, self._dealt.dice.next())

    def on_same_again(self, _value: str) -> None:
        if self.game and self.game.is_over:
            options, dice, match = self._dealt
            texts = cast(Match[Any, Any], match).deal.secrets
            self.deal(options, dice, tuple(map(options.rules.deck.rule, texts)))

    def on_way(self, value: str) -> None:
        if way := WAYS.get(value):
            self._options = replace(self._options, keeper=way.keeper, players=way.players, bots={})
            self.display.panel = usual_panel(self._options)

    def on_seat(self, value: str) -> None:
        (number, _colon, kind), players = value.partition(":"), self._options.players
        if (seat := whole_number(number)) in range(len(players)):
            self._seat(
                *players[:seat], one_of("players", kind, PLAYER_KINDS), *players[seat + 1 :], changed=seat
            )

    def on_add_seat(self, _value: str) -> None:
        players = self._options.players
        self._seat(*players, next((kind for kind in reversed(players) if kind != "person"), "person"))

    def on_drop_seat(self, _value: str) -> None:
        self._seat(*self._options.players[:-1])

    def _seat(self, *players: PlayerKind, changed: int = -1) -> None:
        bots = {seat: bot for seat, bot in self._options.bots.items() if changed != seat < len(players)}
        if 1 <= len(players) <= self._options.most_players:
            self._options = replace(self._options, players=players, bots=bots)

    def on_deck(self, name: str) -> None:
        if self._library:
            self._options = self._options.with_rules(rule_cards(self._library.deck(name)))

    def on_difficulty(self, value: str) -> None:
        marks = {str(mark): mark for mark in self._options.levels}
        self._options = replace(self._options, difficulty=marks.get(value))

    def on_option(self, value: str) -> None:
        self._options = with_pressed(self._options, value)

    def on_panel(self, value: str) -> None:
        self.display.panel = one_of("panel", value, PANEL_MODES)

    def on_whole_class(self, _value: str) -> None:
        self.display.whole_class ^= self.display.may_project
        self._session.note_activity(self._key, whole_class=self.display.whole_class)

    def on_seed(self, value: str) -> None:
        self._seed = value[:MAX_SEED]
