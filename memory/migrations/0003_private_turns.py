from typing import Any

from django.db import migrations, models
from django.db.models import Q
from django.utils import timezone


def mark_private(apps: Any, schema_editor: Any) -> None:
    """Make private all that is stored of a student who is known to have refused outside AI.

    Nothing says when a refusal began or ended, and a later reply may repeat what was said in it.
    """
    Turn, User = apps.get_model("memory", "Turn"), apps.get_model("courses", "User")
    declined = apps.get_model("budgets", "TurnMetric").objects.filter(cause="declined")
    refusers = Turn.objects.filter(pk__in=declined.values("pk")).values("conversation__student")
    people = User.objects.filter(Q(uses_model=False) | Q(pk__in=refusers))
    people.filter(uses_model=True).update(refused_model_until=timezone.now())
    for name, student in [
        ("Turn", "conversation__student"),
        ("Summary", "conversation__student"),
        ("Statement", "student"),
    ]:
        rows = apps.get_model("memory", name).objects.filter(**{f"{student}__in": people})
        rows.update(is_private=True)


class Migration(migrations.Migration):
    dependencies = [
        ("budgets", "0003_turn_is_sure"),
        ("courses", "0008_journal_and_former_names"),
        ("memory", "0002_turn_is_sure"),
    ]

    operations = [
        migrations.AddField(
            model_name="statement",
            name="is_private",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="summary",
            name="is_private",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="turn",
            name="is_private",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.RunPython(mark_private, migrations.RunPython.noop),
    ]
