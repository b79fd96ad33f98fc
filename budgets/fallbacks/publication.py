"""Validate and publish fallback templates, for both the admin and the course folder."""

import re

from django.core.exceptions import ValidationError
from django.db.models import Max
from django.utils.translation import gettext as _

from budgets.fallbacks.placeholders import placeholder_errors
from budgets.models import FallbackTemplate
from budgets.models.templates import LONGEST_BODY
from courses.models import User
from text.clean import clean

MOST_QUESTIONS = 50
LONGEST_QUESTION = 300

# A number left over from a pasted list would have to be in the student's question too.
_LIST_MARKER = re.compile(r"^(?:[-*•]|\d{1,2}[.)]) ")


def validate_body(text: str) -> str:
    """Clean and validate a template's text. Raises `ValidationError`."""
    # Markdown wouldn't see a list in "1." and a word processor's no-break space.
    lines = clean(text).replace("\xa0", " ").split("\n")
    body = "\n".join(line.rstrip() for line in lines).strip()
    if not body:
        raise ValidationError(_("The template has no text."))
    if len(body) > LONGEST_BODY:
        problem = _("The text is longer than %(count)d characters.")
        raise ValidationError(problem % {"count": LONGEST_BODY})
    if faults := placeholder_errors(body):
        raise ValidationError(faults)
    return body


def validate_questions(text: str) -> str:
    """Clean and deduplicate sample questions, one on each line. Raises `ValidationError`."""
    lines = (" ".join(line.split()) for line in clean(text).split("\n"))
    bare = (_LIST_MARKER.sub("", line) for line in lines)
    questions = list(dict.fromkeys(filter(None, bare)))
    if len(questions) > MOST_QUESTIONS:
        problem = _("A template can have %(count)d sample questions at most.")
        raise ValidationError(problem % {"count": MOST_QUESTIONS})
    if long := next((text for text in questions if len(text) > LONGEST_QUESTION), None):
        problem = _("“%(start)s…” is longer than %(count)d characters. Put one question on a line.")
        raise ValidationError(problem % {"start": long[:40], "count": LONGEST_QUESTION})
    return "\n".join(questions)


def publish(template: FallbackTemplate, author: User | None = None) -> bool:
    """Publish the saved draft of a locked row, and say whether students now get something else."""
    if template.published and template.published.wording() == template.wording():
        return False
    latest = template.versions.aggregate(number=Max("number", default=0))["number"]
    template.published = template.versions.create(
        number=latest + 1, author=author, **template.wording()
    )
    template.save(update_fields=["published"])
    return True


def unpublish(template: FallbackTemplate) -> None:
    template.published = None
    template.save(update_fields=["published"])
