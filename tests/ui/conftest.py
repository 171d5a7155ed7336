import pytest

from ui.driver import Display, Window
from ui.scene import make_clip


@pytest.fixture(scope="session")
def displays():
    """Gives the display of a scale, which starts when it is first wanted."""
    started = {}
    yield lambda scale: started.get(scale) or started.setdefault(scale, Display(scale))
    for display in started.values():
        display.close()


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item, call):
    item.failed = (yield).get_result().failed


@pytest.fixture
def window(displays, locales, tmp_path, request):
    """Starts limpet: `app = window(ARGS..., env={...})`, with `app.home` as the user's home.

    It also takes `scale=2`, `language="de"` and `dark=True`.
    At the end it must close cleanly, without a warning. A failure leaves a screenshot in tmp_path.
    """
    started = []

    def start(*args, env=None, scale=1, language=None, dark=False):
        env = {
            "ADW_DEBUG_COLOR_SCHEME": "prefer-dark" if dark else "default",
            **(locales(language) if language else {}),
            **(env or {}),
        }
        started.append(Window(displays(scale), tmp_path / "home", *args, env=env))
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
