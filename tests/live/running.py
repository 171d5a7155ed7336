"""A limpet-cli that runs on while a test reads its rows."""
import csv
import os
import signal
import subprocess
import threading
from collections.abc import Callable

from support.programs import CLI

PATIENCE = 300  # seconds
Row = dict[str, str]


class Running:
    def __init__(self, *args: object, env: dict[str, str]) -> None:
        self.process = subprocess.Popen(
            [CLI, *map(str, args)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env={**os.environ, **env},
        )
        assert self.process.stdout and self.process.stderr
        self.stdout, self.stderr = self.process.stdout, self.process.stderr
        self.reader = csv.DictReader(self.stdout)
        self.rows: list[Row] = []
        self.watchdog = threading.Timer(PATIENCE, self.process.kill)
        self.watchdog.start()

    def __enter__(self) -> "Running":
        return self

    def __exit__(self, *exception: object) -> None:
        self.watchdog.cancel()
        self.process.kill()
        self.process.wait()
        self.stdout.close()
        self.stderr.close()

    def read_until(self, condition: Callable[[Row], bool]) -> Row:
        for row in self.reader:
            self.rows.append(row)
            if condition(row):
                return row
        raise AssertionError(f"the rows ended: {self.stderr.read()}")

    def wait(self, status: int = 0) -> str:
        """Wait for the end, and give what is left on standard error."""
        if not self.stdout.closed:
            self.rows += self.reader
        errors: str = self.stderr.read()
        assert self.process.wait() == status, errors
        return errors

    def interrupt(self) -> str:
        self.process.send_signal(signal.SIGINT)
        return self.wait()
