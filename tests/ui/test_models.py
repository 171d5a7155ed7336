"""The line of the Track panel that tells of the neural networks, and downloads them."""
from support.programs import run_cli
from ui.scene import draw_square


def wait_for_request(app, mirror):
    app.wait(lambda: mirror.holding.acquire(blocking=False), "the server to be asked")


def test_one_click_downloads_the_models_while_tracking_goes_on(window, scene, mirror, models):
    mirror.manner = "in_halves"
    app = window(scene)
    app.wait_text("network_label", "^Not installed$")
    draw_square(app)
    assert mirror.requests == []

    app.click("Download")
    app.wait(lambda: 0 < app.find("download_bar").value < 1, "progress")
    app.key("Right")
    app.wait_frame(1)
    mirror.released.set()
    app.wait_text("network_label", "^Installed. Open the video or camera again to track with them.$")
    app.wait_gone("download_button")
    app.find("Target 1, Tracked")
    assert " missing " not in run_cli("models").stdout


def test_a_failure_is_shown_and_a_download_can_be_cancelled_or_left(window, scene, mirror, store):
    mirror.manner = "not_found"
    app = window(scene)
    app.click("Download")
    app.wait_text("error_label", "Tracker.mlmodel could not be downloaded from 127.0.0.1: .*404")

    mirror.manner = "and_stall"
    app.click("Download")
    wait_for_request(app, mirror)
    app.click("Cancel")
    app.wait_text("network_label", "^Not installed$")
    app.wait_gone("error_label")

    app.click("Download")
    wait_for_request(app, mirror)
    app.close()
    assert not store.exists()


def test_only_what_is_missing_is_downloaded(window, scene, mirror, models):
    run_cli("models", "get", "fear_xs")
    mirror.requests.clear()
    app = window(scene)
    app.wait_text("network_label", "^1 of 3 installed$")
    app.click("Download")
    app.wait_gone("download_button")
    assert len(mirror.requests) == 2 and " missing " not in run_cli("models").stdout


def test_a_damaged_model_is_repaired(window, scene, mirror, store, models):
    run_cli("models", "get")
    (store / "fear_xs/Tracker.mlmodel").write_bytes(b"rot")
    app = window(scene)
    app.wait_text("network_label", "^Damaged$")
    app.wait_text("pace_label", "Paused")
    app.click("Repair")
    app.wait_gone("download_button")
    assert " damaged " not in run_cli("models").stdout
    draw_square(app)


def test_an_installed_network_is_in_use(window, scene, with_models):
    app = window(scene)
    app.wait_text("network_label", "^In use$")
    draw_square(app)
    app.key("Right")
    app.wait_frame(1)
    app.find("Target 1, Tracked")
