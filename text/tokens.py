import math

# Providers' tokenisers give 3.5 to 4.5 characters a token on Indonesian and English prose.
CHARACTERS_PER_TOKEN = 3.5


def estimate_tokens(text: str) -> int:
    """A count on the safe side, needing no vocabulary. Other scripts count a token a character."""
    plain = len(text.encode("ascii", "ignore"))
    return math.ceil(plain / CHARACTERS_PER_TOKEN) + len(text) - plain
