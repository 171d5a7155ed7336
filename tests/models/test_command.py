"""limpet-cli models, against servers on loopback."""
import hashlib
import re
import shutil
import signal
import socket
import ssl
import subprocess

import pytest

from models.server import Mirror
from support.programs import CLI, ROOT, run_cli

FILES = ["fear_xs/Tracker.mlmodel", "fear_xs/TrackerInit.mlmodel"]
PATIENCE = 180


def list_files(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def get_state():
    return re.search(r"^fear_xs +(\w+)", run_cli("models").stdout, re.MULTILINE)[1]


def assert_whole(store, models):
    assert list_files(store) == FILES
    assert all((store / name).read_bytes() == (models / name).read_bytes() for name in FILES)


def start_download(mirror):
    """Returns once the server is holding its answer."""
    process = subprocess.Popen(
        [CLI, "models", "get", "fear_xs", "--timeout", str(PATIENCE)], stderr=subprocess.PIPE, text=True
    )
    assert mirror.holding.acquire(timeout=PATIENCE)
    return process


def test_get_list_and_remove(mirror, store, models):
    assert get_state() == "missing"
    assert mirror.requests == [] and not store.exists()
    for _ in range(2):
        done = run_cli("models", "get", "fear_xs", "fear_xs")
        assert done.stdout == done.stderr == ""
        assert mirror.requests == [f"/{name}" for name in FILES]
    assert_whole(store, models)
    assert get_state() == "installed"
    for _ in range(2):
        run_cli("models", "remove", "fear_xs")
        assert list(store.iterdir()) == []


def test_get_alone_fills_the_users_data_folder(mirror, models, tmp_path):
    env = {"LIMPET_MODELS": "", "XDG_DATA_HOME": str(tmp_path / "data")}
    run_cli("models", "get", env=env)
    *rows, last = run_cli("models", env=env).stdout.splitlines()
    assert {row.split()[1] for row in rows} == {"installed"}
    assert last.endswith(f" {tmp_path}/data/limpet/models")

    manual = (ROOT / "docs/models.md").read_text()
    for path in (tmp_path / "data/limpet/models").glob("*/*"):
        contents = path.read_bytes()
        assert f"{len(contents):,} bytes, SHA-256 `{hashlib.sha256(contents).hexdigest()}`" in manual


def test_a_damaged_file_is_named_and_mended(mirror, store, models):
    run_cli("models", "get", "fear_xs")
    with open(store / FILES[1], "r+b") as file:
        file.seek(100000)
        file.write(b"rot")
    assert get_state() == "damaged"
    assert f"{store / FILES[1]}: The file is damaged; “limpet-cli models get fear_xs”" in run_cli("models").stderr
    run_cli("models", "get", "fear_xs")
    assert mirror.requests[2:] == [f"/{FILES[1]}"]
    assert_whole(store, models)


@pytest.mark.parametrize(
    "manner, cause",
    [
        ("not_found", "404 Not Found"), ("with_a_page", "sent less"), ("endlessly", "sent more"),
        ("and_hang_up", "terminated unexpectedly|sent less"), ("in_a_circle", "redirects"),
        ("never", "Timed out after 1 second"), ("and_stall", "Timed out after 1 second"),
    ],
)
def test_a_bad_server_gives_its_cause_and_leaves_nothing(mirror, store, manner, cause):
    mirror.manner = manner
    message = run_cli("models", "get", "--timeout", 1 if "Timed" in cause else PATIENCE, status=1).stderr
    assert re.search(f"{FILES[0]} could not be downloaded from 127.0.0.1: .*({cause})", message)
    assert not store.exists()


def test_a_server_that_is_down_is_named_without_its_password(mirror):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        env = {"LIMPET_MODELS_MIRROR": f"http://ann:secret@127.0.0.1:{closed.getsockname()[1]}/"}
        message = run_cli("models", "get", env=env, status=1).stderr
    assert "from 127.0.0.1" in message and "Connection refused" in message and "secret" not in message


@pytest.mark.parametrize("address", ["none", "file:///models", "http://"])
def test_a_mirror_must_be_a_web_address(store, address):
    message = run_cli("models", "get", env={"LIMPET_MODELS_MIRROR": address}, status=1).stderr
    assert "LIMPET_MODELS_MIRROR: That is no http or https address" in message


def test_an_unknown_certificate_is_refused(mirror, tmp_path):
    key = tmp_path / "key.pem"
    subprocess.run(
        ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=127.0.0.1",
         "-keyout", key, "-out", tmp_path / "certificate.pem"],
        check=True, capture_output=True,
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "certificate.pem", key)
    secure = Mirror(tmp_path)
    secure.socket = context.wrap_socket(secure.socket, server_side=True)
    secure.start()
    try:
        env = {"LIMPET_MODELS_MIRROR": secure.address.replace("http", "https")}
        assert "certificate" in run_cli("models", "get", env=env, status=1).stderr
        assert secure.requests == []
    finally:
        secure.stop()


def test_a_store_that_cannot_be_written_is_refused_first(mirror, store):
    store.write_text("in the way")
    assert f"{store}/fear_xs: Not a directory" in run_cli("models", "get", status=1).stderr
    assert mirror.requests == []


def test_a_whole_store_is_only_read(mirror, store, models):
    shutil.copytree(models, store, copy_function=shutil.copyfile)
    before = {path: path.stat().st_ctime_ns for path in store.rglob("*")}
    run_cli("models", "get")
    assert mirror.requests == [] and before == {path: path.stat().st_ctime_ns for path in store.rglob("*")}


@pytest.mark.parametrize("variable", ["http_proxy", "ALL_PROXY"])
@pytest.mark.parametrize("direct", ["", "example.org, 127.0.0.1", "*"])
def test_the_proxy_is_used_except_where_it_is_ruled_out(mirror, variable, direct):
    """The server is its own proxy, and a proxy is asked for the whole address."""
    mirror.manner = "not_found"
    run_cli("models", "get", env={variable: mirror.address.removeprefix("http://"), "no_proxy": direct}, status=1)
    assert mirror.requests[0] == f"{'' if direct else mirror.address}/{FILES[0]}"


def test_https_goes_through_its_own_proxy(mirror):
    env = {"https_proxy": mirror.address, "LIMPET_MODELS_MIRROR": mirror.address.replace("http", "https")}
    assert "403 Forbidden" in run_cli("models", "get", env=env, status=1).stderr
    assert set(mirror.requests) == {f"CONNECT 127.0.0.1:{mirror.server_port}"}


@pytest.mark.parametrize("manner", ["never", "and_stall"])
@pytest.mark.parametrize("how, status", [(signal.SIGINT, 1), (signal.SIGKILL, -signal.SIGKILL)])
def test_a_download_that_is_ended_leaves_nothing(mirror, store, manner, how, status):
    mirror.manner = manner
    process = start_download(mirror)
    process.send_signal(how)
    message = process.communicate(timeout=PATIENCE)[1]
    assert process.returncode == status and ("cancelled" in message) == (how == signal.SIGINT)
    assert not store.exists()


def test_downloads_at_once_all_succeed(mirror, store, models):
    mirror.manner = "in_halves"
    processes = [start_download(mirror) for _ in range(3)]
    mirror.released.set()
    assert [(each.communicate(timeout=PATIENCE)[1], each.returncode) for each in processes] == [("", 0)] * 3
    assert_whole(store, models)


@pytest.mark.parametrize(
    "words, hint",
    [
        ("get fear_xs nonesuch", "choose from fear_xs"), ("remove ../store", "choose from fear_xs"),
        ("remove", "Name the models"), ("fetch", "get, remove"), ("get --timeout 0", "--timeout"),
        ("--timeout 5", "only for"),
    ],
)
def test_wrong_usage(mirror, words, hint):
    assert hint in run_cli("models", *words.split(), status=2).stderr
    assert mirror.requests == []


def test_tracking_downloads_nothing_and_says_that_it_has_no_network(mirror, store, tmp_path):
    picture = tmp_path / "picture.png"
    subprocess.run(["ffmpeg", "-f", "lavfi", "-i", "testsrc", "-frames:v", "1", picture], check=True)
    for source in [picture, "--box", "40,40,60,60"], ["--demo", "--to", 3]:
        assert "\nnetwork: not in use\n" in run_cli("track", *source, "--stats").stderr
    assert mirror.requests == [] and not store.exists()
