"""Where the web server listens."""

from contextlib import closing
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from ipaddress import ip_address

import ifaddr

LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr")


@dataclass(frozen=True)
class Address:
    ip: str
    port: int

    @property
    def is_loopback(self) -> bool:
        return ip_address(self.ip).is_loopback

    @property
    def reachable_ip(self) -> str:
        return LOOPBACK_FOR.get(self.ip, self.ip)

    @property
    def host(self) -> str:
        return f"[{self.reachable_ip}]" if ":" in self.ip else self.reachable_ip

    @property
    def url(self) -> str:
        return f"http://{self.host}:{self.port}/"

    @property
    def network_ips(self) -> list[str]:
        """Where another device finds a server that listens on all of this machine's addresses."""
        if self.ip not in LOOPBACK_FOR:
            return []
        found = (
            ip_address(each.ip)
            for adapter in ifaddr.get_adapters()
            if not adapter.name.startswith(VIRTUAL_ADAPTERS)
            for each in adapter.ips
            if isinstance(each.ip, str)  # IPv6 addresses are tuples, and too long to type.
        )
        return [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]

    def answers(self) -> bool:
        try:
            with closing(HTTPConnection(self.reachable_ip, self.port, timeout=2)) as connection:
                connection.request("GET", "/healthz?alive", headers={"Host": "localhost"})
                return connection.getresponse().status == HTTPStatus.OK
        except (OSError, HTTPException):
            return False
