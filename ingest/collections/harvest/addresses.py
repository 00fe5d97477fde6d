"""Keep a provider's links and redirects from reaching into the operator's own network."""

import ipaddress
import socket
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from requests.adapters import HTTPAdapter
from requests.utils import select_proxy
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.connectionpool import HTTPConnectionPool, HTTPSConnectionPool
from urllib3.util import parse_url
from urllib3.util.connection import create_connection

from ingest.errors import IngestError


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    return (getattr(ip, "ipv4_mapped", None) or ip).is_global and not ip.is_multicast


def public_addresses(host: str) -> list[str]:
    addresses = [
        str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    ]
    if not all(map(is_public, addresses)):
        raise IngestError(f"{host} is a private address that the catalog does not name")
    return addresses


class GuardedAdapter(HTTPAdapter):
    """Connects to the very address that it checked, so that a name cannot change in between."""

    def __init__(self, named_hosts: Collection[str], connections: int) -> None:
        super().__init__(pool_maxsize=connections)
        self.named_hosts = named_hosts

        def guarded(pool: Any, connection: Any) -> type:
            def new_socket(self: Any) -> socket.socket:
                *others, last = (
                    [self.host] if self.host in named_hosts else public_addresses(self.host)
                )
                for address in others:
                    try:
                        return create_connection(
                            (address, self.port), self.timeout, None, self.socket_options
                        )
                    except OSError:
                        continue
                return create_connection((last, self.port), self.timeout, None, self.socket_options)

            checked = type(connection.__name__, (connection,), {"_new_conn": new_socket})
            return type(pool.__name__, (pool,), {"ConnectionCls": checked})

        self.poolmanager.pool_classes_by_scheme = {
            "http": guarded(HTTPConnectionPool, HTTPConnection),
            "https": guarded(HTTPSConnectionPool, HTTPSConnection),
        }

    def request_url(self, request: Any, proxies: Any) -> str:
        """A proxy does the connecting, so there the name can only be checked beforehand."""
        if select_proxy(request.url, proxies):
            host = parse_url(request.url).host or ""
            if host.strip("[]") not in self.named_hosts:
                with suppress(socket.gaierror):  # Perhaps only the proxy can resolve it.
                    public_addresses(host.strip("[]"))
        return super().request_url(request, proxies)
