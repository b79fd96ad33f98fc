import re


def split_questions(message: str) -> list[str]:
    parts = re.split(r"(?<=\?)\s+", message.strip())
    return parts if len(parts) == 2 and all(len(p.split()) > 2 for p in parts) else [message]
