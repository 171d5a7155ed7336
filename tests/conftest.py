import functools
import os
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest

from gstreamer.pipewire import PipeWire
from live.cameras import Cameras
from models.server import Mirror
from support.programs import CLIPS, MODELS, ROOT


def pytest_configure():
    """The programs speak English and have no models, whoever runs the tests."""
    for name in [name for name in os.environ if name.startswith(("LC_", "LANG"))]:
        del os.environ[name]
    os.environ["LANG"] = "C.UTF-8"
    # No folder can be made there, and the mirror is no address, so nothing is downloaded either.
    os.environ.update(LIMPET_MODELS="/dev/null/models", LIMPET_MODELS_MIRROR="none")
    # The user's own PipeWire, with its cameras, is out of reach.
    os.environ["PIPEWIRE_REMOTE"] = "/dev/null/pipewire"
    # Under nohup, the programs would inherit that a hangup is ignored.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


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


@pytest.fixture(scope="session")
def models():
    """The folder of real models, which is only to be read."""
    if not MODELS.is_dir():
        pytest.skip("the models are not here; set LIMPET_TEST_MODELS")
    return MODELS


@pytest.fixture
def with_models(models, monkeypatch):
    """The programs that this test starts have the real models."""
    monkeypatch.setenv("LIMPET_MODELS", str(models))


@pytest.fixture
def cameras():
    # PipeWire cuts a device file's path at 63 bytes.
    with tempfile.TemporaryDirectory(prefix="limpet-") as folder:
        yield Cameras(Path(folder))


@pytest.fixture
def sandbox(tmp_path):
    """The environment of a program that can open none of `cameras` itself."""
    return Cameras(tmp_path / "sandbox").env


@pytest.fixture
def pipewire(cameras):
    """A private PipeWire, for the programs that are given its `env`. It can open `cameras`."""
    server = PipeWire()
    try:
        server.start(cameras.env)
        yield server
    finally:
        server.stop()


@pytest.fixture
def store(tmp_path, monkeypatch):
    """The programs that this test starts keep their models in this folder, which is not there yet."""
    monkeypatch.setenv("LIMPET_MODELS", str(tmp_path / "store"))
    return tmp_path / "store"


@pytest.fixture
def mirror(store, monkeypatch):
    """They download from this server, and through no proxy. To answer well, it needs `models`."""
    server = Mirror(MODELS)
    server.start()
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIO_USE_PROXY_RESOLVER", "dummy")
    monkeypatch.setenv("LIMPET_MODELS_MIRROR", server.address)
    yield server
    server.stop()
