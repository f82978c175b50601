"""gunicorn's threaded worker, with an event loop that answers word lookups itself."""

import socket
from concurrent.futures import Future
from contextlib import suppress
from http import HTTPStatus

from gunicorn.http.errors import LimitRequestHeaders, LimitRequestLine, ParseException
from gunicorn.workers.gthread import TConn, ThreadWorker

from wsd_service.api import monitoring, problems
from wsd_service.api.shortcut import Shortcut


class Worker(ThreadWorker):
    def run(self) -> None:
        self._shortcut = Shortcut(self.wsgi)
        super().run()

    def on_client_socket_readable(self, conn: TConn, client: socket.socket) -> None:
        """A kept-alive connection, which does not block, has its next request."""
        response, sent = None, 0
        with suppress(OSError):  # A thread then meets the same error, and closes the connection.
            request = client.recv(4096, socket.MSG_PEEK)
            # A worker that is stopping must say "Connection: close", which the ordinary way does.
            if self.alive and (response := self._shortcut.answer(request)):
                client.recv(len(request))
                sent = client.send(response)
        if not response:
            super().on_client_socket_readable(conn, client)
            return
        self.keepalived_conns.remove(conn)
        if sent == len(response):
            conn.set_timeout()
            self.keepalived_conns.append(conn)
        else:
            self.poller.unregister(client)
            rest = self.tpool.submit(_send_rest, client, response[sent:])
            rest.add_done_callback(lambda done: self.method_queue.defer(self.finish_request, conn, done))

    def finish_request(self, conn: TConn, fs: Future[object]) -> None:
        """Close in a thread: gunicorn would hold up the event loop until the client closes its end."""
        if fs.cancelled() or fs.exception() or fs.result():
            super().finish_request(conn, fs)
        else:
            self.nr_conns -= 1
            self.tpool.submit(conn.close, graceful=True)

    def handle_error(self, req: object, client: socket.socket, addr: object, exc: BaseException) -> None:
        """Answer what never reached the application. gunicorn's own answer is HTML, and it logs the URL."""
        if isinstance(exc, LimitRequestLine):
            status, code, detail = (
                400,
                "url_too_long",
                f"the URL is over {self.cfg.limit_request_line:,} bytes",
            )
        elif isinstance(exc, LimitRequestHeaders):
            status, code, detail = 431, "too_large", "the headers are too many or too long"
        elif isinstance(exc, ParseException):
            status, code, detail = 400, "bad_request", f"not valid HTTP: {exc}"
        else:
            monitoring.log_failure(exc)
            status, code, detail = 500, "internal_error", "the server failed; its log has the cause"
        body = problems.encode_problem(status, code, detail)
        head = (
            f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\nConnection: close\r\n"
            f"Content-Type: {problems.CONTENT_TYPE}\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        with suppress(OSError):
            client.sendall(head.encode() + body)


def _send_rest(client: socket.socket, rest: bytes) -> bool:
    """Wait for a client that reads slowly. True tells gunicorn to keep the connection."""
    client.setblocking(True)
    client.sendall(rest)
    return True
