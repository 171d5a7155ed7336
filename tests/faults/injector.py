"""Gives a program the fault injector, whose variables injector.h explains."""
import os

from support.programs import BUILD


def faulty(**variables: object) -> dict[str, str]:
    return {
        "LD_PRELOAD": str(BUILD / "tests/faults/libinjector.so"),
        "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0",
        **{name: str(value) for name, value in variables.items()},
    }
