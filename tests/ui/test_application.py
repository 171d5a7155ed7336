"""The application around the picture: preferences, shortcuts, the report and the window's size."""
import re

from faults.injector import stand_in_gpu
from support.programs import run_cli
from ui.scene import draw_square, plug_still


def test_the_size_is_remembered(window):
    app = window()
    usual = app.settled("LmpWindow").corners
    app.resize(1024, 600)
    size = app.settled("LmpWindow").corners
    app.close()
    assert window().settled("LmpWindow").corners == size != usual


def test_the_chosen_device_is_kept_and_one_that_has_gone_can_be_changed(window, scene, tmp_path):
    settings = tmp_path / "home/.config/limpet/settings.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text("[limpet]\ndevice='Gone <GPU>'\n")
    app = window(scene, env={"LIMPET_DEVICE": ""})
    app.wait_text("status_label", "Gone <GPU>")

    app.key("ctrl+comma")
    app.wait_text("device_row", "Gone <GPU>")
    app.click("device_row")
    choice = app.wait(lambda: app.in_popovers("GtkLabel"), "the devices")[-1]
    app.click(choice)
    app.wait(lambda: choice.text in settings.read_text(), "the setting")
    app.key("Escape")
    app.wait_gone("LmpPreferences")
    app.click("Try Again")
    app.wait_text("device_label", re.escape(choice.text))
    app.close()

    app = window(scene)
    app.wait_text("device_label", re.escape(choice.text))


def test_cameras_open_mirrored_and_snapshots_go_to_the_chosen_folder(window, cameras, tmp_path):
    folder = tmp_path / "<shots> & more"
    folder.mkdir()
    app = window()
    app.choose("Main Menu", "Preferences")
    app.click("mirror_switch")
    app.click("folder_button")
    app.choose_file(folder)
    app.find(str(folder))
    app.close()

    plug_still(cameras, tmp_path)
    app = window("--camera", env=cameras.env)
    x0, _, x1, _ = app.picture().texture
    assert x0 > x1
    app.key("s")
    app.wait(lambda: list(folder.glob("Snapshot *.png")), "the snapshot")


def test_each_section_of_the_shortcuts_fits_a_small_screen(window):
    app = window()
    app.choose("Main Menu", "Keyboard Shortcuts")
    app.wait_text("GtkShortcutsWindow", "(?s)Open a file.*Play or pause")
    for section in ("Annotate", "Tune", "Track"):
        app.choose(app.find("GtkShortcutsWindow").all("GtkMenuButton")[0], section)
        app.wait_gone("GtkPopover")
        x0, y0, x1, y1 = app.settled("GtkShortcutsWindow").corners
        assert x1 - x0 <= 1024 and y1 - y0 <= 600
    app.wait_text("GtkShortcutsWindow", "Remove the target")


def test_with_animations_and_the_renderer_that_limpet_chooses(window, scene, tmp_path):
    unset = dict.fromkeys(["GSK_RENDERER", "GDK_DEBUG", "GDK_DISABLE"], "")
    app = window(scene, env={**unset, "XDG_CONFIG_HOME": str(tmp_path / "plain")})
    draw_square(app)
    app.choose("Main Menu", "About Limpet")
    app.click("Troubleshooting")
    app.click("Debugging Information")
    app.wait_text("GtkTextView", "Drawn by GskCairoRenderer")  # Xvfb's OpenGL is emulated


def test_about_has_a_report_of_the_devices(window, scene):
    app = window(scene)
    app.wait_text("pace_label", "Paused")
    device = app.text("device_label")
    app.choose("Main Menu", "About Limpet")
    app.click("Troubleshooting")
    app.click("Debugging Information")
    report = app.wait_text("GtkTextView", rf"OpenCL device \d+: {re.escape(device)}\n").string
    assert f"Limpet {run_cli('--version').stdout.split()[-1]} on " in report
    assert f"Tracking on {device}\n" in report


def test_a_faulty_gpu_gives_way_and_the_preferences_say_why(window, scene, tmp_path):
    app = window(scene, env=stand_in_gpu(tmp_path, "refuse:"))
    app.click("Details")
    app.wait(lambda: "Cannot be used: its driver cannot compile" in app.shown(), "the cause")
    assert "The automatic choice (CPU)" in app.shown()
    app.key("Escape")
    app.wait_gone("LmpPreferences")
    app.drag(136, 96, 184, 144)
    app.wait_text("state_label", "Tracked")
