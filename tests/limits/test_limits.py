"""Past each limit of docs/limits.md, limpet-cli refuses in one line, with little memory and time."""
import os
import resource
import shutil
import sqlite3
import struct
import subprocess
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from annotation.files import cvat_box, cvat_document, make_project, make_video
from support.programs import CLI

MIB = 1 << 20
SANITIZED = b"__asan_init" in CLI.read_bytes()
TARGET = Path(__file__).parents[1] / "annotation/versions/1.target"


def refusal(*args, status=1, memory=512):
    """What limpet-cli says, with `memory` MiB and ten seconds of processor time."""
    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60) if SANITIZED else (10, 10))
        if not SANITIZED:
            resource.setrlimit(resource.RLIMIT_DATA, (memory * MIB, memory * MIB))

    # ASan reserves terabytes, so it counts for itself. The stacks of threads count as data.
    env = {
        **os.environ,
        "ASAN_OPTIONS": f"{os.environ.get('ASAN_OPTIONS', '')}:hard_rss_limit_mb={3 * memory}",
        "POCL_MAX_PTHREAD_COUNT": "2",
    }
    done = subprocess.run([CLI, *map(str, args)], capture_output=True, text=True, env=env, preexec_fn=cap,
                          stdin=subprocess.DEVNULL, timeout=600)
    assert (done.returncode, done.stdout) == (status, ""), done.stderr
    assert done.stderr.count("\n") == 1 and len(done.stderr) < 600, done.stderr[:1000]
    return done.stderr


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    return make_video(tmp_path_factory.mktemp("video") / "clip.mp4", frames=3)


@pytest.fixture(scope="module")
def project(video):
    return make_project(video.with_name("p.limpet"), video, "1,2,30,40\n")


@pytest.fixture
def file(tmp_path):
    """Writes a file, and removes it afterwards, since some are large."""
    path = tmp_path / "input"

    def write(contents):
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    yield write
    path.unlink(missing_ok=True)


def png(width, height):
    """A header that claims this size, and the start of the pixels."""
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0),
              b"IDAT" + zlib.compress(bytes(1000)), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)


@pytest.mark.parametrize("contents", [
    png(100000, 100000), png(16385, 1), b"YUV4MPEG2 W100000 H100 F30:1\nFRAME\n",
], ids=["png", "wide-png", "y4m"])
def test_huge_pictures(file, contents):
    assert "16384" in refusal("frame", file(contents), 0, "-o", os.devnull)


def test_a_huge_video(tmp_path):
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "color=s=16400x16:d=0.1", "-c:v", "mjpeg",
                    tmp_path / "wide.avi"], check=True)
    assert "16384" in refusal("track", tmp_path / "wide.avi", "--box", "0,0,9,9")


@pytest.mark.parametrize("option", [["--box", "9,9,40,40"], ["--target", TARGET]], ids=["boxes", "files"])
def test_too_many_targets(video, option):
    assert "256" in refusal("track", video, *option * 257, status=2)


@pytest.mark.parametrize("command, limit", [
    ("cascade info {file}", 32), ("track {video} --target {file}", 16), ("evaluate {file} {file}", 1000),
])
def test_huge_and_endless_files(video, file, command, limit):
    sparse = file("")
    os.truncate(sparse, limit * MIB + 1)
    for path, memory in (sparse, 512), ("/dev/zero", 512 + limit):
        words = [word.format(file=path, video=video) for word in command.split()]
        assert f"{path}: The file is larger than {limit} MiB" in refusal(*words, memory=memory)


def test_a_target_that_unpacks_to_a_gigabyte(video, file):
    packer = zlib.compressobj(wbits=31)
    start, more = (packer.compress(bytes(MIB)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    assert "damaged" in refusal("track", video, "--target", file(TARGET.read_bytes()[:20] + start + more * 1000))


def laughs(root):
    """Entities that would expand to ten gigabytes."""
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    return f'<!DOCTYPE {root} [<!ENTITY e0 "x">{entities}]><{root}>&e10;</{root}>'


def attributes(count):
    return " ".join(f'a{n}="1"' for n in range(count))


def cascade(stages, trees=1, nodes=1):
    chain = " ".join(f"0 {(n + 1) % nodes} 0 0" for n in range(nodes))
    tree = f"<_><internalNodes>{chain}</internalNodes><leafValues>{'0 ' * (nodes + 1)}</leafValues></_>"
    stage = f"<_><stageThreshold>0</stageThreshold><weakClassifiers>{tree * trees}</weakClassifiers></_>"
    return (
        "<opencv_storage><c><stageType>BOOST</stageType><featureType>HAAR</featureType><width>9</width>"
        f"<height>9</height><stages>{stage * stages}</stages>"
        "<features><_><rects><_>0 0 1 1 1</_></rects></_></features></c></opencv_storage>"
    )


CASCADES = {
    "deep": (lambda: "<opencv_storage>" + "<_>" * 1000000, "nested more than 32 deep"),
    "entities": (lambda: laughs("opencv_storage"), "DOCTYPE or entities"),
    "tags": (lambda: "<opencv_storage>" + "<_/>" * 8000000, "2000000 tags"),
    "attributes": (lambda: f"<opencv_storage><_ {attributes(500000)}/>", "1000 attributes"),
    "stages": (lambda: cascade(251), "from 1 to 250"),
    "nodes": (lambda: cascade(1, 200001), "more than 200000 nodes"),
    "tree": (lambda: cascade(1, 1, 256), "more than 255 nodes"),
    "counts": (lambda: struct.pack("<10I2x", 1, 42, 0, 0, *[0xffffffff] * 4, 24, 24), "counts do not fit"),
}


@pytest.mark.parametrize("case", CASCADES)
def test_cascades(file, case):
    make, cause = CASCADES[case]
    assert cause in refusal("cascade", "info", file(make()))


def test_a_cascade_that_could_not_be_read_again_is_not_written(file, tmp_path):
    assert "32 MiB" in refusal("cascade", "convert", file(cascade(1, 150000)), tmp_path / "out.xml")
    assert not (tmp_path / "out.xml").exists()


BOX = cvat_box(0, (1, 2, 3, 4))
IMPORTS = {
    "deep": (lambda: "<annotations>" + "<a>" * 5000000, "nested more than 32 deep"),
    "entities": (lambda: laughs("annotations"), "e10"),
    "attributes": (lambda: f"<annotations {attributes(1000000)}/>", "line 1: "),
    "tag": (lambda: f"<annotations a='{'x' * MIB}'/>", "longer than 256 KiB"),
    "classes": (lambda: cvat_document(BOX, tuple(map(str, range(200000)))), "at most 10000 classes"),
    "class number": (lambda: "1,1,1,1,9,9,1,2000000000,1\n", "at most 10000 classes"),
    "frame": (lambda: "100000001,1,1,1,9,9,1,-1,-1,-1\n", "at most 100000000 frames"),
    "absurd frame": (lambda: "1e18,1,1,1,9,9,1,-1,-1,-1\n", "“1e18” should be a whole number"),
    "length": (lambda: cvat_document(BOX).replace("<task>", "<task><size>2000000000</size>"), "100000000 frames"),
    "id": (lambda: "1,2147483648,1,1,9,9,1,-1,-1,-1\n", "to 2147483647"),
    "last id": (lambda: "1,2147483647,1,1,9,9,1,-1,-1,-1\n1,-1,1,1,9,9,1,-1,-1,-1\n", "line 2: No id is left"),
    "box": (lambda: "1,1,1000001,9\n", "far outside"),
    "field": (lambda: "1,2,3," + "x" * 10000000, "x…x"),
    "tabs": (lambda: "1\t2\t3\t4\n1" + "\t" * 10000000 + "2\n", "line 2: A row can have at most 64"),
    "fields": (lambda: "1,2,9,2,9,8,1,8\n" + "1,2," * 31 + "3,4,99,99\n", "line 2: A row can have at most 64"),
}


@pytest.mark.parametrize("case", IMPORTS)
def test_imports(file, case):
    make, cause = IMPORTS[case]
    path = file(make())
    assert cause in refusal("evaluate", path, path)


COUNTING = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n {}) SELECT"
PROJECTS = {
    "frames": ("UPDATE video SET frames = 100000001", "“frames”"),
    "wrapped frames": ("UPDATE video SET frames = 4294967299", "“frames”"),
    "width": ("UPDATE video SET width = 16385", "“width”"),
    "rate": ("UPDATE video SET rate = 1e-300", "“rate”"),
    "frame": ("UPDATE mark SET frame = 2000000000", "“frame”"),
    "box": ("UPDATE mark SET w = 1e300", "“w”"),
    "id": ("UPDATE track SET id = 4294967295", "“id”"),
    "classes": (f"INSERT INTO class {COUNTING.format('LIMIT 200000')} i, i FROM n", "“position”"),
    "name": ("UPDATE track SET name = hex(zeroblob(1000000))", "1 MiB"),
    "endless view": (f"DROP TABLE frame; CREATE VIEW frame (number, time) AS {COUNTING.format('')} i, 0 FROM n",
                     "view"),
}


@pytest.mark.parametrize("case", PROJECTS)
def test_projects(project, tmp_path, case):
    sql, cause = PROJECTS[case]
    changed = shutil.copy(project, tmp_path)
    with closing(sqlite3.connect(changed)) as database:
        database.executescript(sql)
    assert cause in refusal("export", changed, "--format", "csv")


def test_a_project_that_could_not_be_read_again_is_not_saved(video, project, file, tmp_path):
    changed = Path(shutil.copy(project, tmp_path))
    classes = file(cvat_document(BOX, tuple(map(str, range(10000))), "0"))
    assert "10000 classes" in refusal("import", classes, "--video", video, "-o", changed, "--add")
    assert changed.read_bytes() == project.read_bytes()


@pytest.mark.parametrize("number, status", [(2000000000, 1), (10 ** 30, 2)])
def test_an_absurd_frame_number(video, number, status):
    assert str(number) in refusal("frame", video, number, "-o", os.devnull, status=status)
