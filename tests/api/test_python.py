"""From Python, the library gives the command line's boxes, takes arrays, and refuses what is wrong."""
import csv
import math
import subprocess

import cv2
import numpy as np
import pytest
from gi.repository import GLib

from api import binding
from support.programs import run_cli

pytestmark = pytest.mark.skipif(binding.is_sanitized(), reason="the sanitized build has no introspection")

BOX = (136, 96, 48, 48)
CASCADE = "frontalface_default"


@pytest.fixture(scope="module")
def Limpet():
    return binding.load()


def ask(*args):
    return list(csv.DictReader(run_cli(*args).stdout.splitlines()))


def corners(x, y, width, height):
    return x, y, x + width, y + height


def assert_same(results, rows):
    """A row's corners are rounded to hundredths."""
    assert len(rows) > 5
    for (number, result), row in zip(results, rows, strict=True):
        assert (number, result.id, result.state.value_nick) == (int(row["frame"]), int(row["id"]), row["state"])
        if row.get("class"):
            assert result.class_name == row["class"]
        if row["state"] != "lost":
            theirs = [*corners(*(float(row[name]) for name in "xywh")), float(row["confidence"])]
            ours = [*corners(*result.box), result.confidence]
            assert [*ours, result.angle] == pytest.approx([*theirs, float(row.get("angle", 0))], abs=0.00501)


@pytest.mark.parametrize("turning", [False, True])
def test_a_video_gives_the_command_lines_boxes(Limpet, square, turning):
    tracker = Limpet.Tracker()
    tracker.set_turning(turning)
    rows = ask("track", square, "--box=136,96,48,48", "--box=120,80,40,40", *["--turning"] * turning)
    assert_same(binding.track(tracker, Limpet.Video.open(str(square)), [BOX, (120, 80, 40, 40)]), rows)


def test_opencvs_frames_give_the_command_lines_boxes(Limpet, face, tmp_path):
    """The one array is read into again and drawn on, as programs do."""
    clip = tmp_path / "bgr.avi"
    subprocess.run(["ffmpeg", "-v", "error", "-i", face, "-c:v", "png", clip], check=True)

    def frames():
        capture, image = cv2.VideoCapture(str(clip)), np.zeros((200, 240, 3), np.uint8)
        while capture.read(image)[0]:
            yield image
            image[:] = 0

    rows = ask("track", clip, "--box=70,70,60,60")
    assert_same(binding.track(Limpet.Tracker(), frames(), [(70, 70, 60, 60)]), rows)


def test_a_cascade_finds_and_scans_as_in_the_terminal(Limpet, face):
    video, tracker = Limpet.Video.open(str(face)), Limpet.Tracker()
    detector = Limpet.Detector.new_for_cascade(CASCADE, "head")
    detector.set_cascade_options(1.2, 2)
    detector.set_size_range(40, 0)
    flags = ["--cascade", CASCADE, "--scale-factor=1.2", "--min-neighbors=2", "--min-size=40x40"]
    assert_same(binding.track(tracker, video, [], detector), ask("track", face, "--find=head", *flags))
    assert [each.class_name for each in tracker.get_detections()] == ["head"]

    [row], [hit] = ask("detect", face, "--to=0", *flags), detector.detect(video.read(0))
    assert (hit.id, hit.class_name, *hit.box) == (0, "head", *(float(row[name]) for name in "xywh"))


def test_networks_find_as_in_the_terminal(Limpet, face, with_models):
    video, tracker, detector = Limpet.Video.open(str(face)), Limpet.Tracker(), Limpet.Detector.new("face")
    detector.set_network_options(0.4, 1)
    rows = ask("track", face, "--find=face", "--min-score=0.4", "--box=180,20,40,40")
    assert_same(binding.track(tracker, video, [(180, 20, 40, 40)], detector), rows)
    assert tracker.get_detections()[0].box == detector.detect(video.read(11))[0].box

    tracker.correct(2, *tracker.get_results()[1].box)
    tracker.find(None)
    assert [result.id for result in tracker.get_results()] == [1, 2]
    assert tracker.get_detections() == []


def test_arrays_in_every_layout(Limpet):
    Format = Limpet.PixelFormat
    bgr = cv2.resize(np.random.default_rng(1).integers(60, 200, (3, 4, 3), np.uint8), (16, 12),
                     interpolation=cv2.INTER_NEAREST)
    grey = bgr[..., 0]
    cases = [
        (bgr, None, bgr), (bgr[2:9, 3:8], None, bgr[2:9, 3:8]), (np.asfortranarray(bgr), None, bgr),
        (bgr[..., ::-1], Format.RGB, bgr), (cv2.cvtColor(bgr, cv2.COLOR_BGR2BGRA), None, bgr),
        (grey, None, grey[..., None]), (grey[..., None], None, grey[..., None]),
    ]
    for array, format, expected in cases:
        assert (Limpet.Frame.from_array(array, format).to_array() == expected).all()
    i420 = Limpet.Frame.from_array(cv2.cvtColor(bgr, cv2.COLOR_BGR2YUV_I420), Format.I420)
    assert abs(i420.to_array() - bgr.astype(int)).max() <= 2
    for pixels in (bgr, bgr.tobytes(), bytearray(bgr.tobytes())):
        assert (Limpet.Frame.new(Format.BGR, 16, 12, 0, pixels).to_array() == bgr).all()
        assert (Limpet.Frame.new_from_planes(Format.BGR, 16, 12, [pixels], [48], 0, False).to_array() == bgr).all()


def test_what_is_wrong_raises(Limpet):
    Format, tracker, image = Limpet.PixelFormat, Limpet.Tracker(), np.zeros((24, 32, 3), np.uint8)

    def refused(words, call, *args):
        with pytest.raises(GLib.Error, match=words) as caught:
            call(*args)
        assert caught.value.matches(Limpet.Error.quark(), Limpet.Error.INVALID)

    refused("needs a frame", tracker.add, 0, 0, 9, 9)
    refused("no pixels", tracker.update, Limpet.Frame())
    refused("each side", tracker.update, image[:0])
    refused("takes 2304 bytes", Limpet.Frame.new, Format.BGR, 32, 24, 0, b"short")
    refused("too short", Limpet.Frame.new, Format.BGR, 32, 24, 32, image)
    refused("must be 3", Limpet.Frame.new_from_planes, Format.I420, 4, 4, [image] * 3, [4], 0, False)
    refused("No video", Limpet.Video().read, 0)
    for wrong in (None, image.tolist(), image / 255, image.astype(np.int8), "picture.png"):
        with pytest.raises(TypeError, match="uint8"):
            tracker.update(wrong)
    for wrong in (image.ravel(), image[None], image.transpose(2, 0, 1), image[..., :2]):
        with pytest.raises(ValueError, match="shape"):
            tracker.update(wrong)
    with pytest.raises(ValueError, match="RGBX"):
        Limpet.Frame.from_array(image, Format.RGBX)

    tracker.update(image)
    refused("positive width", tracker.add, 0, 0, math.nan, 9)
    refused("no target 7", tracker.remove, 7)
    assert tracker.add(2, 3, 9, 9) == 1
    assert repr(tracker.get_results()) == "[<Limpet.Result 1 target tracked at 2.0,3.0,9.0,9.0>]"
