"""The Markdown editor: a toolbar, a live preview, and pasting that keeps the formatting."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.functional import Promise
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _


@dataclass(frozen=True)
class Tool:
    name: str
    icon: str
    label: Promise


TOOLS = [
    Tool("heading", "format_h2", _("Heading")),
    Tool("subheading", "format_h3", _("Subheading")),
    Tool("bold", "format_bold", _("Bold")),
    Tool("italic", "format_italic", _("Italic")),
    Tool("bullets", "format_list_bulleted", _("Bulleted list")),
    Tool("numbers", "format_list_numbered", _("Numbered list")),
    Tool("quote", "format_quote", _("Quotation")),
    Tool("link", "link", _("Link")),
    Tool("table", "table", _("Table")),
    Tool("code", "code", _("Code")),
]
PICTURE_TOOL = Tool("picture", "image", _("Picture"))
VIDEO_TOOL = Tool("video", "smart_display", _("Video"))


class MarkdownWidget(forms.Textarea):
    """The Markdown editor. A form that offers `pictures` must call `keep_pictures` on saving.

    With `backup`, for one field of a page at most, the browser keeps the text until it is saved.
    """

    class Media:
        js = [forms.widgets.Script("js/admin/editor.js", type="module")]

    def __init__(
        self,
        attrs: dict[str, Any] | None = None,
        pictures: bool = False,
        backup: bool = False,
        preview: str = "admin:markdown-preview",
    ) -> None:
        super().__init__({"rows": 10, **(attrs or {})})
        self.pictures, self.backup, self.preview = pictures, backup, preview

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        # Django's form renderer doesn't look in the project's own templates.
        context = {
            "textarea": super().render(name, value, attrs, renderer),
            "tools": [*TOOLS, PICTURE_TOOL, VIDEO_TOOL] if self.pictures else TOOLS,
            "pictures": self.pictures,
            "backup": self.backup,
            "preview": self.preview,
        }
        return render_to_string("admin/parts/markdown.html", context)
