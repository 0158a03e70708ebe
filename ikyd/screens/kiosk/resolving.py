"""This module turns names, files and a venue's words into a kiosk, and finds mistakes before visitors do."""

from collections.abc import Callable, Sequence
from contextlib import closing, nullcontext
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from ikyd.classroom.store.database import Store
from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, quoted
from ikyd.files.paths import BUILT_IN, deck_files
from ikyd.files.schema import converted
from ikyd.screens.booklets.booklet import Booklet
from ikyd.screens.kiosk.kiosk import Kiosk
from ikyd.screens.kiosk.kiosk_file import (
    KIOSK_SUFFIX,
    KioskEntry,
    KioskForm,
    is_a_kiosk_file,
    kiosk_files,
    read_kiosk_form,
)
from ikyd.screens.kiosk.naming import GAME_DECKS, NamedActivity, is_a_notebook, is_an_activity, named_activity
from ikyd.screens.kiosk.screen import opened
from ikyd.screens.kiosk.venue_pictures import venue_image
from ikyd.teaching.library import Library

_MOST_STAND_INS = 4


class _ListedEntry(NamedTuple):
    entry: KioskEntry
    # The kiosk's file that lists it, or None if it was named on the command line.
    file: Path | None = None
    # A path in the entry leads from here.
    folder: Path = Path()


def kiosk_of(
    names: Sequence[str],
    data: Path,
    booklet_of: Callable[[Path], Booklet],
    *,
    title: str | None = None,
    welcome: str | None = None,
    picture: str | None = None,
    is_published: bool = False,
) -> Kiosk:
    """Returns the kiosk for some activities' names, of which one may name a kiosk's file.

    The title, welcome and picture take the place of that file's. `booklet_of` runs a notebook.
    """
    form, file, listed = _listing(names, data)
    given = {"title": title, "welcome": welcome, "picture": picture}
    changes = {name: value for name, value in given.items() if value is not None}
    converted(changes, KioskForm)  # This holds them to the same limits as a file's.
    form = structs.replace(form, **changes)
    image = form.picture and venue_image(form.picture, file.parent if file and picture is None else Path())
    if is_published:
        listed = [one._replace(entry=_with_no_unnamed_deck(one.entry, data)) for one in listed]
    return _assembled(form, image, _activities(listed, Library(data), booklet_of))


def kiosk_from_form(form: KioskForm, data: Path, booklet_of: Callable[[Path], Booklet]) -> Kiosk:
    """Returns the kiosk that a file in the teacher's folder would give, if it held this form."""
    listed = [_ListedEntry(entry, folder=data) for entry in form.entries]
    image = form.picture and venue_image(form.picture, data)
    return _assembled(form, image, _activities(listed, Library(data), booklet_of))


def _with_no_unnamed_deck(entry: KioskEntry, data: Path) -> KioskEntry:
    """Keeps a game on its built-in deck, since a teacher's deck of the same name may be a class list."""
    deck = GAME_DECKS.get(entry.name.casefold())
    if deck is None or deck_files(data)[deck] == deck_files(BUILT_IN)[deck]:
        return entry
    return structs.replace(entry, name=f"{entry.name}:{deck_files(BUILT_IN)[deck]}")


def _assembled(form: KioskForm, image: str, named: Sequence[NamedActivity]) -> Kiosk:
    activities = [one.activity for one in named]
    if len(named) > 1:
        usual_title, usual_welcome = _("Come and try"), ""
        stand_ins = [one.picture for one in activities[:_MOST_STAND_INS]]
    else:
        activity, question, cards = named[0]
        usual_title, usual_welcome = question or activity.title, activity.idea
        stand_ins = [*cards] or [activity.picture]
    return Kiosk(
        title=form.title.strip() or usual_title,
        welcome=form.welcome.strip() or usual_welcome,
        picture=image,
        stand_ins=[] if image else stand_ins,
        idle_seconds=form.idle,
        activities=activities,
    )


def _file_named(name: str, data: Path) -> Path | None:
    """Returns the kiosk's file that a name or path means, or None if it means an activity."""
    own_files = {known.casefold(): path for known, path in kiosk_files(data).items()}
    own_file = own_files.get(name.casefold().removesuffix(KIOSK_SUFFIX))
    if is_a_kiosk_file(name):
        path = Path(name).expanduser()
        return own_file if own_file and not path.exists() else path
    if own_file and is_an_activity(name, data):
        cause = _(
            "{name} is both an activity and your kiosk {file}. Rename that file, or give its whole name."
        )
        raise IkydError(cause.format(name=quoted(name), file=own_file.name))
    return own_file


def _listing(names: Sequence[str], data: Path) -> tuple[KioskForm, Path | None, list[_ListedEntry]]:
    """Returns what the kiosk's file says, that file if there is one, and all the entries in their order."""
    form, file = KioskForm(), None
    listed = []
    for name in names:
        path = _file_named(name, data)
        if path is None:
            listed.append(_ListedEntry(KioskEntry(name)))
        elif file:
            cause = _("{one} and {other} each set up a whole kiosk. Give just one of them.")
            raise IkydError(cause.format(one=file.name, other=path.name))
        else:
            form, file = read_kiosk_form(path), path
            listed += [_ListedEntry(entry, path, path.parent) for entry in form.entries]
    if not listed:
        with within(str(file)) if file else nullcontext():
            raise IkydError(_('it has no activities. List some, as in: activities = ["rings", "G1"]'))
    return form, file, listed


def _activities(
    listed: Sequence[_ListedEntry], library: Library, booklet_of: Callable[[Path], Booklet]
) -> list[NamedActivity]:
    """Returns each entry's activity. Notebooks take long to run, so the others' mistakes are found first."""
    named: dict[int, NamedActivity] = {}
    # Two entries are the same activity if they differ only in their tiles.
    seen: list[object] = []
    for place, (entry, file, folder) in sorted(
        enumerate(listed), key=lambda one: is_a_notebook(one[1].entry.name)
    ):
        with within(str(file)) if file else nullcontext():
            found = named_activity(entry, folder, library, booklet_of)
            content: object = structs.replace(found.activity, title="", idea="", picture="")
            if is_a_notebook(entry.name):  # Two runs of a notebook may differ.
                content = (folder / entry.name).resolve()
            if content in seen:
                cause = _("{name} is on the menu twice. Take one out.")
                raise IkydError(cause.format(name=quoted(entry.name)))
            seen.append(content)
            with within(entry.name), closing(Store()) as store:
                opened(found.activity, store, has_menu=False).page()
            named[place] = _with_its_tile(found, entry, folder)
    return [named[place] for place in sorted(named)]


def _with_its_tile(found: NamedActivity, entry: KioskEntry, folder: Path) -> NamedActivity:
    """Returns the activity with any title, idea and picture that the venue has given it."""
    usual = found.activity
    activity = structs.replace(
        usual,
        title=entry.title.strip() or usual.title,
        idea=entry.idea.strip() or usual.idea,
        picture=venue_image(entry.picture, folder) if entry.picture else usual.picture,
    )
    return NamedActivity(
        activity, "" if entry.title.strip() else found.question, () if entry.picture else found.cards
    )
