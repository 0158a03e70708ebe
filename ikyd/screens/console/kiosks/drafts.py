"""Each change to a kiosk is kept at once in a draft, and reaches the kiosk's own file when it is saved."""

from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from msgspec import DecodeError, field, json, structs

from ikyd.common.errors import IkydError
from ikyd.common.form import Form
from ikyd.common.translation import _, quoted
from ikyd.files.writing import file_stem, save, save_form
from ikyd.screens.kiosk.kiosk_file import (
    FORMAT,
    KIOSK_SUFFIX,
    KioskEntry,
    KioskForm,
    kiosk_files,
    read_kiosk_form,
)
from ikyd.screens.kiosk.naming import is_an_activity

# This folder, within the teacher's, has the drafts and the uploaded pictures.
_FOLDER = "kiosks"


class KioskDraft(Form):
    # The name as it was typed.
    name: str = ""
    form: KioskForm = field(default_factory=KioskForm)
    # An activity with words of its own gets them back if it is ticked again.
    taken_off: dict[str, KioskEntry] = field(default_factory=dict)


class KioskShelf:
    """This keeps the teacher's kiosks and their drafts. A kiosk that was never saved has the name ""."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._folder = data / _FOLDER

    @property
    def names(self) -> list[str]:
        return [*kiosk_files(self._data)]

    def file(self, name: str) -> Path:
        return self._data / f"{name}{KIOSK_SUFFIX}"

    def _draft_file(self, name: str) -> Path:
        return self._folder / f"draft-{name}.json"

    def latest(self) -> str:
        """Returns the name of the kiosk that was changed last."""
        times = [
            (path.stat().st_mtime_ns, name)
            for name in ("", *self.names)
            for path in (self.file(name), self._draft_file(name))
            if path.exists()
        ]
        return max(times, default=(0, ""))[1]

    def as_saved(self, name: str) -> KioskDraft:
        if not name:
            return KioskDraft()
        form = read_kiosk_form(self.file(name))
        with suppress(IkydError):
            # A file that was copied or renamed by hand goes by its new name.
            if file_stem(form.name) == name.casefold():
                return KioskDraft(form.name, form)
        return KioskDraft(name, form)

    def called(self, name: str) -> str:
        """Returns a kiosk's name as the teacher typed it."""
        with suppress(IkydError):
            return self.as_saved(name).name
        return name

    def has_changes(self, name: str) -> bool:
        return self._draft_file(name).exists()

    def draft(self, name: str) -> KioskDraft:
        with suppress(OSError, DecodeError):
            return json.decode(self._draft_file(name).read_bytes(), type=KioskDraft)
        return self.as_saved(name)

    def keep(self, name: str, draft: KioskDraft) -> None:
        save(self._draft_file(name), json.encode(draft), replace=True)
        with suppress(IkydError):  # A file that can't be read any more differs from any draft.
            if draft == self.as_saved(name):
                self._draft_file(name).unlink()

    def keep_picture(self, content: bytes) -> str:
        """Keeps an uploaded picture, and returns its path as a kiosk's file gives it."""
        from PIL import Image

        kind = str(Image.open(BytesIO(content)).format).lower()
        name = f"picture-{sha256(content).hexdigest()[:12]}.{kind}"
        save(self._folder / name, content, replace=True)
        return f"{_FOLDER}/{name}"

    def save(self, name: str, draft: KioskDraft) -> str:
        """Writes a draft to its kiosk's file, which is renamed if its name was. Returns that name."""
        typed = draft.name.strip() or draft.form.title.strip()
        new_name = name if name and draft.name == name else file_stem(typed)
        # On some disks, names that differ only in case are one file.
        if name and new_name == name.casefold():
            new_name = name
        is_renamed = new_name != name
        if is_renamed and new_name in map(str.casefold, self.names):
            cause = _("You already have a kiosk called {name}. Give this one another name.")
            raise IkydError(cause.format(name=quoted(self.called(new_name))))
        if is_renamed and is_an_activity(new_name, self._data):
            cause = _("{name} is the name of an activity. Give the kiosk another name.")
            raise IkydError(cause.format(name=quoted(typed)))
        old = b""
        with suppress(IkydError):  # Only a file that can be read has comments to keep.
            if name and self.as_saved(name):
                old = self.file(name).read_bytes()
        form = structs.replace(draft.form, name="" if typed == new_name else typed)
        save_form(self.file(new_name), form, FORMAT, replace=not is_renamed, old=old)
        self._draft_file(new_name).unlink(missing_ok=True)
        if is_renamed:
            self.delete(name)
        else:
            self.drop_changes(name)
        return new_name

    def drop_changes(self, name: str) -> None:
        """Deletes a draft, and any uploaded picture that no kiosk or draft has any more."""
        self._draft_file(name).unlink(missing_ok=True)
        users = [*kiosk_files(self._data).values(), *self._folder.glob("draft-*.json")]
        written = b"".join(path.read_bytes() for path in users)
        for picture in self._folder.glob(f"picture-{'[0-9a-f]' * 12}.*"):
            if picture.name.encode() not in written:
                picture.unlink()

    def delete(self, name: str) -> None:
        if name:
            self.file(name).unlink(missing_ok=True)
        self.drop_changes(name)
