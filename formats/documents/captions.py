"""SRT and WebVTT captions as a transcript in which each sentence has its time."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import srt
import webvtt
from django.utils.translation import gettext as _

from content.markup.locations import Location, Unit
from content.markup.videos import embed_video, parse_video
from formats.base.errors import UnreadableFile
from formats.documents import blocks
from formats.documents.converted import ConvertedDocument
from text.sentences import sentence_starts

# Sizes in characters. Automatic captions have no stops, so they are cut sooner.
PARAGRAPH = 350
UNPUNCTUATED = 180
PAUSE = 4.0  # seconds

_TIMING = re.compile(r"\s*\d+:\d[\d:.,]*\s*-+ ?>")
_VIDEO = re.compile(r"(?i)\bvideo\s*:\s*(\S+)")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s+([^<>]{1,80})>")
# Only what captions define. "x < 5" and "<div>" are what the speaker said.
_STYLING = re.compile(
    r"</?(?:[cibuv]|font|lang|ruby|rt)(?:[.\s][^<>]{0,200})?>|<[\d:.]{5,15}>|\{\\[^{}]{0,100}\}",
    re.IGNORECASE,
)
_NEW_SPEAKER = re.compile(r"(?:-|>>)\s+")
_STRAIGHT = str.maketrans("‘’“”–—", "''\"\"--")


@dataclass(frozen=True)
class Cue:
    start: float
    end: float
    lines: tuple[str, ...]
    speaker: str = ""


def read_captions(text: str) -> ConvertedDocument:
    lines = [line.strip() for line in text.split("\n")]
    timings = [number for number, line in enumerate(lines) if _TIMING.match(line)]
    if not timings:
        raise UnreadableFile(_("It has no captions: no line gives a start and an end time."))
    is_vtt = text.lstrip().startswith("WEBVTT")
    ends = [*timings[1:], len(lines)]
    cues = [_parse_cue(lines, *span, is_vtt) for span in zip(timings, ends, strict=True)]
    spoken = _without_repeats(sorted(cues, key=lambda cue: cue.start))
    body = [_write_paragraph(group) for group in _paragraphs(spoken)]
    if body and (video := _VIDEO.search("\n".join(lines[: timings[0]]))):
        body.insert(0, _embed_video(video[1]))
    return ConvertedDocument("\n\n".join(body))


def _embed_video(address: str) -> str:
    if not parse_video(address):
        problem = _("“%(address)s” is not the address of a YouTube, Vimeo or https video.")
        raise UnreadableFile(problem % {"address": address[:100]})
    return embed_video(address)


def _parse_cue(lines: list[str], first: int, end: int, is_vtt: bool) -> Cue:
    """Parse one cue. Given a whole file, the libraries would silently skip a broken one."""
    try:
        start, stop = _parse_times(lines[first])
    except (srt.SRTParseError, webvtt.errors.MalformedCaptionError, ValueError, OverflowError):
        problem = _("Line %(line)d should give a start and an end time, but is “%(text)s”.")
        raise UnreadableFile(problem % {"line": first + 1, "text": lines[first][:60]}) from None
    text = "\n".join(_payload(lines[first + 1 : end], is_vtt, is_last=end == len(lines)))
    voice = _VOICE.search(text)
    speaker = " ".join(html.unescape(voice[1]).split()) if voice else ""
    plain = (" ".join(html.unescape(line).split()) for line in _STYLING.sub("", text).split("\n"))
    return Cue(start, stop, tuple(filter(None, plain)), speaker)


def _parse_times(line: str) -> tuple[float, float]:
    if re.match(r"\d+:\d+:\d+", line):
        [cue] = srt.parse(f"1\n{line}\n")
        times = cue.start.total_seconds(), cue.end.total_seconds()
    else:
        [caption] = webvtt.from_string(f"WEBVTT\n\n{line.replace(',', '.')}\n.\n").captions
        times = caption.start_in_seconds, caption.end_in_seconds
    if times[0] >= 1000 * 3600:
        raise ValueError
    return times


def _payload(lines: list[str], is_vtt: bool, is_last: bool) -> Iterator[str]:
    """A cue's text, without the next cue's number or name and without WebVTT's comments."""
    filled = [number for number, line in enumerate(lines) if line]
    if filled and not is_last:
        last = filled[-1]
        is_apart = last > 0 and not lines[last - 1]
        is_name = is_vtt and is_apart and last == len(lines) - 1
        if is_name or (lines[last].isdigit() and (is_apart or last == len(lines) - 1)):
            lines = lines[:last]
    for number, block in enumerate("\n".join(lines).split("\n\n")):
        if not (is_vtt and number and re.match(r"\s*(?:NOTE|STYLE|REGION)\b", block)):
            yield block


def _without_repeats(cues: Iterable[Cue]) -> Iterator[Cue]:
    """Drop what rolling captions repeat: a line shown again, or built up word by word."""
    previous = Cue(0, -1, ())
    for cue in (cue for cue in cues if cue.lines):
        lines = cue.lines
        if cue.start <= previous.end + 0.5 and cue.speaker == previous.speaker:
            lines = _new_lines(previous.lines[-4:], lines)
        previous = cue
        if lines:
            yield replace(cue, lines=lines)


def _new_lines(previous: tuple[str, ...], lines: tuple[str, ...]) -> tuple[str, ...]:
    text = " ".join(lines)
    for start in range(len(previous)):
        again = " ".join(previous[start:])
        if f"{text} ".translate(_STRAIGHT).startswith(f"{again} ".translate(_STRAIGHT)):
            return tuple(filter(None, [text[len(again) :].strip()]))
    return lines


def _paragraphs(cues: Iterable[Cue]) -> Iterator[list[Cue]]:
    paragraph: list[Cue] = []
    for cue in cues:
        if paragraph and _breaks_before(cue, paragraph):
            yield paragraph
            paragraph = []
        paragraph.append(cue)
    yield from [paragraph] * bool(paragraph)


def _breaks_before(cue: Cue, paragraph: list[Cue]) -> bool:
    text, last = " ".join(line for past in paragraph for line in past.lines), paragraph[-1]
    if cue.speaker != last.speaker or _NEW_SPEAKER.match(cue.lines[0]):
        return True
    is_late = cue.start - last.end > PAUSE
    if text.endswith((".", "?", "!", ")", "]")):
        return is_late or len(text) > PARAGRAPH
    has_stops = re.search(r"[.?!,] ", text)
    return is_late or len(text) > (2 * PARAGRAPH if has_stops else UNPUNCTUATED)


def _write_paragraph(cues: list[Cue]) -> str:
    texts = [" ".join(cue.lines) for cue in cues]
    if found := _NEW_SPEAKER.match(texts[0]):
        texts[0] = texts[0][found.end() :]
    if cues[0].speaker:
        texts[0] = f"{cues[0].speaker}: {texts[0]}"
    whole = " ".join(texts)
    pairs = zip(cues, texts, strict=True)
    seconds = [int(cue.start) for cue, text in pairs for _character in f"{text} "]
    starts = [0, *sentence_starts(whole)]
    return " ".join(
        Location(Unit.SECOND, seconds[start]).mark + blocks.inline(whole[start:end])
        for start, end in zip(starts, [*starts[1:], len(whole)], strict=True)
    )
