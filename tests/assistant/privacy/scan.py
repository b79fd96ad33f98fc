"""Look for words in all that the site stores, knowing nothing of its models."""

from django.contrib.sessions.models import Session

from common.connections import redis_client
from tests.pandu.backups.comparison import rows

_READ = {
    b"string": lambda key: redis_client().get(key),
    b"hash": lambda key: redis_client().hgetall(key),
    b"list": lambda key: redis_client().lrange(key, 0, -1),
    b"set": lambda key: redis_client().smembers(key),
    b"zset": lambda key: redis_client().zrange(key, 0, -1),
    b"none": lambda key: "",
}


def places_with(*words):
    """The tables, and the kinds of Redis key, that hold any of them."""
    stored = {table: str(found) for table, found in rows()[0].items()}
    stored["django_session"] += str([each.get_decoded() for each in Session.objects.all()])
    for key in redis_client().scan_iter():
        name = next((each for each in ("working", "replay") if each in key.decode()), key.decode())
        stored[name] = stored.get(name, "") + str((key, _READ[redis_client().type(key)](key)))
    return {
        place
        for place, text in stored.items()
        if any(word.lower() in text.lower() for word in words)
    }
