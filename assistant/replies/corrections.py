"""Notice that a reply says a lesson is wrong, so that the curriculum team hears of it."""

import re

from assistant.replies.citations import paragraphs_of

_LESSON = r"(?:materi|pelajaran|modul|kursus)(?:nya)?|(?:lesson|course|module|material)s?"
_FAULT = (
    r"salah(?! (?:satu|seorang|paham))|keliru|usang|(?:kurang|tidak) (?:tepat|benar)|typo"
    r"|wrong|incorrect(?:ly)?|mistaken|outdated|out of date|not (?:right|correct)"
)
_A_FAULT = r"kesalahan|kekeliruan|salah \w+|typo|bug|mistake|error|wrong"
# Past one of these, the fault is denied, is the student's, or is one that the lesson teaches about.
_NOT_ITS_OWN = (
    r"tidak|bukan|not|\w+n['’]t|kamu|\w+mu|anda|your?|jika|kalau|if|when|bahwa|that|yang|tentang"
    r"|about|menjelaskan|membahas|explains|covers|shows"
)
_SAYS_WRONG = re.compile(
    rf"\b(?:{_LESSON})\b(?:['’]s)?(?: (?!(?:{_NOT_ITS_OWN})\b)[^\s,.;:]+){{0,6}} (?:{_FAULT})\b"
    rf"|\b(?:{_LESSON}) (?:\w+ )?(?:has|contains|ada|memuat|mengandung) (?:an? )?(?:{_A_FAULT})\b"
    rf"|(?<!\bno )(?<!tidak ada )\b(?:{_A_FAULT}) (?:di|pada|dalam|in) "
    rf"(?:\w+ ){{0,3}}(?:{_LESSON})\b",
    re.IGNORECASE,
)


def correction_in(reply: str) -> str:
    """The paragraph that says a lesson is wrong, or nothing."""
    blocks = paragraphs_of(re.sub(r"(?m)^> ?", "", reply))
    return next((block for block in blocks if _SAYS_WRONG.search(re.sub("[*_]", "", block))), "")
