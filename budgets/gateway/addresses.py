"""What a server's address tells about it."""

import ipaddress
import re
from urllib.parse import urlsplit

_LOCAL_ENDINGS = (".internal", ".local", ".localhost")
_OPENAI = re.compile(r"\.openai\.|\.(?:cognitiveservices|services\.ai)\.azure\.")
_OLLAMA_PORT = re.compile(r":11434(?:/|$)")


def host_of(base_url: str) -> str:
    return urlsplit(base_url).hostname or ""


def is_local(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_private
    except ValueError:
        return "." not in host or host.endswith(_LOCAL_ENDINGS)


def is_openai(base_url: str) -> bool:
    """Whether it is OpenAI's own server, or Azure's."""
    return bool(_OPENAI.search(host_of(base_url)))


def has_ollama_port(base_url: str) -> bool:
    return bool(_OLLAMA_PORT.search(base_url))
