"""This module loads pandas, which is heavy for a student's kernel. So import it only where it is used."""

import pandas as pd

# A missing value in these columns is not unknown. It means that nothing removed the row.
_BLANK_COLUMNS = ("removed_by", "reason")


class ReadableFrame(pd.DataFrame):
    """This DataFrame holds NA as any other does, but shows it as “?”, and cuts no sentence short."""

    @property
    def _constructor(self) -> type["ReadableFrame"]:
        return ReadableFrame

    def _as_shown(self) -> pd.DataFrame:
        shown = pd.DataFrame(self, copy=True)
        for place, (name, column) in enumerate(self.items()):
            if column.hasnans and column.dtype != float:
                sign = "" if name in _BLANK_COLUMNS else "?"
                shown.isetitem(place, column.astype(object).fillna(sign).array)
        return shown

    def __repr__(self) -> str:
        with pd.option_context("display.max_colwidth", None):
            return repr(self._as_shown())

    def _repr_html_(self) -> str | None:
        with pd.option_context("display.max_colwidth", None):
            html: str | None = self._as_shown()._repr_html_()  # type: ignore[operator]
        return html
