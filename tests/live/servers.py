"""Network cameras on loopback. Each shows one picture, wants a password, and can be started again."""
import base64
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PASSWORD = "s3s@me/#ope n"
FRAME_SECONDS = 1 / 30


class RtspCamera:
    scheme = "rtsp"
    port = 0

    def start(self, picture: Path) -> None:
        script = Path(__file__).with_name("rtsp_server.py")
        self.process = subprocess.Popen(
            [sys.executable, str(script), str(picture), str(self.port), PASSWORD], stdout=subprocess.PIPE
        )
        assert self.process.stdout
        with self.process.stdout as output:
            self.port = int(output.readline())

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()


class MjpegCamera:
    scheme = "http"
    port = 0

    def start(self, picture: Path) -> None:
        jpeg = picture.read_bytes()
        part = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(jpeg), jpeg)
        login = "Basic " + base64.b64encode(f"ann:{PASSWORD}".encode()).decode()
        stopped = self.stopped = threading.Event()

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                welcome = self.headers["Authorization"] == login
                self.send_response(200 if welcome else 401)
                self.send_header("WWW-Authenticate", 'Basic realm="camera"')
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                try:
                    while welcome and not stopped.wait(FRAME_SECONDS):
                        self.wfile.write(part)
                except ConnectionError:
                    pass

            def log_message(self, format: str, *args: object) -> None:
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        self.port = self.server.server_port
        threading.Thread(target=self.server.serve_forever, args=(FRAME_SECONDS,)).start()

    def stop(self) -> None:
        self.stopped.set()
        self.server.shutdown()
        self.server.server_close()
