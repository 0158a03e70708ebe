"""A scripted student: it does what a browser does to load a widget and press it, without drawing anything."""

import asyncio
import json
import re
from uuid import uuid4

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

PATIENCE = 180


class Client:
    def __init__(self, url):
        self.url, self.state, self._widget, self._socket = url, {}, None, None

    async def _fetch(self, url, **options):
        client = AsyncHTTPClient(force_instance=True)
        try:
            return await client.fetch(url, request_timeout=PATIENCE, **options)
        finally:
            client.close()

    async def join(self):
        """Returns once the widget's state has come, which is when a browser could draw it."""
        page = (await self._fetch(self.url)).body.decode()
        self.kernel_id = re.search(r'"kernelId": "([^"]+)"', page)[1]
        address = (
            f"{self.url.replace('http', 'ws', 1)}api/kernels/{self.kernel_id}/channels?session_id={uuid4()}"
        )
        self._socket = await websocket_connect(HTTPRequest(address, request_timeout=PATIENCE))
        control = uuid4().hex
        opening = {"comm_id": control, "target_name": "jupyter.widget.control", "data": {}}
        await self.send("comm_open", opening, metadata={"version": "1.0.0"})
        await self.send("comm_msg", {"comm_id": control, "data": {"method": "request_states"}})
        states = (await self._data("update_states"))["states"]
        self._widget = next(key for key, one in states.items() if "_esm" in one["state"])
        self.state = states[self._widget]["state"]
        return self

    async def send(self, kind, content, metadata=None):
        header = {
            "msg_id": uuid4().hex,
            "msg_type": kind,
            "session": "client",
            "username": "",
            "version": "5.3",
        }
        message = {"header": header, "parent_header": {}, "metadata": metadata or {}, "content": content}
        await self._socket.write_message(json.dumps(message | {"channel": "shell"}))

    async def receive(self):
        """The next message, or None once the connection is closed."""
        text = await asyncio.wait_for(self._socket.read_message(), PATIENCE)
        return text and json.loads(text)

    async def _data(self, method):
        while (message := await self.receive()) is not None:
            if message["content"].get("data", {}).get("method") == method:
                return message["content"]["data"]
        raise ConnectionError("The server closed the connection.")

    async def request(self, do, value=""):
        content = {"do": do, "value": value, "turn": self.state["frame"]["turn"]}
        await self.send(
            "comm_msg", {"comm_id": self._widget, "data": {"method": "custom", "content": content}}
        )

    async def reply(self):
        self.state |= (await self._data("update"))["state"]
        return self.state["frame"]

    async def press(self, do, value=""):
        await self.request(do, value)
        return await self.reply()

    def vanish(self):
        self._socket.close()

    async def leave(self):
        """As a closing tab does."""
        self.vanish()
        headers = {"Cookie": "_xsrf=00", "X-XSRFToken": "00"}
        await self._fetch(
            f"{self.url}voila/api/shutdown/{self.kernel_id}", method="POST", body="", headers=headers
        )
