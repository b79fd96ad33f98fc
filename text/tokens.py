import math

# Providers' tokenisers give 3.5 to 4.5 characters a token on Indonesian and English prose.
CHARACTERS_PER_TOKEN = 3.5


def estimate_tokens(text: str) -> int:
    """Estimate tokens on the safe side, with no vocabulary. Each non-ASCII character is one."""
    plain = len(text.encode("ascii", "ignore"))
    return math.ceil(plain / CHARACTERS_PER_TOKEN) + len(text) - plain
