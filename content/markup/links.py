import posixpath
import re
from urllib.parse import unquote

from text.clean import clean

_ADDRESS = re.compile(r"[a-zA-Z][\w+.-]*:|//")


def path_in_folder(lesson_key: str, link: str) -> str:
    """Resolve a lesson's link to a path in the course folder. Empty if it leads outside."""
    path = clean(unquote(re.split("[?#]", link)[0])).replace("\\", "/")
    if not path or _ADDRESS.match(link):
        return ""
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(lesson_key), path)).lstrip("/")
