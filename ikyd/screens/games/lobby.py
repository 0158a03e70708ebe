"""The lobby is a game's set-up screen, and the way from there to the table and back."""

from contextlib import suppress
from dataclasses import replace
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
from ikyd.screens.activity import ActivitySpec, Context
from ikyd.screens.games.choosing import ChoosingScreen
from ikyd.screens.games.game import PANEL_MODES, CompanionScreen, GameScreen, usual_panel
from ikyd.screens.games.table import TableScreen, keepers_cover
from ikyd.screens.screen import DisplayOptions, Screen, Standing, whole_number
from ikyd.teaching.library import Library

MAX_SEED = 40


class WayToPlay(NamedTuple):
    """Each way to play that the lobby offers begins with its own Keeper and players."""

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
    """This is a game as the registry has it, with the classes of its two screens."""

    game: GameSpec
    table: type[TableScreen[Any]]
    companion: type[CompanionScreen]

    @property
    def activity(self) -> ActivitySpec:
        """Returns the game's entry in the list of activities."""
        game = self.game
        key = f"game/{self.game.name}"

        def lobby(context: Context) -> Screen:
            options = game.first_options(context.library.deck(game.deck))
            return Lobby(self, context.session, key, options, context.display, context.library)

        return ActivitySpec(
            key=key,
            title=game.title,
            picture=game.picture,
            idea=game.idea,
            facts=_("Alone or together"),
            open=lobby,
            verb=_("Play"),
            kinds=kinds_of(game, key),
        )


def with_pressed(options: Options, value: str) -> Options:
    """Returns the options after a press on one of a game's own, whose value is such as "coop:yes"."""
    name, _colon, given = value.partition(":")
    return options.with_own(name, int(given) if given.isdecimal() else given)


def _way_of(options: Options) -> str:
    """Returns the key of the way to play that these options amount to."""
    if options.keeper == "person":
        return "keeper"
    if options.keeper == "table":
        return "companion"
    if options.people > 1:
        return "pass"
    return "alone" if options.players == ("person",) else "against"


class Lobby(Screen):
    """The lobby sets up a game, deals it, and then shows it as its child.

    The last game that was stored under `key` comes back. With a `library`, there is a choice of decks.
    """

    template = "games/lobby"
    child_actions = ("set-up", "play-again", "same-again")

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
        self.title = screens.game.title
        self._screens = screens
        self._session = session
        self._key = key
        self._options = options
        self._library = library
        self._seed = ""
        # The last game is kept until another is dealt, so that a slip of the finger loses nothing.
        self.game: GameScreen | None = None
        session.works.know(options.rules.deck)
        # A reload on the projector must not bring back peeking.
        if display.may_project and session.student.activity == PROJECTED + key:
            display.whole_class = True
        if dealt := self._stored_game():
            self._take_up(dealt)

    def _stored_game(self) -> Dealt | None:
        """Returns the last game that was stored, if there is one. If it is damaged, the notice says so."""
        try:
            work = self._session.latest(self._key)
            if work is None:
                return None
            return resume_game(self._session.works, work, self._screens.game, self._options.bots)
        except Damaged:
            self.notice = _("Your last game was damaged, and can’t go on. Start a new one.")
            return None

    def _take_up(self, dealt: Dealt) -> None:
        """Shows a stored game, and sets up the next game like it."""
        self.display.knows_how = True
        if dealt.options.keeper == "table":
            self.display.panel = usual_panel(dealt.options)
        if dealt.options.rules.deck is self._options.rules.deck:
            self._options = dealt.options
        else:
            with suppress(IkydError):  # The next game is dealt from the library's deck, not the stored copy.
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
        """Shows a game that has been dealt, at a table or on the table companion."""
        if dealt.options.keeper == "table":
            self.game = self._screens.companion(dealt.running, self.title, self.display)
        else:
            self.game = table = self._screens.table(dealt.running, self.title, self.display)
            table.holder = "keeper" if keeper_is_here else None
        self._dealt = dealt
        self._seed = ""
        self.game.take_up_draft()
        self.show(self.game)

    @property
    def is_under_way(self) -> bool:
        return self.game is not None and not self.game.is_over

    def enter(self, *, whole_class: bool) -> None:
        """Goes back to a game that is under way. A finished game gives way to the set-up."""
        super().enter(whole_class=whole_class)
        if self.is_under_way:
            self.on_resume("")
        else:
            self.on_set_up("")

    def standing(self) -> Standing:
        return self.game.standing() if self.game else Standing(0, None, None, lambda: review_frame(None))

    def names(self) -> dict[str, object]:
        options = self._options
        return {
            "game": self._screens.game.name,
            "options": options,
            "ways": WAYS,
            "way": _way_of(options),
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
        """Deals the finished game again, with the same secrets and the same dice."""
        if self.game and self.game.is_over:
            options, dice, match = self._dealt
            secret_texts = cast(Match[Any, Any], match).deal.secrets
            self.deal(options, dice, tuple(map(options.rules.deck.rule, secret_texts)))

    def on_way(self, value: str) -> None:
        if way := WAYS.get(value):
            self._options = replace(self._options, keeper=way.keeper, players=way.players, bots={})
            self.display.panel = usual_panel(self._options)

    def on_seat(self, value: str) -> None:
        """Changes who plays in a seat. The value is such as "1:person"."""
        number, _colon, kind = value.partition(":")
        seat = whole_number(number)
        players = list(self._options.players)
        if seat in range(len(players)):
            players[seat] = one_of("players", kind, PLAYER_KINDS)
            self._seat(*players, changed=seat)

    def on_add_seat(self, _value: str) -> None:
        """Adds another player like the last computer player, or a person if no computer plays."""
        players = self._options.players
        computers = [kind for kind in players if kind != "person"]
        self._seat(*players, computers[-1] if computers else "person")

    def on_drop_seat(self, _value: str) -> None:
        self._seat(*self._options.players[:-1])

    def _seat(self, *players: PlayerKind, changed: int = -1) -> None:
        """Seats these players, if the game allows so many. A bot loses a seat that is `changed` or gone."""
        bots = {
            seat: bot for seat, bot in self._options.bots.items() if seat != changed and seat < len(players)
        }
        if 1 <= len(players) <= self._options.most_players:
            self._options = replace(self._options, players=players, bots=bots)

    def on_deck(self, name: str) -> None:
        if self._library:
            self._options = self._options.with_rules(rule_cards(self._library.deck(name)))

    def on_difficulty(self, value: str) -> None:
        levels = {str(level): level for level in self._options.levels}
        self._options = replace(self._options, difficulty=levels.get(value))

    def on_option(self, value: str) -> None:
        self._options = with_pressed(self._options, value)

    def on_panel(self, value: str) -> None:
        self.display.panel = one_of("panel", value, PANEL_MODES)

    def on_whole_class(self, _value: str) -> None:
        if self.display.may_project:
            self.display.whole_class = not self.display.whole_class
        self._session.note_activity(self._key, whole_class=self.display.whole_class)

    def on_seed(self, value: str) -> None:
        self._seed = value[:MAX_SEED]
