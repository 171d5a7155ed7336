import pytest

from live.mock_camera import Cameras
from ui.driver import Display, Window
from ui.scene import make_clip


@pytest.fixture(scope="session")
def display():
    server = Display()
    yield server
    server.close()


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item, call):
    item.failed = (yield).get_result().failed


@pytest.fixture
def window(display, tmp_path, request):
    """Starts limpet: `app = window(ARGS..., env={...})`, with `app.home` as the user's home.

    At the end it must close cleanly, without a warning. A failure leaves a screenshot in tmp_path.
    """
    started = []

    def start(*args, env=None):
        started.append(Window(display, tmp_path / "home", *args, env=env))
        return started[-1]

    yield start
    try:
        for app in started:
            if not request.node.failed:
                app.close()
            elif app.process.poll() is None:
                app.screenshot(tmp_path / "failure.png")
    finally:
        for app in started:
            app.discard()


@pytest.fixture(scope="session")
def scene(tmp_path_factory):
    """The clip of scene.py."""
    return make_clip(tmp_path_factory.mktemp("scene") / "scene.mp4")


@pytest.fixture
def cameras(tmp_path):
    return Cameras(tmp_path / "cameras")
