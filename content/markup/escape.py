"""Write text so that Markdown shows it as it is."""

import re

# What would be read as Markdown. Other punctuation is left alone, so the text stays readable.
# A mark at either end is escaped too, because what will stand beside it isn't known.
_MEANINGFUL = re.compile(
    r"[\\*`\[\]]|(?<![^\W_])_|_(?![^\W_])|<(?![\s=])|<(?==\S*@)|&(?=#?\w+;)|~(?=~)|^~|~\Z"
    r"|(?<! )\$|\$(?![\d\s])"
)
_LINE_START = re.compile(r"^\s*(?:\d{1,9}(?=[.)](?:\s|$))|(?=(?:#+|[-+])(?:\s|$)|-[-|:]|[>=|:]))")
_HEADING_END = re.compile(r"(?<!\S)#+\s*$")


def escape_inline(text: str) -> str:
    return _MEANINGFUL.sub(r"\\\g<0>", text)


def escape_line_start(escaped: str) -> str:
    return _LINE_START.sub(r"\g<0>\\", escaped)


def escape_heading_end(escaped: str) -> str:
    return _HEADING_END.sub(r"\\\g<0>", escaped)


def escape_address(address: str) -> str:
    address = re.sub(r"&(?=#?\w+;)", "&amp;", address)
    return re.sub(r"[\s()<>|\\`]", _percent, address)


def fenced(code: str, language: str = "") -> str:
    fence = "`" * max(3, max(map(len, re.findall("`+", code)), default=0) + 1)
    return f"{fence}{language}\n{code}\n{fence}"


def _percent(found: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in found[0].encode())
