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
    def initialize(self, status: int) -> None:
        self._status = status

    def prepare(self) -> None:
        self.set_status(self._status)
        self.finish()


class GateRouter(Router):
    """The handlers of the `pages` ask the gate themselves, as they are where a browser first comes in."""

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
        gate, seats = self._gate, self._seats
        if re.search(r"(^|[/\\])\.\.([/\\]|$)", unquote(request.path)):
            return 404  # No browser sends this, and Voila's own handlers take it for a file's path.
        if not (named := _OF_A_KERNEL.match(request.path)):
            return None if request.path in self._pages or gate.admits(request) else 403
        seat, own = seats.find(named[2]), seats.of(gate.student(request))
        is_allowed = seat is not None and (seat in own if gate.is_strict else gate.admits(request))
        if "shutdown" in named[1]:
            # A closing tab's goodbye. Voila's own handler refuses it, for want of a cookie that it never
            # sets.
            if seat and is_allowed and request.method == "POST":
                seats.end(seat, gently=True)
            return 204
        if is_allowed:
            return None
        # 409 tells a page that its student has opened another, so that it doesn't reload and take the seat
        # back.
        return 409 if gate.is_strict and own else 404 if gate.admits(request) else 403
