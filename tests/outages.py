import socket
from contextlib import contextmanager
from uuid import uuid4


@contextmanager
def without_redis(settings):
    """Point the site at a port of our own on which nothing listens."""
    real = settings.REDIS_URL, settings.CACHES
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        settings.REDIS_URL = url = f"redis://127.0.0.1:{closed.getsockname()[1]}"
        cache = settings.CACHES["default"] | {"LOCATION": url, "KEY_PREFIX": uuid4().hex}
        settings.CACHES = {"default": cache}
        yield
    settings.REDIS_URL, settings.CACHES = real
