"""A webhook receiver and a mail server, both real and both on loopback."""

import asyncio
import json
import socket
import ssl
import threading
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from tests.support.server import until
from tests.web.operators.tools import passes, program


def trusted_tls(folder, monkeypatch, name):
    """A server's context, whose certificate for that name is the only one that is trusted."""
    pem = folder / "certificate.pem"
    request = f"req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName={name}"
    passes(program("openssl", "openssl"), *request.split(), "-keyout", pem, "-out", pem)
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    return context


class Posted(NamedTuple):
    path: str
    headers: dict
    body: bytes
    status: int

    @property
    def json(self):
        return json.loads(self.body)


class Receiver:
    """`answer` takes a request's body, and gives a status, or one with headers."""

    def __init__(self, host="127.0.0.1", tls=None):
        self.posts, self.answer, self.reached = [], lambda body: 200, 0
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"

            def do_POST(self):
                size = int(self.headers.get("content-length", 0))
                if len(body := self.rfile.read(size)) < size:
                    raise EOFError
                receiver.reached += 1
                answer = receiver.answer(body)
                status, more = answer if isinstance(answer, tuple) else (answer, {})
                headers = {name.lower(): value for name, value in self.headers.items()}
                receiver.posts.append(Posted(self.path, headers, body, status))
                self.send_response(status)
                for name, value in {"Content-Length": "0", **more}.items():
                    self.send_header(name, value)
                self.end_headers()

            do_GET = do_POST

            def log_message(self, *words):
                pass

        self._server = ThreadingHTTPServer((host, 0), Handler)
        self._server.handle_error = lambda *whose: None  # its client may have been killed
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.url = f"{'https' if tls else 'http'}://{host}:{self.port}/hook"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()

    @property
    def events(self):
        """Those that it took."""
        return [post.json for post in self.posts if post.status == 200]

    @property
    def texts(self):
        return [event["data"]["text"] for event in self.events if "text" in event["data"]]

    async def gets(self, text):
        await until(lambda: text in self.texts)


class Mailbox:
    """`refusal` is its answer to each recipient, if it has one. `tls` is for smtps."""

    def __init__(self, tls=None, **options):
        self.messages, self.refusal, self.refused = [], lambda address: None, 0
        self._tls, self._options = tls, options

    async def __aenter__(self):
        from aiosmtpd.smtp import SMTP

        listener = socket.create_server(("127.0.0.1", 0))
        self.port = listener.getsockname()[1]
        self._server = await asyncio.get_running_loop().create_server(
            lambda: SMTP(self, hostname="localhost", **self._options), sock=listener, ssl=self._tls
        )
        return self

    async def __aexit__(self, *error):
        self._server.close()

    async def handle_RCPT(self, server, session, envelope, address, options):
        if refusal := self.refusal(address):
            self.refused += 1
            return refusal
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        message = message_from_bytes(envelope.content, policy=policy.default)
        self.messages += [(address, message) for address in envelope.rcpt_tos]
        return "250 OK"

    def to(self, address):
        return [message for recipient, message in self.messages if recipient == address]

    def text(self, address):
        return "".join(message.get_content() for message in self.to(address))
