import pytest
from hypothesis import given
from hypothesis import strategies as st

from content.markup.document import Document
from content.markup.render import render_lesson
from content.markup.videos import VIMEO_PLAYER, YOUTUBE_PLAYER, parse_video

WATCH = "https://www.youtube.com/watch?v=abcdefghijk"


@pytest.mark.parametrize(
    ("address", "opens"),
    [
        ("https://youtu.be/abcdefghijk?si=x&t=1m5s", f"{WATCH}&t=65"),
        ("https://m.youtube.com/watch?app=x&v=abcdefghijk", WATCH),
        ("http://www.youtube.com/embed/abcdefghijk?start=7", f"{WATCH}&t=7"),
        ("https://player.vimeo.com/video/12?h=abc123", "https://vimeo.com/12/abc123"),
        ("https://example.com/a.MP4?key=1#t=9", "https://example.com/a.MP4?key=1#t=9"),
        ("http://example.com/a.mp4", None),
        ("https://youtube.com.example.com/watch?v=abcdefghijk", None),
        ("https://www.youtube.com/embed/videoseries?list=x", None),
        ("https://example.com/a.png", None),
    ],
)
def test_video_is_known_by_its_address(address, opens):
    video = parse_video(address)
    assert (video and video.page_at(video.start)) == opens


@given(st.sampled_from([WATCH, "https://vimeo.com/1?h=", "https://"]), st.text(max_size=12))
def test_no_address_makes_a_frame_of_another_site(start, rest):
    video = parse_video(start + rest)
    assert not (video and video.player) or video.player.startswith(
        (f"{YOUTUBE_PLAYER}/embed/", f"{VIMEO_PLAYER}/video/")
    )


def test_video_and_its_times_are_only_links_until_tapped():
    body = f"![Foto]({WATCH})\n\n<!-- time 1:05 -->Satu. <!-- time 1:09 -->Dua."
    page = render_lesson(Document(body), {}, lambda link: link)
    assert "src=" not in page
    assert "&amp;t=65" in page
    assert "1:09" not in page
