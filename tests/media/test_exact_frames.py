"""Frame N is ffmpeg's frame N, however it is reached."""
import json
import random
import shutil

import cv2
import numpy as np
import pytest

from media.ffmpeg import difference, ffmpeg, our_frames, their_frames
from support.programs import run_cli

SCENE = "-f lavfi -i testsrc2=s=160x120:r=25:d=2.4"
SOUND = "-f lavfi -i sine=d=2.4"
H264 = "-c:v libx264 -preset veryfast -g 20 -pix_fmt yuv420p"
H265 = "-c:v libx265 -preset ultrafast -x265-params log-level=none:keyint=20"

QUICK = {
    "sound.mkv": f"{SOUND} {H264} -c:a aac",
    "fragments.mp4": f"{SOUND} {H264} -movflags frag_keyframe+empty_moov",
    "open-gop.mp4": f"{H264} -x264-params open-gop=1:b-adapt=0",
    "one-group.mp4": f"{H264} -g 100 -x264-params b-adapt=0",
    "h264.avi": H264,
    "xvid.avi": "-c:v libxvid -bf 2 -g 15",
    "full-range.y4m": "-pix_fmt yuvj420p -strict -1",
    "animation.gif": "",
    "bare.mjpeg": "-pix_fmt yuvj422p",
}
SLOW = {
    "open-gop.ts": f"{H264} -x264-params open-gop=1:b-adapt=0",
    "intra-refresh.mp4": f"{H264} -x264-params intra-refresh=1",
    "late.mkv": f"{H264} -output_ts_offset 100",
    "h264.flv": f"{SOUND} {H264} -c:a aac",
    "bare.h264": H264,
    "odd.nut": "",
    "444.mp4": f"{H264} -pix_fmt yuv444p",
    "hevc.mkv": H265,
    "hevc.ts": H265,
    "av1.mp4": "-c:v libaom-av1 -usage realtime -cpu-used 8 -g 20",
    "hevc.mp4": H265,
    "vp8.webm": f"{SOUND} -c:v libvpx -g 20",
    "theora.ogv": SOUND,
    "mpeg1.mpg": f"{SOUND} -c:v mpeg1video",
    "dvd.vob": f"{SOUND} -c:v mpeg2video -bf 2 -c:a ac3",
    "mpeg2.mxf": "-c:v mpeg2video -bf 2",
    "mpeg4.avi": f"{SOUND} -c:v mpeg4 -bf 2",
    "windows.wmv": SOUND,
    "phone.3gp": "-s 176x144 -c:v h263",
    "prores.mov": "-c:v prores_ks",
    "webcam.mjpg": "-pix_fmt yuvj420p -f mpjpeg",
    "png.mov": "-c:v png",
    "run-length.mov": "-c:v qtrle",
    "ffv1.mkv": "-c:v ffv1 -pix_fmt bgr0",
    "raw.avi": "-c:v rawvideo -pix_fmt yuv420p",
    "raw-bgr.avi": "-c:v rawvideo -pix_fmt bgr24",
    "deep.y4m": "-pix_fmt yuv420p10le -strict -1",
    "422.y4m": "-pix_fmt yuv422p",
}


def check_exact(path, tolerance=2.0):
    theirs = their_frames(path)
    count, height, width, _ = theirs.shape
    info = json.loads(run_cli("info", path).stdout)
    assert (info["frames"], info["width"], info["height"]) == (count, width, height)
    assert not info["damaged"]

    jumps = [count - 1, *random.Random(1).sample(range(count), min(count, 8))]
    backwards = list(range(count))[::-1][:35]
    order = [*jumps, *range(count), *backwards]
    ours = our_frames(path, order, height)
    played = ours[len(jumps):len(jumps) + count]
    for frame, number in zip(ours, order):
        assert np.array_equal(frame, played[number]), f"frame {number} depends on the order"
    for number in range(0, count, 3):
        near = [difference(played[number], other) for other in theirs[max(number - 1, 0):number + 2]]
        assert difference(played[number], theirs[number]) == min(near) < tolerance, f"frame {number}"
    return info


@pytest.mark.parametrize(
    "name, frames",
    [
        ("base.mp4", 120), ("offset.mp4", 120), ("editlist.mp4", 105), ("vfr.mp4", 120), ("rot90.mp4", 120),
        ("bframes.mpg", 120), ("stream.ts", 120),
        *(
            pytest.param(name, 120, marks=pytest.mark.slow)
            for name in ["ntsc.mp4", "rot180.mp4", "rot270.mp4", "w322.mp4", "mjpeg.avi"]
        ),
    ],
)
def test_awkward_clip(awkward, name, frames):
    assert check_exact(awkward / name)["frames"] == frames


def test_odd_size(awkward):
    # At an odd size, ffmpeg stretches the colour planes over the picture.
    info = check_exact(awkward / "odd.webm", tolerance=6)
    assert (info["width"], info["height"]) == (321, 241)


def test_anamorphic_video_keeps_its_stored_pixels(awkward, tmp_path):
    info = json.loads(run_cli("info", awkward / "anamorphic.mp4").stdout)
    assert info["pixel_aspect"] * info["width"] / info["height"] == pytest.approx(16 / 9)
    run_cli("frame", awkward / "anamorphic.mp4", 3, "-o", tmp_path / "frame.png")
    assert cv2.imread(str(tmp_path / "frame.png")).shape[:2] == (info["height"], info["width"]) == (576, 720)


@pytest.mark.parametrize("name", [*QUICK, *(pytest.param(name, marks=pytest.mark.slow) for name in SLOW)])
def test_container_and_codec(tmp_path, name):
    ffmpeg(f"{SCENE} {(QUICK | SLOW)[name]} {{}}", tmp_path / name)
    # At more than 8 bits, ffmpeg interpolates the colour planes.
    assert check_exact(tmp_path / name, 5 if name == "deep.y4m" else 2)["rate"] == pytest.approx(25, abs=1)


@pytest.fixture(scope="module")
def with_sound(tmp_path_factory):
    path = tmp_path_factory.mktemp("sound") / "whole.mp4"
    ffmpeg(f"{SCENE} {SOUND} {H264} -movflags faststart {{}}", path)
    return path


def test_trimmed_copy_keeps_its_end(with_sound, tmp_path):
    ffmpeg("-ss 0.51 -i {} -t 1.5 -c copy {}", with_sound, tmp_path / "trimmed.mp4")
    check_exact(tmp_path / "trimmed.mp4")


def test_transport_streams_that_are_cut_or_joined(with_sound, tmp_path):
    whole = ffmpeg("-i {} -c copy -f mpegts -", with_sound)
    (tmp_path / "cut.ts").write_bytes(whole[50 * 188:])
    (tmp_path / "joined.ts").write_bytes(whole + whole)
    assert check_exact(tmp_path / "cut.ts")["frames"] == 40
    assert check_exact(tmp_path / "joined.ts")["frames"] == 120


def test_size_that_changes_midway(tmp_path):
    parts = [ffmpeg(f"{SCENE} -t 0.4 -s {size} {H264} -f mpegts -") for size in ["160x120", "96x64"]]
    (tmp_path / "spliced.ts").write_bytes(b"".join(parts))
    (tmp_path / "second.ts").write_bytes(parts[1])
    ours = our_frames(tmp_path / "spliced.ts", [17, 10], 64)
    assert np.array_equal(ours, our_frames(tmp_path / "second.ts", [7, 0], 64))


def test_seeking_where_key_frames_look_alike(tmp_path):
    blink = "color=red:s=64x64:r=25:d=3,drawbox=c=blue:t=fill:enable='between(n,50,52)'"
    ffmpeg(f'-f lavfi -i "{blink}" -c:v mpeg2video -q:v 3 -g 5 {{}}', tmp_path / "still.mpg")
    numbers = [74, 52, 3, 50, 70, 49, 20, 53]
    blue = [frame[0, 0, 0] > 200 for frame in our_frames(tmp_path / "still.mpg", numbers, 64)]
    assert blue == [50 <= number <= 52 for number in numbers]


@pytest.mark.parametrize("tag", ["", "-colorspace bt709", "-colorspace bt470bg -color_range pc"])
def test_colours_of_large_video(tmp_path, tag):
    ffmpeg(f"-f lavfi -i testsrc2=s=1280x720 -frames:v 1 {H264} {tag} {{}}", tmp_path / "hd.mp4")
    run_cli("frame", tmp_path / "hd.mp4", 0, "-o", tmp_path / "frame.png")
    assert difference(cv2.imread(str(tmp_path / "frame.png")), their_frames(tmp_path / "hd.mp4")[0]) < 1


@pytest.mark.parametrize("name, codec", [("a.y4m", ""), ("a.mkv", "-c:v ffv1"), ("a.avi", "-c:v rawvideo")])
def test_grey_video_is_taken_as_it_is(tmp_path, name, codec):
    ffmpeg(f"{SCENE} -frames:v 4 -pix_fmt gray {codec} {{}}", tmp_path / name)
    assert np.array_equal(our_frames(tmp_path / name, [0, 1, 2, 3], 120), their_frames(tmp_path / name))


def test_name_with_accents_and_signs(awkward):
    done = run_cli("info", awkward / "vidéo #1 50% (a).mp4", env={"LC_ALL": "C"})
    assert json.loads(done.stdout)["frames"] == 120


@pytest.mark.parametrize(
    "name, options",
    [
        ("a.mp4", "-c copy -movflags faststart"), ("a.mkv", "-c copy"), ("a.avi", "-c:v mpeg4"), ("a.y4m", ""),
        ("a.ts", "-c copy"), ("a.m2ts", "-c copy"),
    ],
)
def test_file_that_breaks_off(with_sound, tmp_path, name, options):
    path = tmp_path / name
    ffmpeg(f"-i {{}} {options} {{}}", with_sound, path)
    whole = their_frames(path)
    path.write_bytes(path.read_bytes()[:path.stat().st_size * 6 // 10 | 1])

    done = run_cli("info", path)
    info = json.loads(done.stdout)
    assert info["damaged"] and 0 <= len(their_frames(path)) - info["frames"] <= 3
    assert f"{name}: the video is damaged: it stops after frame {info['frames'] - 1} " in done.stderr
    assert difference(our_frames(path, [22], 120)[0], whole[22]) < 2
    assert "stops after" in run_cli("frame", path, 59, "-o", tmp_path / "frame.png", status=1).stderr


def test_animation_that_breaks_off(tmp_path):
    (tmp_path / "a.gif").write_bytes(ffmpeg(f"{SCENE} -f gif -")[:30000])
    frames = json.loads(run_cli("info", tmp_path / "a.gif").stdout)["frames"]
    assert 0 < frames < 60 and len(our_frames(tmp_path / "a.gif", list(range(frames)), 120)) == frames


def blank(source, target, start, end):
    data = bytearray(source.read_bytes())
    start, end = int(start * len(data)), int(end * len(data))
    data[start:end] = bytes(end - start)
    target.write_bytes(data)


def test_download_that_has_not_finished(with_sound, tmp_path):
    blank(with_sound, tmp_path / "part.mp4", 0.6, 1)
    info = json.loads(run_cli("info", tmp_path / "part.mp4").stdout)
    assert info["damaged"] and abs(info["frames"] - len(their_frames(tmp_path / "part.mp4"))) <= 1


def test_damage_in_the_middle_leaves_later_frames_their_numbers(with_sound, tmp_path):
    blank(with_sound, tmp_path / "hole.mp4", 0.45, 0.52)
    ours = our_frames(tmp_path / "hole.mp4", list(range(60)), 120)
    assert np.array_equal(ours[40:], our_frames(with_sound, list(range(40, 60)), 120))
    repeated = next(n for n in range(1, 60) if np.array_equal(ours[n], ours[n - 1]))
    done = run_cli("frame", tmp_path / "hole.mp4", repeated, "-o", tmp_path / "frame.png")
    assert f"damaged at frame {repeated}" in done.stderr


@pytest.mark.parametrize(
    "name, options",
    [
        ("halved.jpg", "-pix_fmt yuvj420p"), ("grey.png", "-pix_fmt gray"), ("deep.png", "-pix_fmt rgb48be"),
        ("clear.png", "-pix_fmt rgba"), ("plain.bmp", ""), ("grey.pgm", ""),
    ],
)
def test_picture_has_opencvs_bytes(tmp_path, name, options):
    ffmpeg(f"{SCENE} -frames:v 1 -s 161x121 {options} {{}}", tmp_path / name)
    assert np.array_equal(our_frames(tmp_path / name, [0], 121)[0], cv2.imread(str(tmp_path / name)))


def test_photo_is_turned_upright(tmp_path):
    jpeg = ffmpeg(f"{SCENE} -frames:v 1 -f mjpeg -")
    turned_right = b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"
    photo = tmp_path / "photo.jpg"
    photo.write_bytes(jpeg[:2] + b"\xff\xe1\0" + bytes([len(turned_right) + 2]) + turned_right + jpeg[2:])
    assert np.array_equal(our_frames(photo, [0], 160)[0], cv2.imread(str(photo)))


def test_folder_as_people_keep_it(tmp_path):
    folder = tmp_path / "my pictures"
    (folder / "more.png").mkdir(parents=True)
    names = ["img.png", "img (2).png", "img1.JPG", "IMG2.png", "img009.bmp", "img10.jpeg", "img100.tif"]
    for index, name in enumerate(names):
        cv2.imwrite(str(folder / name), np.full((20, 30, 3), 30 * index, np.uint8))
    for stray in ["Thumbs.db", ".DS_Store", "._img1.JPG", "groundtruth.txt"]:
        (folder / stray).write_text("not a picture")

    info = json.loads(run_cli("info", f"{folder}/").stdout)
    assert (info["frames"], info["width"], info["height"], info["rate"]) == (7, 30, 20, 25)
    assert our_frames(folder, list(range(7)), 20)[:, 0, 0, 0].tolist() == list(range(0, 210, 30))


def test_pictures_of_other_sizes_and_damaged_ones(tmp_path):
    cv2.imwrite(str(tmp_path / "1.png"), np.zeros((20, 30), np.uint8))
    cv2.imwrite(str(tmp_path / "2.png"), np.zeros((50, 40), np.uint8))
    shutil.copy(tmp_path / "2.png", tmp_path / "3.jpg")
    (tmp_path / "4.png").write_bytes(b"")
    assert our_frames(tmp_path, [1, 2], 50).shape == (2, 50, 40, 3)
    assert "4.png" in run_cli("frame", tmp_path, 3, "-o", tmp_path.parent / "out.bmp", status=1).stderr
