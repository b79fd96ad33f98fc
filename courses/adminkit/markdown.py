"""The Markdown editor: a toolbar, a live preview, and pasting that keeps the formatting."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.functional import Promise
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _


@dataclass(frozen=True)
class ToolbarButton:
    name: str
    icon: str
    label: Promise


TOOLS = [
    ToolbarButton("heading", "format_h2", _("Heading")),
    ToolbarButton("subheading", "format_h3", _("Subheading")),
    ToolbarButton("bold", "format_bold", _("Bold")),
    ToolbarButton("italic", "format_italic", _("Italic")),
    ToolbarButton("bullets", "format_list_bulleted", _("Bulleted list")),
    ToolbarButton("numbers", "format_list_numbered", _("Numbered list")),
    ToolbarButton("quote", "format_quote", _("Quotation")),
    ToolbarButton("link", "link", _("Link")),
    ToolbarButton("table", "table", _("Table")),
    ToolbarButton("code", "code", _("Code")),
]
PICTURE_TOOL = ToolbarButton("picture", "image", _("Picture"))
VIDEO_TOOL = ToolbarButton("video", "smart_display", _("Video"))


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
        videos: bool = True,
    ) -> None:
        super().__init__({"rows": 10, **(attrs or {})})
        self.pictures, self.backup, self.preview = pictures, backup, preview
        self.tools = [*TOOLS, *[PICTURE_TOOL] * pictures, *[VIDEO_TOOL] * (pictures and videos)]

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        # Django's form renderer doesn't look in the project's own templates.
        context = {
            "textarea": super().render(name, value, attrs, renderer),
            "tools": self.tools,
            "pictures": self.pictures,
            "backup": self.backup,
            "preview": self.preview,
        }
        return render_to_string("admin/parts/markdown.html", context)
