import pytest
from hypothesis import given
from hypothesis import strategies as st

from content.markup.headings import sections_under

PATHS = [
    ["Pixel"],
    ["Pixel", "Meta Pixel"],
    ["Pixel", "Meta Pixel", "Installation"],
    ["Pixel", "Meta Pixel", "Events"],
    ["Pixel", "Meta Pixel", "Events"],
    ["Pixel", "TikTok", "Installation"],
    ["Pixel", "TikTok", "CTR > 1%", "Fungsi len()"],
    ["Pixel", "Events"],
    ["Pixel", "*args"],
    ["Pixel", "args"],
]


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("", [0]),
        ("Pixel", [0]),
        ("Meta Pixel", [1]),
        ("Installation", [2, 5]),
        ("Meta Pixel > Installation", [2]),
        ("Pixel › Meta Pixel › Installation", [2]),
        (" meta  PIXEL>**installation** ", [2]),
        ("## [Meta Pixel](https://example.com) > ### Installation", [2]),
        ("Meta Pixel > Events", [3, 4]),
        ("Events", [7]),
        ("TikTok", [5, 6]),
        ("CTR > 1%", [6]),
        ("CTR &gt; 1% > Fungsi `len()`", [6]),
        ("*args", [8]),
        ("args", [9]),
        ("1%", []),
        ("TikTok > Events", []),
        ("Install", []),
        ("**", []),
    ],
)
def test_heading_names_its_sections(heading, expected):
    assert sections_under(heading, PATHS) == expected


def test_opening_may_stand_under_a_first_heading_that_spans_the_lesson():
    assert sections_under("", [["Judul", "Bab"], ["Judul", "Bab", "Satu"]]) == [0]
    assert sections_under("", [["Judul", "Satu"], ["Judul", "Dua"]]) == []
    assert sections_under("", []) == sections_under("Satu", []) == []


_headings = st.text("aB >*`#_", min_size=1, max_size=4).filter(str.strip)


@given(st.lists(st.lists(_headings, max_size=3), max_size=6))
def test_every_section_is_found_by_its_own_path(paths):
    titled = [["Judul", *path] for path in paths]
    for index, path in enumerate(paths):
        assert index in sections_under(" > ".join(path), titled)
