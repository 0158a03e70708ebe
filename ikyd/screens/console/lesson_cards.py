"""Where the console offers decks, it also tells of cards that are only in a lesson, and can save them."""

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.maker.own_files import OwnFiles
from ikyd.teaching.library import Library


def lessons_with_no_deck(library: Library) -> dict[str, str]:
    """Returns the title of each of the teacher's lessons whose cards are in no deck, by its name."""
    own_files = OwnFiles(library, library.data)
    forms = library.listings
    return {
        name: forms[name].title
        for name in own_files.lessons
        if name in forms and own_files.lacks_a_deck(forms[name])
    }


def save_cards_of(name: str, library: Library) -> str:
    """Saves a lesson's cards as a deck, which replaces no other, and returns the deck's name."""
    lesson = library.lesson(name) if name in lessons_with_no_deck(library) else None
    if lesson is None:
        raise IkydError(_("That lesson has changed, so look at the list again."))
    return OwnFiles(library, library.data).take_in_deck(lesson.deck)
