"""How dates and times are typed: alike in every language, and the day always before the month."""

# No year has two digits, because 27-02-01 could be read from either end.
DATES = [
    "%Y-%m-%d",
    "%d-%m-%Y",
    "%d/%m/%Y",
    "%d.%m.%Y",
    "%d %b %Y",
    "%d %B %Y",
    "%d %b, %Y",
    "%d %B, %Y",
    "%b %d %Y",
    "%B %d %Y",
    "%b %d, %Y",
    "%b. %d, %Y",
    "%B %d, %Y",
]
TIMES = ["%H:%M:%S", "%H:%M", "%H.%M.%S", "%H.%M"]


def input_formats(date: str, time: str) -> tuple[list[str], list[str], list[str]]:
    """The formats of dates, times and both. These two come first, so a form shows them."""
    dates, times = list(dict.fromkeys([date, *DATES])), list(dict.fromkeys([time, *TIMES]))
    return dates, times, [f"{day} {clock}" for day in dates for clock in times]
