"""A service that checks signatures and takes a moment over each webhook. Run as a script."""

import hmac
import json
import os
import sys
import threading
from http.server import BaseHTTPRequestHandler
from socketserver import TCPServer

SECRET = os.environ["DRAFTHAND_WEBHOOK_SECRET"].encode()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"jobs": threading.active_count() - 1}).encode())

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        signature = "sha256=" + hmac.new(SECRET, body, "sha256").hexdigest()
        threading.Timer(0.05, print, ["finished", self.headers["X-GitHub-Delivery"]]).start()
        self.send_response(202 if signature == self.headers["X-Hub-Signature-256"] else 401)
        self.end_headers()


TCPServer.allow_reuse_address = True
TCPServer(("127.0.0.1", int(sys.argv[-1])), Handler).serve_forever()
