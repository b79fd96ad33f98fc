"""The letters and Roman numerals of lists, which Markdown can only hold as text."""

_ROMAN = [(100, "C"), (90, "XC"), (50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV")]


def format_count(count: int, form: str) -> str:
    """Write a count in one of Word's forms, such as "lowerLetter" or "upperRoman"."""
    if not form.endswith(("Letter", "Roman")) or not 0 < count < 400:
        return str(count)
    if form.endswith("Letter"):
        text = chr(ord("A") + (count - 1) % 26) * ((count + 25) // 26)
    else:
        text = ""
        for worth, letters in [*_ROMAN, (1, "I")]:
            times, count = divmod(count, worth)
            text += letters * times
    return text.lower() if form.startswith("lower") else text
