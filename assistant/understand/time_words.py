"""The words for days and hours, in Indonesian and English, as patterns."""

import re

from text import calendar

WEEKDAYS = ["|".join(names) for names in calendar.WEEKDAYS]
MONTHS = ["|".join(names) for names in calendar.MONTHS]
# Each phrase, and how many days or weeks from now it is. The first that fits uses up its words.
WEEKS = {
    "(?:minggu|pekan) ini|this week": 0,
    "(?:minggu|pekan) depan|next week": 1,
    "(?:minggu|pekan) (?:lalu|kemarin)|last week": -1,
}
DAYS = {
    "(?:besok )?lusa|day after tomorrow": 2,
    "besok|esok|tomorrow": 1,
    "kemarin|semalam|tadi malam|yesterday|last night": -1,
    "hari ini|today|tonight|(?:nanti|tadi) (?:pagi|siang|sore|malam)|(?:pagi|siang|sore|malam) "
    "(?:ini|nanti)|this (?:morning|afternoon|evening)": 0,
}
HOURS = {
    "pagi|subuh|morning": range(4, 11),
    "siang|d?[zd]h?uhur|noon": range(11, 15),
    "sore|ash?ar": range(15, 19),
    "afternoon": range(12, 18),
    "malam|semalam|magh?rib|isya|evening|night|tonight": range(18, 24),
}
_OTHER_TIME_WORDS = "hari|tanggal|jam|pukul|depan|pekan|nanti|habis|next|week|weekend"

TIME_WORD = "|".join([*WEEKDAYS, *MONTHS, *HOURS, *DAYS, _OTHER_TIME_WORDS])


def is_time_word(word: str) -> bool:
    return bool(re.search(rf"\b(?:{TIME_WORD})\b", word))
