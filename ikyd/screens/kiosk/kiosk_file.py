"""A kiosk's file, NAME.kiosk.toml, has a venue's own words and the names of its activities."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, field

from ikyd.common.errors import within
from ikyd.common.form import Form
from ikyd.files.schema import read_form
from ikyd.screens.kiosk.kiosk import IDLE_SECONDS

FORMAT = 1
KIOSK_SUFFIX = ".kiosk.toml"
MOST_IN_A_TITLE = 80
MOST_IN_WORDS = 400

_Title = Annotated[str, Meta(max_length=MOST_IN_A_TITLE)]
_Words = Annotated[str, Meta(max_length=MOST_IN_WORDS)]


class KioskEntry(Form):
    """This names an activity, and may give its tile other words or another picture."""

    name: str
    title: _Title = ""
    idea: _Words = ""
    picture: str = ""
    # Whether a lesson gives fresh puzzles. Unless this is given, only a built-in lesson does.
    fresh: bool | None = None


class KioskForm(Form):
    # What the console calls it, where a file's name can't keep the capitals and spaces. No visitor sees it.
    name: _Title = ""
    title: _Title = ""
    welcome: _Words = ""
    # An emoji, or a picture's path from the file's folder.
    picture: str = ""
    # The seconds without a touch after which a visitor is asked whether they are still there.
    idle: Annotated[int, Meta(ge=10, le=3600)] = IDLE_SECONDS
    activities: list[str | KioskEntry] = field(default_factory=list)

    @property
    def entries(self) -> list[KioskEntry]:
        return [KioskEntry(one) if isinstance(one, str) else one for one in self.activities]


def is_a_kiosk_file(name: str) -> bool:
    return name.casefold().endswith(KIOSK_SUFFIX)


def kiosk_files(data: Path) -> dict[str, Path]:
    """Returns the kiosks' files in the teacher's folder, by their names without the suffix."""
    return {path.name.removesuffix(KIOSK_SUFFIX): path for path in sorted(data.glob(f"*{KIOSK_SUFFIX}"))}


def read_kiosk_form(path: Path) -> KioskForm:
    with within(str(path)):
        return read_form(path, KioskForm, FORMAT)
