"""This computer's addresses on the local network, read from its interfaces."""

from ipaddress import IPv4Address
from socket import AF_INET

import psutil

from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import listed

OWN = "127.0.0.1"
_NOT_WIFI = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "bridge")


def local_addresses() -> list[str]:
    """The likeliest first: a home's Wi-Fi comes before a VPN or a virtual machine."""
    stats = psutil.net_if_stats()
    found = [
        (name.lower().startswith(_NOT_WIFI), not each.address.startswith("192.168."), each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == AF_INET and name in stats and stats[name].isup
        if _is_local(IPv4Address(each.address))
    ]
    return [address for *_rank, address in sorted(found)]


def _is_local(address: IPv4Address) -> bool:
    return not (address.is_global or address.is_loopback or address.is_link_local)


def chosen_address(network: object) -> str:
    """`network` is True for the likeliest, or one of them."""
    if not (found := local_addresses()):
        raise TablebookError(_("This computer is on no local network. Join the Wi-Fi first."))
    if network is not True and network not in found:
        text = _("{address!r:.60} is not this computer's address on a local network: try {found}.")
        raise TablebookError(text.format(address=network, found=listed(found)))
    return found[0] if network is True else str(network)
