"""What a page reports, read without its wording."""

from django.contrib.messages import get_messages
from django.utils.html import escape


def errors_shown(page):
    """Each field whose error the page shows, with the error's code if it has one."""
    form = page.context["adminform"].form if "adminform" in page.context else page.context["form"]
    return {
        field: error.code
        for field, errors in form.errors.as_data().items()
        for error in errors
        if escape(error.messages[0]) in page.text
    }


def message_levels(page):
    """The level of each of the page's messages, such as "error" or "success"."""
    return [message.level_tag for message in get_messages(page.wsgi_request)]
