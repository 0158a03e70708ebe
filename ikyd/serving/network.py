"""Takes a port before anything slow starts, and finds the address to tell the class."""

import errno
import re
import socket

import psutil
from tornado.netutil import bind_sockets

from ikyd.common.errors import IkydError
from ikyd.common.translation import _

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
# The adapters of virtual machines, containers and VPNs.
_VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vmnet|vmware|vbox|virtualbox|u?tun|tap|wg|tailscale", re.IGNORECASE
)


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
    """This machine's addresses on its networks, with those that a class can rarely reach last."""
    are_up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (one.address.startswith("169.254."), bool(_VIRTUAL.match(name)), one.address)
        for name, addresses in psutil.net_if_addrs().items()
        for one in addresses
        if name in are_up and one.family == socket.AF_INET and not one.address.startswith("127.")
    ]
    return [address for *_doubts, address in sorted(found)] or [LOOPBACK]
