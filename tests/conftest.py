import functools
import os
import subprocess

import pytest

from support.programs import CLIPS, ROOT


def pytest_configure():
    """The programs speak English, whoever runs the tests."""
    for name in [name for name in os.environ if name.startswith(("LC_", "LANG"))]:
        del os.environ[name]
    os.environ["LANG"] = "C.UTF-8"


@pytest.fixture(scope="session")
def locales(tmp_path_factory):
    """Gives the environment of a user who speaks a language, such as "de", with its decimal comma."""
    folder = tmp_path_factory.mktemp("locales")

    @functools.cache
    def make(language):
        name = f"{language}_{language.upper()}"
        subprocess.run(["localedef", "-i", name, "-f", "UTF-8", folder / f"{name}.UTF-8"], check=True)
        return {"LOCPATH": str(folder), "LC_ALL": f"{name}.UTF-8", "LANGUAGE": language}

    return make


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
