"""The slow tests of notebooks share one JupyterLab, in which each opens a notebook of its own."""

import pytest

from tests.servers import running


@pytest.fixture(scope="package")
def lab(tmp_path_factory):
    """Gives the server, and the folder of its notebooks."""
    with running("lab", folder := tmp_path_factory.mktemp("lab")) as server:
        yield server, folder / "notebooks"
