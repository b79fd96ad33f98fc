"""How often someone may try to sign in, join or get a link.

These are atomic counters. allauth's own limits queue for a lock and refuse whoever has waited a
second, which turns away part of a class that signs in together.
"""

import hashlib
import ipaddress
import time
from contextlib import suppress
from dataclasses import dataclass

from allauth.account.adapter import get_adapter
from django.core.cache import cache
from django.http import HttpRequest

from courses.connections import forget_keys

MINUTE, HOUR = 60, 3600


@dataclass(frozen=True)
class Limit:
    """At most so many in a window that opens with the first of them."""

    name: str
    most: int
    seconds: int

    def take(self, who: str) -> bool:
        counter = self._counter(who)
        cache.add(counter, 0, self.seconds * 2)
        try:
            return cache.incr(counter) <= self.most
        except ValueError:  # Redis was emptied, or went down, between the two calls
            return True

    def give_back(self, who: str) -> None:
        with suppress(ValueError):
            cache.incr(self._counter(who), -1)

    def _counter(self, who: str) -> str:
        key, now = f"limit:{self.name}:{_digest(who)}", time.time()
        cache.add(key, now, self.seconds)
        opened = cache.get(key, now)
        return f"{key}:{opened}:{int(max(now - opened, 0) // self.seconds)}"


# By e-mail address.
WRONG_PASSWORDS = Limit("wrong-passwords", 5, 5 * MINUTE)
RESET_MAILS = Limit("reset-mails", 5, HOUR)
STAFF_MAILS = Limit("staff-mails", 5, HOUR)
DOWNLOADS = Limit("downloads", 10, HOUR)

# By network, with room for a class that shares one.
SIGN_INS = [Limit("sign-ins", 120, MINUTE), Limit("sign-ins-hourly", 1200, HOUR)]
JOINS = [Limit("joins", 60, MINUTE), Limit("joins-hourly", 600, HOUR)]
RESETS = [Limit("resets", 20, MINUTE)]
NEW_PASSWORDS = [Limit("new-passwords", 60, MINUTE)]
OPEN_API = [Limit("open-api", 30, MINUTE)]

# By person.
SEARCHES = Limit("searches", 60, MINUTE)


def network_may(request: HttpRequest, limits: list[Limit]) -> bool:
    address = ipaddress.ip_address(get_adapter().get_client_ip(request))
    network = str(address)
    if isinstance(address, ipaddress.IPv6Address):
        # One subscriber has a whole /64.
        network = str(address.ipv4_mapped or int(address) >> 64)
    return all(limit.take(network) for limit in limits)


def forget_counts(email: str) -> None:
    digest = _digest(email)
    forget_keys(lambda parts: digest in parts)


def _digest(who: str) -> str:
    return hashlib.sha256(who.encode()).hexdigest()
