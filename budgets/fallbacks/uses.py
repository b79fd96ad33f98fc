"""Count the turns that each template answers, and what students think of them."""

from contextlib import suppress
from uuid import UUID

from django.db import IntegrityError

from budgets.models import TemplateUse


def record_template_use(template_id: int, turn_id: UUID) -> None:
    """Record a use. A turn answered again counts once, and keeps its rating until rated again."""
    use = TemplateUse(template_id=template_id, turn_id=turn_id)
    with suppress(IntegrityError):  # the template was deleted a moment ago
        TemplateUse.objects.bulk_create([use], ignore_conflicts=True)


def rate_template_use(template_id: int, turn_id: UUID, is_helpful: bool | None) -> None:
    TemplateUse.objects.filter(template=template_id, turn_id=turn_id).update(is_helpful=is_helpful)
