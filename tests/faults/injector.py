"""Gives a program the fault injector, whose variables injector.h explains, or one of the stand-ins."""
import os
from pathlib import Path

from support.programs import BUILD


def preload(library: str, **variables: object) -> dict[str, str]:
    return {
        "LD_PRELOAD": str(BUILD / f"tests/faults/lib{library}.so"),
        "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0",
        **{name: str(value) for name, value in variables.items()},
    }


def faulty(**variables: object) -> dict[str, str]:
    return preload("injector", **variables)


def stand_in_gpu(folder: Path, fault: str, **variables: object) -> dict[str, str]:
    """PoCL is the only driver, and keeps its usual cache. Limpet's own is in `folder`."""
    cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
    return preload(
        "stand-in-gpu", STAND_IN_FAULT=fault, STAND_IN_NAME="Stand-in", STAND_IN_LOG=folder / "builds",
        OCL_ICD_VENDORS="/etc/OpenCL/vendors/pocl.icd", POCL_DEVICES="pthread pthread", LIMPET_DEVICE="",
        POCL_CACHE_DIR=os.environ.get("POCL_CACHE_DIR", cache / "pocl/kcache"), XDG_CACHE_HOME=folder / "cache",
        **variables,
    )
