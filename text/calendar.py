"""The names of months and weekdays, in Indonesian and English."""

# January first, with their abbreviations and older spellings.
MONTHS = [
    ("januari", "january", "jan"),
    ("februari", "february", "pebruari", "feb", "peb"),
    ("maret", "march", "mar", "mrt"),
    ("april", "apr"),
    ("mei", "may"),
    ("juni", "june", "jun"),
    ("juli", "july", "jul"),
    ("agustus", "august", "agust", "agst", "agu", "ags", "agt", "aug"),
    ("september", "sept", "sep"),
    ("oktober", "october", "okt", "oct"),
    ("november", "nopember", "nov", "nop"),
    ("desember", "december", "des", "dec"),
]
# Monday first.
WEEKDAYS = [
    ("senin", "monday"),
    ("selasa", "tuesday"),
    ("rabu", "wednesday"),
    ("kamis", "thursday"),
    ("jumat", "jum'at", "jum’at", "jum at", "friday"),
    ("sabtu", "saturday"),
    ("minggu", "ahad", "sunday"),
]
# Only for dates in files: in chat, "min" and "sel" are other words.
SHORT_WEEKDAYS = [
    ("sen", "mon"),
    ("sel", "tue", "tues"),
    ("rab", "wed"),
    ("kam", "thu", "thur", "thurs"),
    ("jum", "fri"),
    ("sab", "sat"),
    ("min", "sun"),
]
