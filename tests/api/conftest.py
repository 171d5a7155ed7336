import pytest

from faces import footage
from ui import scene


@pytest.fixture(scope="session")
def square(tmp_path_factory):
    """Twenty frames of a square that starts at 136,96,48,48."""
    return scene.make_clip(tmp_path_factory.mktemp("api") / "square.mp4", "-frames:v", "20")


@pytest.fixture(scope="session")
def face(tmp_path_factory):
    """Twelve frames of a face whose centre goes from 100,100 to the right, two pixels a frame."""
    places = [[(100 + 2 * number, 100, 120)] for number in range(12)]
    return footage.make_clip(tmp_path_factory.mktemp("api") / "face.mp4", places, size=(240, 200))
