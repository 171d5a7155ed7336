"""A web server on loopback that mirrors a folder of models, or misbehaves as it is told to."""
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

POLL_SECONDS = 0.02
PIECE = bytes(1 << 16)


class Handler(BaseHTTPRequestHandler):
    """It also answers as a proxy would, from the same folder, and never connects anywhere."""

    server: "Mirror"

    def do_GET(self) -> None:
        self.server.requests.append(self.path)
        try:
            getattr(self, f"answer_{self.server.manner}")()
        except ConnectionError:
            pass

    def do_CONNECT(self) -> None:
        self.server.requests.append(f"CONNECT {self.path}")
        self.send_error(403)

    def log_message(self, format: str, *args: object) -> None:
        pass

    def read(self) -> bytes:
        return (self.server.folder / urlsplit(self.path).path.lstrip("/")).read_bytes()

    def begin(self, length: int | None = None) -> None:
        self.send_response(200)
        if length is not None:
            self.send_header("Content-Length", str(length))
        self.end_headers()

    def answer_well(self) -> None:
        contents = self.read()
        self.begin(len(contents))
        self.wfile.write(contents)

    def answer_in_halves(self) -> None:
        contents = self.read()
        self.begin(len(contents))
        self.wfile.write(contents[:len(contents) // 2])
        self.server.hold()
        self.wfile.write(contents[len(contents) // 2:])

    def answer_never(self) -> None:
        self.server.hold()

    def answer_and_stall(self) -> None:
        self.begin(2 * len(PIECE))
        self.wfile.write(PIECE)
        self.server.hold()

    def answer_and_hang_up(self) -> None:
        self.begin(2 * len(PIECE))
        self.wfile.write(PIECE)

    def answer_endlessly(self) -> None:
        self.begin()
        while True:
            self.wfile.write(PIECE)

    def answer_with_a_page(self) -> None:
        self.begin()
        self.wfile.write(b"<html>Please log in to this hotel's wireless network</html>")

    def answer_not_found(self) -> None:
        self.send_error(404)

    def answer_in_a_circle(self) -> None:
        self.send_response(302)
        self.send_header("Location", self.path)
        self.end_headers()


class Mirror(ThreadingHTTPServer):
    """`manner` names the handler's method. An answer that holds goes on once `released` is set."""

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder = folder
        self.manner = "well"
        self.requests: list[str] = []
        self.holding = threading.Semaphore(0)
        self.released = threading.Event()
        self.address = f"http://127.0.0.1:{self.server_port}"

    def start(self) -> None:
        threading.Thread(target=self.serve_forever, args=(POLL_SECONDS,)).start()

    def hold(self) -> None:
        self.holding.release()
        self.released.wait()

    def stop(self) -> None:
        self.released.set()
        self.shutdown()
        self.server_close()
