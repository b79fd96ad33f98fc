import posixpath
import re
from urllib.parse import unquote

from text.clean import clean

_ADDRESS = re.compile(r"[a-zA-Z][\w+.-]*:|//")


def path_in_folder(own_key: str, link: str) -> str:
    """What a lesson's link names, from the top of the course folder. Empty if it leads outside."""
    path = clean(unquote(re.split("[?#]", link)[0])).replace("\\", "/")
    if not path or _ADDRESS.match(link):
        return ""
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(own_key), path)).lstrip("/")
