"""A container's health check: `python -m rollbook_server.health` exits 0 if this machine's server is well."""

import os
import ssl
import sys
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection

_TIMEOUT_S = 4


def _status() -> int:
    port = int(os.environ.get("ROLLBOOK_PORT") or 8765)
    connection = HTTPConnection("127.0.0.1", port, _TIMEOUT_S)
    if os.environ.get("ROLLBOOK_TLS_CERT"):
        unverified = ssl.create_default_context()  # the certificate is for its public name, not for loopback
        unverified.check_hostname, unverified.verify_mode = False, ssl.CERT_NONE
        connection = HTTPSConnection("127.0.0.1", port, timeout=_TIMEOUT_S, context=unverified)
    connection.request("GET", "/healthz")
    return connection.getresponse().status


if __name__ == "__main__":
    try:
        sys.exit(0 if _status() == HTTPStatus.OK else "The store is not answering")
    except (OSError, HTTPException) as fault:
        sys.exit(f"The server is not answering: {fault}")
