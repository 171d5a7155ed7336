import subprocess

import pytest

from support.programs import CLIPS, ROOT


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    """A folder of the clips that support/awkward_clips.sh makes."""
    folder = tmp_path_factory.mktemp("awkward")
    subprocess.run([ROOT / "tests/support/awkward_clips.sh", folder], check=True)
    return folder


@pytest.fixture(scope="session")
def clips():
    """The folder of real clips with ground truth."""
    if not CLIPS.is_dir():
        pytest.skip("the research clips are not here; set LIMPET_CLIPS")
    return CLIPS
