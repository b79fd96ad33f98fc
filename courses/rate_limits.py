"""How often someone may try to sign in, join or get a link.

These are atomic counters. allauth's own limits queue for a lock and refuse whoever has waited a
second, which turns away part of a class that signs in together.
"""

import ipaddress

from allauth.account.adapter import get_adapter
from django.http import HttpRequest

from common.rate_limit import HOUR, MINUTE, Limit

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
CERTIFICATE_FILES = [Limit("certificate-files", 30, MINUTE)]

# By person.
SEARCHES = Limit("searches", 60, MINUTE)
UPLOADS = Limit("uploads", 60, HOUR)


def allow_network(request: HttpRequest, limits: list[Limit]) -> bool:
    address = ipaddress.ip_address(get_adapter().get_client_ip(request))
    network = str(address)
    if isinstance(address, ipaddress.IPv6Address):
        # One subscriber has a whole /64.
        network = str(address.ipv4_mapped or int(address) >> 64)
    return all(limit.take(network) for limit in limits)
