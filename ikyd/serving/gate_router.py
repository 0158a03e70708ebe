"""Every request comes through here, so that no route of Voila's can be reached past the gate."""

import re
from collections.abc import Collection
from typing import Any
from urllib.parse import unquote

from tornado import web
from tornado.httputil import HTTPMessageDelegate, HTTPServerRequest
from tornado.routing import Router

from ikyd.classroom.store.database import StoreError
from ikyd.serving.gates import Gate
from ikyd.serving.seats import Seats

_OF_A_KERNEL = re.compile(r"/(api/kernels|voila/api/shutdown)/([^/]*)")


class _Reply(web.RequestHandler):
    """This handler answers any request with a status and nothing else."""

    def initialize(self, status: int) -> None:
        self._status = status

    def prepare(self) -> None:
        self.set_status(self._status)
        self.finish()


class GateRouter(Router):
    """The router passes on to the app only the requests that the gate admits.

    The handlers of the `pages` ask the gate themselves, as they are where a browser first comes in.
    """

    def __init__(self, app: web.Application, gate: Gate, seats: Seats, pages: Collection[str]) -> None:
        self._app, self._gate, self._seats, self._pages = app, gate, seats, pages

    def find_handler(self, request: HTTPServerRequest, **options: Any) -> HTTPMessageDelegate | None:
        try:
            status = self._own_reply(request)
        except StoreError:
            status = 503
        if status is None:
            return self._app.find_handler(request, **options)
        return self._app.get_handler_delegate(request, _Reply, {"status": status})

    def _own_reply(self, request: HTTPServerRequest) -> int | None:
        """Returns the status with which we answer a request ourselves, or None to pass it on to the app."""
        if re.search(r"(^|[/\\])\.\.([/\\]|$)", unquote(request.path)):
            return 404  # No browser sends "..", and Voila's own handlers take it for part of a file's path.
        if kernel_match := _OF_A_KERNEL.match(request.path):
            route, kernel_id = kernel_match.groups()
            return self._reply_about_a_kernel(request, kernel_id, is_goodbye="shutdown" in route)
        if request.path in self._pages or self._gate.admits(request):
            return None
        return 403

    def _reply_about_a_kernel(
        self, request: HTTPServerRequest, kernel_id: str, *, is_goodbye: bool
    ) -> int | None:
        gate, seats = self._gate, self._seats
        seat = seats.find(kernel_id)
        students_seats = seats.of(gate.student(request))
        if seat is None:
            is_allowed = False
        elif gate.is_strict:
            is_allowed = seat in students_seats
        else:
            is_allowed = gate.admits(request)
        if is_goodbye:
            # Voila's own handler refuses a closing tab's goodbye, for want of a cookie that it never sets.
            if seat and is_allowed and request.method == "POST":
                seats.end(seat, gently=True)
            return 204
        if is_allowed:
            return None
        if gate.is_strict and students_seats:
            # This tells a page that its student has opened another, so that it doesn't reload and take the
            # seat back.
            return 409
        return 404 if gate.admits(request) else 403
