"""Opening a URL."""

import ssl
import urllib.request
from http.client import HTTPResponse
from typing import cast

import certifi


def open_url(url: str, body: bytes | None, timeout: float) -> HTTPResponse:
    """Trust the system's certificates and certifi's: python.org's macOS build finds none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return cast(HTTPResponse, urllib.request.urlopen(url, body, timeout, context=context))
