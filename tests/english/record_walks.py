"""Walks the screens in one language, and writes what they said and what they stored to a file of JSON.

python -m tests.english.record_walks english|pseudo FILE
"""

import json
import sys
import tempfile
from pathlib import Path

from tests.english import pseudo_language


def main(language, out):
    if language == "pseudo":
        pseudo_language.install()
    from tests.english import walks
    from tests.sharing import share_what_is_built_in

    share_what_is_built_in()
    with tempfile.TemporaryDirectory() as folder:
        found = walks.record(Path(folder), with_every_screen=language == "pseudo")
    out.write_text(json.dumps(found), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
