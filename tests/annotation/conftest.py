import pytest

from annotation.files import make_video


@pytest.fixture(scope="session")
def video(tmp_path_factory):
    """120 frames of 320×240."""
    return make_video(tmp_path_factory.mktemp("video") / "clip.mp4")
