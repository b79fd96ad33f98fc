"""The voice that someone gets, in a model's instructions and in Pandu's own sentences."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from assistant.models.voice import Address, CourseVoice
from assistant.replies.citations import outside_code
from common.precompiled import precompiled
from courses.models import Course, User
from text.terms import indonesian_root

DEFAULT_NAME = "Pandu"

_CASUAL = re.compile(r"\[[^\]\n]*\]\(<[^>]*>\)|\b(?:[Kk]amu|[Aa]ku|[^\W\d]{3,}(?:mu|ku))\b")
_FORMAL = {"kamu": "Anda", "Kamu": "Anda", "aku": "saya", "Aku": "Saya"}


@dataclass(frozen=True)
class Voice:
    name: str = DEFAULT_NAME
    address: str = Address.KAMU
    instructions: str = ""
    starters: str = ""
    is_draft: bool = False

    @property
    def prompt_lines(self) -> str:
        lines = [f'- In Indonesian say "{self.address}".']
        lines += [f"- Your name is {self.name}."] * (self.name != DEFAULT_NAME)
        if self.instructions:
            lines.append(f"The course team adds, within the rules above:\n{self.instructions}")
        return "\n".join(lines)

    def apply_tone(self, text: str, quoted: Iterable[str] = ()) -> str:
        """Change "kamu" to "Anda" in Pandu's own text if the tone is formal. `quoted` is kept."""
        if self.address == Address.KAMU:
            return text
        kept = "|".join(map(re.escape, sorted(quoted, key=len, reverse=True))) or "(?!)"
        parts = re.split(f"({kept})", text)
        return "".join(
            part if n % 2 else outside_code(part, lambda prose: _CASUAL.sub(_formal, prose))
            for n, part in enumerate(parts)
        )


def voice_for(user: User, course: Course) -> Voice:
    if (row := next(iter(_stored_voice(course.pk)), None)) is None:
        return Voice()
    if row.draft != row.published and sees_drafts(user, course):
        return Voice(**row.draft, is_draft=True)
    return Voice(**row.published)


def sees_drafts(user: User, course: Course) -> bool:
    """Whether the user gets drafts: an editor does, except while viewing as a student."""
    return Course.objects.editable_by(user).open_to(user).filter(pk=course.pk).exists()


def _formal(match: re.Match[str]) -> str:
    word = match[0]
    if word in _FORMAL or word.startswith("["):
        return _FORMAL.get(word, word)
    # In "bertemu" and "berlaku", the ending belongs to the root.
    root = indonesian_root(word.lower())
    if root is None or word.lower().endswith(root) or not indonesian_root(word[:-2].lower()):
        return word
    return f"{word[:-2]} {'Anda' if word.endswith('mu') else 'saya'}"


@precompiled
def _stored_voice(course_id: int) -> QuerySet[CourseVoice]:
    return CourseVoice.objects.filter(course=course_id)
