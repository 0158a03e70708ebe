"""This module takes a port before anything slow starts, and finds the address to tell the class."""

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
    """Returns sockets that listen on the port. Port 0 takes any that is free."""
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
    """Returns this machine's addresses on its networks, with those that a class can rarely reach last."""
    are_up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    ranked = []
    for adapter, entries in psutil.net_if_addrs().items():
        if adapter not in are_up:
            continue
        is_virtual = bool(_VIRTUAL.match(adapter))
        for entry in entries:
            if entry.family == socket.AF_INET and not entry.address.startswith("127."):
                is_self_assigned = entry.address.startswith("169.254.")
                ranked.append((is_self_assigned, is_virtual, entry.address))
    return [address for *_doubts, address in sorted(ranked)] or [LOOPBACK]
