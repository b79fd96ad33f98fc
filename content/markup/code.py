from html import escape

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

LONGEST_HIGHLIGHTED = 20_000


def render_code(code: str, language: str, anchor: str = "") -> str:
    """A code block, coloured by Pygments' classes where the language is known."""
    attributes = f' id="{anchor}"' if anchor else ""
    inner = _highlight(code, language)
    return f'<pre class="code" tabindex="0"{attributes}><code>{inner}</code></pre>\n'


def _highlight(code: str, language: str) -> str:
    if not language or len(code) > LONGEST_HIGHLIGHTED:
        return escape(code)
    try:
        return highlight(code, get_lexer_by_name(language), HtmlFormatter(nowrap=True))
    except ClassNotFound:
        return escape(code)
