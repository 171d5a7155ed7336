"""limpet-cli cascade info and convert."""
import json

import pytest

from detect.oracle import OLD_STOCK, STOCK
from support.programs import run_cli


def info(cascade):
    return json.loads(run_cli("cascade", "info", cascade).stdout)


def test_info():
    described = info("frontalface_default")
    assert described.pop("trees_per_stage")[:3] == [9, 16, 27]
    assert described == {
        "format": "xml", "features": "haar", "width": 24, "height": 24, "stages": 25, "trees": 2913,
        "nodes": 2913, "stumps_only": True, "tilted": False,
    }
    assert info(STOCK[OLD_STOCK])["format"] == "old-xml"
    assert info("lbp_silverware")["features"] == "lbp"


def test_through_nvbin_and_back(tmp_path, locales):
    binary = tmp_path / "eye é.NVBIN"
    run_cli("cascade", "convert", "lefteye_2splits", binary)
    assert info(binary) == {**info("lefteye_2splits"), "format": "nvbin"}
    again = run_cli("cascade", "convert", binary, "-", env=locales("de")).stdout
    assert again == run_cli("cascade", "convert", "lefteye_2splits", "/dev/stdout").stdout


def test_a_failure_keeps_the_earlier_file(tmp_path):
    (tmp_path / "face.nvbin").write_text("earlier")
    failed = run_cli("cascade", "convert", "lbp_frontalface", tmp_path / "face.nvbin", status=1)
    assert "only Haar" in failed.stderr
    assert (tmp_path / "face.nvbin").read_text() == "earlier"


def test_an_unknown_extension_needs_the_format(tmp_path):
    assert "--format" in run_cli("cascade", "convert", "smile", tmp_path / "a.bin", status=2).stderr
    run_cli("cascade", "convert", "smile", tmp_path / "a.bin", "--format", "nvbin")
    assert info(tmp_path / "a.bin")["format"] == "nvbin"


def test_a_refusal_names_the_file_the_place_and_the_cause(tmp_path):
    text = STOCK["smile"].read_text()[:50000]
    (tmp_path / "cut.xml").write_text(text)
    line = text.count("\n") + 1
    failed = run_cli("cascade", "info", tmp_path / "cut.xml", status=1)
    assert failed.stderr == f"limpet-cli: {tmp_path}/cut.xml: line {line}: the file is cut short\n"
    assert "Is a directory" in run_cli("cascade", "info", tmp_path, status=1).stderr
    assert "32 MiB" in run_cli("cascade", "info", "/dev/zero", status=1).stderr


@pytest.mark.parametrize("args", [[], ["describe"], ["info"], ["convert", "smile"]])
def test_wrong_usage(args):
    assert "--help" in run_cli("cascade", *args, status=2).stderr
