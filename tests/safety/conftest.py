import shutil

import pytest

from annotation.files import make_project
from media.ffmpeg import ffmpeg


@pytest.fixture(scope="session")
def film(tmp_path_factory):
    """Four seconds in which something moves."""
    path = tmp_path_factory.mktemp("film") / "film.mp4"
    ffmpeg("-f lavfi -i testsrc2=s=320x240:r=25:d=4 -preset ultrafast -g 25 -pix_fmt yuv420p {}", path)
    return path


@pytest.fixture
def folder(film, tmp_path, monkeypatch):
    """The current folder, with v.mp4, boxes.in, and v.limpet made of the two."""
    monkeypatch.chdir(tmp_path)
    make_project(tmp_path / "v.limpet", shutil.copy(film, tmp_path / "v.mp4"), "20,30,60,60\n" * 3)
    (tmp_path / "v.in").rename("boxes.in")
    return tmp_path
