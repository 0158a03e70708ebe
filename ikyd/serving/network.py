"""Takes a port before anything slow starts, and finds the address to tell the class."""

import errno
import socket

from jupyter_client.localinterfaces import public_ips
from tornado.netutil import bind_sockets

from ikyd.logic.errors import IkydError
from ikyd.logic.translation import _

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"


def listening(address: str, port: int) -> list[socket.socket]:
    """Sockets that listen on the port. Port 0 takes any that is free."""
    try:
        return bind_sockets(port, address)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = _(
                "Port {port} is already in use, perhaps by another ikyd. Stop that, or add: --port {other}"
            )
        else:
            cause = _("Port {port} can't be used ({why}). Try another, by adding: --port {other}")
        other = port + 1 if 1024 <= port < 65535 else 8866
        raise IkydError(cause.format(port=port, other=other, why=error.strerror)) from None


def own_addresses() -> list[str]:
    """This machine's addresses on its networks. A self-assigned one rarely works, so it comes last."""
    return sorted(public_ips(), key=lambda address: address.startswith("169.254.")) or [LOOPBACK]
