"""Text in a font of symbols, where "m" is drawn as μ and a private character as ≥."""

from mammoth.docx.dingbats import dingbats

FONTS = {font for font, _code in dingbats}
PRIVATE = range(0xF020, 0xF100)


def spell_symbols(text: str, font: str, private_font: str = "") -> str:
    """The characters that are shown. Private ones may have a font of their own."""
    if font not in FONTS and private_font not in FONTS:
        return text

    def shown(code: int) -> int:
        key = (private_font or font, code & 0xFF) if code in PRIVATE else (font, code)
        return int(dingbats.get(key, code))

    return "".join(chr(shown(ord(character))) for character in text)
