"""A webhook's receiver on loopback, which lasts as long as the program."""

import queue
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

deliveries = queue.SimpleQueue()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        deliveries.put((self.rfile.read(int(self.headers["Content-Length"])), dict(self.headers)))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
threading.Thread(target=server.serve_forever, daemon=True).start()
url = f"http://127.0.0.1:{server.server_port}/"
