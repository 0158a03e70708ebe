"""`ikyd roster` makes a class from a list or brings it up to date, and prints its sign-in cards."""

from __future__ import annotations

import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ikyd.cli.flags import DataFolder, own_folder, reads_a_table
from ikyd.common.errors import IkydError, one_of, within
from ikyd.common.settings import STORE_NAME

if TYPE_CHECKING:
    from ikyd.classroom.people.class_lists import ListPreview
    from ikyd.classroom.people.list_matching import WhoQuestion
    from ikyd.classroom.people.roster import Class, Roster, Student
    from ikyd.classroom.store.database import Store
    from ikyd.files.tables.people.name_lists import NameList
    from ikyd.files.tables.people.name_tables import Part

_CARDS = "Sign-in cards"


def _column(what: str) -> Any:
    return typer.Option(help=f'The column of {what}, or "" for none.', rich_help_panel="How a table is read")


@reads_a_table
def roster(
    options: dict[str, Any],
    class_name: Annotated[str, typer.Option("--class", metavar="NAME", help="The class to make or update.")],
    file: Annotated[
        Path | None,
        typer.Argument(help="Names, one a line, or a gradebook's export. Leave it out to see the list."),
    ] = None,
    preview: Annotated[
        bool, typer.Option("--preview", help="Say what would change, and change nothing.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Save the list without asking.")] = False,
    same: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ROW=NICKNAME", help='Say who a doubtful row is, or "ROW=new". Repeat it for more.'
        ),
    ] = None,
    last_name_column: Annotated[str | None, _column("last names, if they are apart")] = None,
    id_column: Annotated[str | None, _column("IDs")] = None,
    email_column: Annotated[str | None, _column("email addresses")] = None,
    cards: Annotated[Path | None, typer.Option(help="The PDF to write.", rich_help_panel=_CARDS)] = None,
    student: Annotated[
        str | None, typer.Option(help="Only this student's, by name, nickname or ID.", rich_help_panel=_CARDS)
    ] = None,
    paper: Annotated[str, typer.Option(help="a4 or letter.", rich_help_panel=_CARDS)] = "a4",
    address: Annotated[
        str | None, typer.Option(help='Where students go, or "" for no address.', rich_help_panel=_CARDS)
    ] = None,
    font: Annotated[
        list[Path] | None,
        typer.Option(help="A .ttf or .otf file, for another script.", rich_help_panel=_CARDS),
    ] = None,
    data: DataFolder = None,
) -> None:
    """Make a class from a list of its students, or update one, and print their sign-in cards."""
    from ikyd.classroom.people import class_lists
    from ikyd.classroom.people.labels import card_details
    from ikyd.classroom.people.roster import Roster
    from ikyd.classroom.store.database import Store
    from ikyd.drawing.paper.document import PAPERS
    from ikyd.drawing.paper.sign_in_cards import card_address, sign_in_cards
    from ikyd.files.writing import save

    # Every flag is checked before anything is saved.
    with within("--class"):
        class_name = class_lists.checked_class_name(class_name)
    if cards and cards.suffix.lower() != ".pdf":
        raise IkydError(f"--cards: {cards} must end in .pdf.")
    one_of("--paper", paper, PAPERS)
    with within("--address"):
        card_address(address or "")
    given: dict[Part, str | None] = {
        "name": options.get("name_column"),
        "last_name": last_name_column,
        "id": id_column,
        "email": email_column,
    }
    read = _read(file, options, given) if file else None

    path = own_folder(data) / STORE_NAME
    # Only looking makes no store.
    with closing(Store(path if path.exists() or (read and not preview) else None)) as store:
        people = Roster(store)
        if read:
            answers = _agree(people, class_name, read, same or [], is_agreed=yes, is_a_preview=preview)
            if preview:
                return
            with store.changing():
                class_ = class_lists.find_class(people, class_name) or class_lists.new_class(
                    people, class_name
                )
                class_lists.save_list(people, class_.id, read, answers)
        class_ = class_lists.class_named(people, class_name)
        students = class_lists.listed_students(people, class_.id)
        details = card_details(students)
        if student is not None:
            students = _called(student, students)
        _show(people, class_, students, details)
        if cards:
            address = _usual_address(store) if address is None else address
            made = sign_in_cards(class_.title, students, address, paper, font or (), details)
            save(cards, made.pdf, replace=True)
            where = (
                f" They lead to {card_address(address)}" if address else " They have no address or QR code."
            )
            print(f"Saved the cards as {cards}.{where}")
            if made.remark:
                print(made.remark)


def _read(file: Path, options: dict[str, Any], given: dict[Part, str | None]) -> NameList:
    from ikyd.files.schema import converted
    from ikyd.files.tables.options import ReadOptions
    from ikyd.files.tables.people.name_lists import name_list
    from ikyd.files.tables.people.name_tables import MOST_LIST_MEGABYTES, name_table
    from ikyd.files.text import read_data

    reading = converted(options, ReadOptions)
    if reading.columns or reading.decimal:
        raise IkydError("--column and --decimal are for decks. Every cell of a class list is read as text.")
    chosen = {part: title for part, title in given.items() if title is not None}
    with within(str(file)):
        table = name_table(read_data(file, MOST_LIST_MEGABYTES), reading)
        return name_list(table, chosen, all_rows=bool(reading.all_rows))


def _agree(
    people: Roster, class_name: str, read: NameList, same: list[str], *, is_agreed: bool, is_a_preview: bool
) -> dict[int, int]:
    """Prints the preview, and returns the answers to its questions. It stops unless the list may be saved."""
    from ikyd.classroom.people import class_lists

    class_ = class_lists.find_class(people, class_name)
    class_id = class_.id if class_ else None
    said = {row.strip(): who.strip() for row, _equals, who in (pair.partition("=") for pair in same)}
    can_ask = sys.stdin.isatty() and not is_agreed and not is_a_preview
    answers: dict[int, int] = {}
    while True:
        planned = class_lists.preview(people, class_id, read, answers)
        askable = [one for one in planned.open_questions if can_ask or str(one.listed.line) in said]
        if not askable:
            break
        line = askable[0].listed.line
        answers[line] = _answer(askable[0], said.pop(str(line), None))
    if said:
        raise IkydError(f"--same: there is no question about row {min(said)}.")

    print(f"{class_.title} is a class that you have." if class_ else f"{class_name} is a new class.")
    _print_preview(read, planned)
    if is_a_preview:
        return answers
    if planned.open_questions:
        raise IkydError(
            'Nothing was saved. Answer each question with --same "ROW=NICKNAME" or --same ROW=new.'
        )
    if can_ask:
        typer.confirm("Save this list?", abort=True)
    elif not is_agreed and (planned.doubts or planned.renamed or planned.unlisted):
        raise IkydError("Nothing was saved. If all of the above is right, add --yes.")
    return answers


def _asked(question: WhoQuestion) -> str:
    from ikyd.classroom.people.list_matching import described

    options = "; ".join(f"{student.nickname}: {described(student)}" for student in question.candidates)
    return f"Who is {described(question.listed)} in row {question.listed.line}? {options}; or new"


def _answer(question: WhoQuestion, said: str | None) -> int:
    """Returns the answer that --same gives to a question, or else asks for it."""
    from ikyd.classroom.people.list_matching import SOMEONE_NEW

    options = {student.nickname: student.id for student in question.candidates} | {"new": SOMEONE_NEW}
    if said is not None:
        return options[one_of("--same", said, options)]
    while True:
        try:
            return options[one_of("Your answer", typer.prompt(_asked(question)).strip(), options)]
        except IkydError as error:
            print(error)


def _print_preview(read: NameList, planned: ListPreview) -> None:
    from ikyd.classroom.people.list_matching import described
    from ikyd.files.tables.people.name_tables import PARTS, SOURCE_NAMES

    if source := SOURCE_NAMES.get(read.layout.source):
        print(f"The list is from {source}.")
    for part, title in read.columns.items():
        column = f"“{title}”" if title else "none"
        print(f"{PARTS[part]} (--{part.replace('_', '-')}-column): {column}")
    groups = {
        "Added": [*map(described, planned.added)],
        "Renamed": [f"{student.name} → {described(listed)}" for listed, student in planned.renamed],
        "Kept": [described(listed) for listed, _student in planned.kept],
        "No longer listed, but keeping their code and work": [*map(described, planned.unlisted)],
    }
    for heading, lines in groups.items():
        if lines:
            print(f"{heading}: {len(lines)}", *lines, sep="\n  ")
    for remark in (*planned.notes, *(f"Check: {doubt}" for doubt in planned.doubts)):
        print(remark)
    for question in planned.open_questions:
        print(_asked(question))


def _called(name: str, students: list[Student]) -> list[Student]:
    from ikyd.classroom.people.names import name_key
    from ikyd.common.errors import hint

    wanted = name_key(name)
    found = [one for one in students if wanted in map(name_key, (one.name, one.nickname, one.school_id))]
    if not wanted or not found:
        raise IkydError(
            f"--student: “{name}” is not on the list. {hint(name, [one.name for one in students])}"
        )
    return found


def _show(people: Roster, class_: Class, students: list[Student], details: dict[str, str]) -> None:
    if class_.id == people.current.id:
        print(f"{class_.title} is the class that is open.")
    else:
        print(
            f"{class_.title} is not open. To teach it, press Reopen beside it in the console, under Results."
        )
    for student in students:
        print(
            f"  {student.code}  {student.name} ({student.nickname})  {details.get(student.code, '')}".rstrip()
        )


def _usual_address(store: Store) -> str:
    """Returns the address at which a class last met on a network, or else where `serve --lan` would open."""
    from ikyd.serving import network

    known = (store.setting("addresses") or "").split()
    chosen = store.setting("address") or ""
    for address in (*([chosen] if chosen in known else []), *known):
        if network.LOOPBACK not in address:
            return address
    host = network.own_addresses()[0]
    return "" if host == network.LOOPBACK else f"{host}:8866"
