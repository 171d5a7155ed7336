"""A picture past the size limit is refused from its header, before it is decoded."""
import json
import struct
import zlib

import pytest

from media.ffmpeg import ffmpeg
from support.programs import run_cli

LIMIT = 16384


def refusal(path):
    return run_cli("info", path, status=1).stderr


def too_large(path, width, height):
    return f"limpet-cli: {path}: a picture of {width}×{height} is too large; the limit is {LIMIT} a side\n"


@pytest.mark.parametrize("name, codec", [("a.png", ""), ("a.y4m", ""), ("a.mkv", "-c:v ffv1")])
def test_the_limit_itself_is_read_and_no_more(tmp_path, name, codec):
    path = tmp_path / name
    ffmpeg(f"-f lavfi -i color=red:s={LIMIT}x16 -frames:v 1 {codec} {{}}", path)
    assert json.loads(run_cli("info", path).stdout)["width"] == LIMIT
    ffmpeg(f"-f lavfi -i color=red:s=16x{LIMIT + 2} -frames:v 1 {codec} {{}}", path)
    assert refusal(path) == too_large(path, 16, LIMIT + 2)


def test_picture_that_claims_a_huge_size(tmp_path):
    path = tmp_path / "a.png"
    data = bytearray(ffmpeg("-f lavfi -i color=red:s=16x16 -frames:v 1 -c:v png -f image2pipe -"))
    data[16:24] = struct.pack(">II", 100000, 100000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    path.write_bytes(data)
    assert refusal(path) == too_large(path, 100000, 100000)


def test_video_that_claims_a_huge_size(tmp_path):
    """Its frames would decode, and are small, so only a look at the header can refuse it."""
    path = tmp_path / "a.mov"
    ffmpeg("-f lavfi -i color=red:s=16x16 -frames:v 1 -c:v png {}", path)
    data = bytearray(path.read_bytes())
    size_at = data.index(b"stsd") + 44
    data[size_at:size_at + 4] = struct.pack(">HH", 30000, 30000)
    path.write_bytes(data)
    assert refusal(path) == too_large(path, 30000, 30000)


def test_size_past_32_bits(tmp_path):
    path = tmp_path / "a.y4m"
    path.write_text(f"YUV4MPEG2 W{2 ** 32 + 16} H16 F25:1\nFRAME\n")
    assert str(path) in refusal(path)
