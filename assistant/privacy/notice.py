"""What a student is told before their first message, and the choice that goes with it."""

from dataclasses import dataclass

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from budgets.api import Recipient, recipients
from courses.journal import account_key, record
from courses.models import Change, User
from memory.models import Statement


@dataclass(frozen=True)
class Notice:
    uses_model: bool
    providers: list[Recipient]
    # None if conversations are kept until they are deleted.
    conversation_days: int | None

    @property
    def provider_names(self) -> str:
        local = _("the school’s own server")
        names = dict.fromkeys(local if to.is_local else to.name for to in self.providers)
        return str(get_text_list(list(names), _("and")))


def notice_for(user: User) -> Notice:
    return Notice(user.uses_model, recipients(), settings.PANDU_CONVERSATION_DAYS or None)


@transaction.atomic
def set_uses_model(user: User, uses_model: bool) -> None:
    user.uses_model = uses_model
    changes = {
        "uses_model": uses_model,
        "refused_model_until": timezone.now() if uses_model else None,
    }
    if User.objects.filter(pk=user.pk).exclude(uses_model=uses_model).update(**changes):
        record(Change.MODEL_ALLOWED if uses_model else Change.MODEL_REFUSED, account_key(user))
        # What a model has yet to read is left unread.
        Statement.objects.filter(student=user, read_after__isnull=False).update(read_after=None)
