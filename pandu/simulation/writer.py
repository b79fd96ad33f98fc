"""A scripted model that answers with the evidence that it was sent."""

import json
import re
from itertools import cycle
from random import Random

from pandu.simulation.server import Json, count_tokens, text_in

REPLY_TOKENS = (280, 420)

_PIECE = re.compile(r'^\[(\d+)\] (".*")$', re.MULTILINE)


def write_answer(body: Json, random: Random) -> str:
    """Cite the best sentence, then the others in some order, to the length of a real reply."""
    prompt = "\n".join(map(text_in, body["messages"]))
    cited = [f"{json.loads(text).rstrip('.:')} [{n}]." for n, text in _PIECE.findall(prompt)]
    if not cited:
        return "NOT_COVERED"
    length, text = random.randint(*REPLY_TOKENS), ""
    sentences = cycle([cited[0], *random.sample(cited[1:], len(cited) - 1)])
    while count_tokens(text) < length:
        text += f"{next(sentences)} "
    return text.strip()
