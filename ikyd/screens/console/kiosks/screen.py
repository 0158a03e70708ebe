"""On this screen a teacher chooses a kiosk's activities, words and picture, and saves it by name."""

from contextlib import suppress
from functools import partialmethod
from typing import Any

from msgspec import structs

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, ngettext, quoted
from ikyd.files.photos import MOST_MEGABYTES, photo_of
from ikyd.files.text import check_size
from ikyd.screens.console.kiosks.command import serving_command
from ikyd.screens.console.kiosks.drafts import KioskDraft, KioskShelf
from ikyd.screens.console.kiosks.offers import KioskOffer, games_on, other_offers
from ikyd.screens.console.kiosks.preview import KioskPreviewScreen, unrun_booklet
from ikyd.screens.console.lesson_cards import lessons_with_no_deck, save_cards_of
from ikyd.screens.console.publishing import Downloads, PageMaking, Publisher
from ikyd.screens.kiosk.kiosk import Kiosk
from ikyd.screens.kiosk.kiosk_file import MOST_IN_A_TITLE, MOST_IN_WORDS, KioskEntry, KioskForm
from ikyd.screens.kiosk.resolving import kiosk_from_form
from ikyd.screens.kiosk.venue_pictures import venue_image
from ikyd.screens.screen import Confirm, Download, Screen
from ikyd.teaching.library import Library

_MOST_LETTERS = {"name": 60, "title": MOST_IN_A_TITLE, "welcome": MOST_IN_WORDS}
# A notebook's name is its whole path.
_LONGEST_VALUE = 1000
_WAITS = (30, 60, 90, 120, 180, 300, 600)


def _in_words(seconds: int) -> str:
    if seconds % 60:
        return _("{n} seconds").format(n=seconds)
    return ngettext("{n} minute", "{n} minutes", seconds // 60).format(n=seconds // 60)


class KiosksScreen(Screen):
    title = _("Kiosks")
    template = "console/kiosks"
    child_actions = ("end-preview",)

    def __init__(self, library: Library, publish: Publisher) -> None:
        super().__init__()
        self._library = library
        self._publish = publish
        self._shelf = KioskShelf(library.data)
        self._making = PageMaking()
        # The deck on which the games are being offered, or "" for their usual ones.
        self._deck = ""
        # The name of the activity whose tile's words are open to be changed.
        self._reworded = ""
        # The image of each picture that has been shown, by its path, since making one is slow.
        self._images = {"": ""}
        self._name, self._draft = "", self._shelf.draft("")
        with suppress(IkydError):  # Its fault is told when it is chosen.
            self.on_kiosk(self._shelf.latest())

    @property
    def parts(self) -> tuple[object, ...]:
        return self, self._making

    def refresh(self) -> bool:
        return self._making.refresh()

    def most_characters(self, do: str) -> int:
        return _LONGEST_VALUE

    def _image(self) -> str:
        picture = self._draft.form.picture
        if picture not in self._images:
            self._images[picture] = ""
            with suppress(IkydError):  # Saving or trying the kiosk tells what is wrong with it.
                self._images[picture] = venue_image(picture, self._library.data)
        return self._images[picture]

    def names(self) -> dict[str, object]:
        groups = other_offers(self._library)
        offers = {name: offer for group in groups.values() for name, offer in group.items()}
        entries = self._draft.form.entries
        for entry in entries:
            offers |= games_on(entry.name.partition(":")[2])
        return self._making.names() | {
            "kiosks": {name: self._shelf.called(name) for name in self._shelf.names},
            "name": self._name,
            "draft": self._draft,
            "has_changes": self._shelf.has_changes(self._name),
            "most": _MOST_LETTERS,
            "image": self._image(),
            "decks": {"": _("Each game’s usual deck")} | {name: name for name in self._library.deck_names},
            "deck": self._deck,
            "games": games_on(self._deck),
            "groups": groups,
            "menu": {entry.name: offers.get(entry.name, KioskOffer(entry.name)) for entry in entries},
            "reworded": self._reworded,
            "waits": {wait: _in_words(wait) for wait in sorted({*_WAITS, self._draft.form.idle})},
            "deckless": lessons_with_no_deck(self._library),
            "command": serving_command(self._shelf.file(self._name)),
        }

    def _keep(self, draft: KioskDraft) -> None:
        self._draft = draft
        self._making.forget()
        self._shelf.keep(self._name, draft)

    def _change(self, **changes: Any) -> None:
        self._keep(structs.replace(self._draft, form=structs.replace(self._draft.form, **changes)))

    def _set_menu(self, entries: list[KioskEntry]) -> None:
        self._change(activities=[one.name if one == KioskEntry(one.name) else one for one in entries])

    def _built(self, form: KioskForm) -> Kiosk:
        """Returns the kiosk that a form sets up, or raises an error that says what a visitor can't play."""
        if not form.activities:
            raise IkydError(_("Tick at least one activity."))
        return kiosk_from_form(form, self._library.data, unrun_booklet)

    def on_kiosk(self, name: str) -> None:
        if name in ("", *self._shelf.names):
            self._name, self._draft = name, self._shelf.draft(name)
            self._reworded = ""
            self._making.forget()
            self.new_turn()

    def on_name(self, text: str) -> None:
        self._keep(structs.replace(self._draft, name=text[: _MOST_LETTERS["name"]]))

    def _type(self, text: str, *, field: str) -> None:
        self._change(**{field: text[: _MOST_LETTERS[field]]})

    on_title = partialmethod(_type, field="title")
    on_welcome = partialmethod(_type, field="welcome")

    def on_idle(self, seconds: str) -> None:
        """Takes one of the waits on offer, or the one that the kiosk's file has."""
        if seconds in map(str, _WAITS) or seconds == str(self._shelf.as_saved(self._name).form.idle):
            self._change(idle=int(seconds))

    def on_reword(self, name: str) -> None:
        self._reworded = "" if name == self._reworded else name

    def _type_on_tile(self, text: str, *, field: str, most: int) -> None:
        words: dict[str, Any] = {field: text[:most]}
        entries = self._draft.form.entries
        self._set_menu(
            [structs.replace(one, **words) if one.name == self._reworded else one for one in entries]
        )

    on_tile_title = partialmethod(_type_on_tile, field="title", most=MOST_IN_A_TITLE)
    on_tile_idea = partialmethod(_type_on_tile, field="idea", most=MOST_IN_WORDS)

    def on_save_cards(self, lesson: str) -> None:
        self._deck = save_cards_of(lesson, self._library)
        self.new_turn("deck")

    def on_deck(self, name: str) -> None:
        self._deck = name if name in self._library.deck_names else ""

    def on_choose(self, name: str) -> None:
        """Takes an activity off the menu, or else proves that it plays and puts it at the end."""
        entries = self._draft.form.entries
        offered = [games_on(self._deck), *other_offers(self._library).values()]
        if ticked := next((one for one in entries if one.name == name), None):
            if ticked != KioskEntry(name):
                self._draft.taken_off[name] = ticked
            self._set_menu([one for one in entries if one.name != name])
        elif any(name in group for group in offered):
            self._built(KioskForm(activities=[name]))
            self._set_menu([*entries, self._draft.taken_off.pop(name, KioskEntry(name))])

    def _move(self, name: str, *, by: int) -> None:
        entries = self._draft.form.entries
        for at, entry in enumerate(entries):
            if entry.name == name and at + by in range(len(entries)):
                entries.insert(at + by, entries.pop(at))
                self._set_menu(entries)
                self.announcement = _("It is number {n} on the menu.").format(n=at + by + 1)
                return

    on_earlier = partialmethod(_move, by=-1)
    on_later = partialmethod(_move, by=1)

    def wants_file(self, name: str, size: int, count: int) -> bool:
        try:
            with within(name.rpartition("/")[2]):
                check_size(size, MOST_MEGABYTES)
        except IkydError as error:
            self.notice = str(error)
            return False
        return True

    def receive(self, name: str, data: bytes) -> None:
        self.notice = ""
        try:
            with within(name.rpartition("/")[2]):
                photo_of(data)  # This refuses whatever is not a picture.
            self._change(picture=self._shelf.keep_picture(data))
        except IkydError as error:
            self.notice = str(error)

    def on_no_picture(self, _value: str) -> None:
        self._change(picture="")

    def on_preview(self, _value: str) -> None:
        self.show(KioskPreviewScreen(self._built(self._draft.form)))

    def on_end_preview(self, _value: str) -> None:
        self.show(None, "preview")

    def on_save(self, _value: str) -> None:
        self._built(self._draft.form)
        self._name = self._shelf.save(self._name, self._draft)
        self._draft = self._shelf.draft(self._name)
        # A field shows a name that saving has changed only on a new turn.
        self.new_turn("save")
        self.announcement = _("It is saved.")

    def on_publish(self, _value: str) -> None:
        if not self._name or self._shelf.has_changes(self._name):
            self.on_save("")
        name, file = self._name, self._shelf.file(self._name)

        def make() -> Downloads:
            files, _for_teachers, remarks = self._publish([str(file)], "file")
            return Downloads(Download(f"{name}.html", *files.values()), None, remarks)

        self._making.start(make)

    def on_drop_changes(self, _value: str) -> Confirm:
        def drop() -> None:
            self._shelf.as_saved(self._name)  # If its file can't be read, the draft is all that is left.
            self._shelf.drop_changes(self._name)
            self.on_kiosk(self._name)

        text = _("What you changed since you last saved it will be lost.")
        return Confirm(_("Throw away your changes?"), text, _("Yes, throw them away"), drop)

    def on_delete(self, _value: str) -> Confirm:
        def delete() -> None:
            self._shelf.delete(self._name)
            self.on_kiosk("")

        title = _("Delete the kiosk {name}?").format(name=quoted(self._shelf.called(self._name)))
        text = _("Its lessons, decks and notebooks stay, and so does any file that you made of it.")
        return Confirm(title, text, _("Yes, delete it"), delete)
