"""Cameras on loopback: an MJPEG server, and an RTSP one that sends JPEG over RTP."""

import base64
import socket
import struct
import time
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Event, Thread

import cv2
import numpy as np

MULTIPART = "multipart/x-mixed-replace; boundary=frame"
SDP = "v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=Table\r\nt=0 0\r\nm=video 0 RTP/AVP 26\r\na=control:video\r\n"
PACKET_BYTES = 1400


def jpeg(picture):
    """In colour with chroma halved, which is what RTP can carry."""
    return cv2.imencode(".jpg", cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR))[1].tobytes()


def plain(level, size=(64, 48)):
    return jpeg(np.full(size[::-1], level, np.uint8))


def closed_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Phone(ThreadingTCPServer):
    """Sends each viewer `pictures`, which is a list or a function that gives an iterator.

    Then it hangs up, unless it `stalls`. With no `fps` it sends them as fast as they are taken.
    """

    allow_reuse_address = True
    daemon_threads = True

    def __init__(self, pictures, scheme="http", fps=None, login="", stalls=False, port=0):
        super().__init__(("127.0.0.1", port), Mjpeg if scheme == "http" else Rtsp)
        self.pictures = pictures if callable(pictures) else lambda: pictures
        self.fps = fps
        self.authorization = login and f"Basic {base64.b64encode(login.encode()).decode()}"
        self.stalls = stalls
        self.stopped = Event()
        self.port = self.server_address[1]
        self.place = f"127.0.0.1:{self.port}"
        self.url = f"{scheme}://{self.place}/video"
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def server_close(self):
        self.stopped.set()
        self.shutdown()
        super().server_close()


class Viewer(StreamRequestHandler):
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            while (request := self.rfile.readline().decode().split()) and self.answer(*request[:2]):
                pass

    def read_headers(self):
        lines = iter(lambda: self.rfile.readline().decode().strip(), "")
        return {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}

    def reply(self, status, headers, body=""):
        lines = [f"{self.protocol} {status} Status", *(f"{name}: {value}" for name, value in headers.items())]
        self.wfile.write("\r\n".join([*lines, "", body]).encode())

    def admits(self, headers):
        return self.server.authorization in ("", headers.get("authorization"))

    def play(self):
        phone, started_s = self.server, time.monotonic()
        for number, picture in enumerate(phone.pictures()):
            self.send(number, picture)
            if phone.stopped.wait(
                started_s + (number + 1) / phone.fps - time.monotonic() if phone.fps else 0
            ):
                return
        if phone.stalls:
            phone.stopped.wait(60)


class Mjpeg(Viewer):
    protocol = "HTTP/1.0"

    def answer(self, method, path):
        if not self.admits(self.read_headers()):
            self.reply(401, {"WWW-Authenticate": 'Basic realm="Camera"'})
        elif path == "/":
            self.reply(200, {"Content-Type": "text/html; charset=utf-8"}, "<html>Camera</html>")
        elif path == "/shot.jpg":
            self.reply(200, {"Content-Type": "image/jpeg", "Content-Length": len(plain(9))})
            self.wfile.write(plain(9))
        elif path.partition("?")[0] == "/video":
            self.reply(200, {"Content-Type": MULTIPART})
            self.play()
        else:
            self.reply(503 if path == "/busy" else 404, {})
        return False

    def send(self, number, picture):
        self.wfile.write(b"--frame\r\nContent-Type: image/jpeg\r\n\r\n" + picture + b"\r\n")


class Rtsp(Viewer):
    protocol = "RTSP/1.0"

    def answer(self, method, url):
        asked = self.read_headers()
        headers = {"CSeq": asked.get("cseq", 0), "Session": 1}
        if not self.admits(asked):
            self.reply(401, headers | {"WWW-Authenticate": 'Basic realm="Camera"'})
        elif "/video" not in url:
            self.reply(404, headers)
        elif method == "DESCRIBE":
            self.reply(200, headers | {"Content-Type": "application/sdp", "Content-Length": len(SDP)}, SDP)
        elif method == "SETUP" and "TCP" not in asked["transport"]:
            self.reply(461, headers)
        else:
            self.reply(200, headers | {"Transport": "RTP/AVP/TCP;unicast;interleaved=0-1"})
        if method == "PLAY":
            self.play()
        return method != "PLAY"

    sequence = 0

    def send(self, number, picture):
        """As RFC 2435 lays it out: the scan in pieces, with the tables before the first."""
        size_at = picture.index(b"\xff\xc0") + 5
        height, width = struct.unpack_from(">HH", picture, size_at)
        tables = b"".join(table[3:67] for table in picture[:size_at].split(b"\xff\xdb")[1:])
        scan = picture[picture.index(b"\xff\xda") + 14 : -2]
        for offset in range(0, len(scan), PACKET_BYTES):
            last = offset + PACKET_BYTES >= len(scan)
            self.sequence = (self.sequence + 1) % 65536
            packet = struct.pack(">BBHII", 0x80, 26 | last << 7, self.sequence, number * 6000, 1)
            packet += struct.pack(">IBBBB", offset, 1, 255, width // 8, height // 8)
            packet += b"" if offset else struct.pack(">HH", 0, len(tables)) + tables
            packet += scan[offset : offset + PACKET_BYTES]
            self.wfile.write(struct.pack(">cBH", b"$", 0, len(packet)) + packet)
