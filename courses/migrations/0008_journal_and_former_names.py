import uuid

import django.contrib.postgres.fields
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0007_given_marks"),
    ]

    operations = [
        migrations.CreateModel(
            name="JournalEntry",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "change",
                    models.CharField(
                        choices=[
                            ("account_deleted", "Account Deleted"),
                            ("conversation_deleted", "Conversation Deleted"),
                            ("fact_deleted", "Fact Deleted"),
                            ("memory_erased", "Memory Erased"),
                            ("memory_off", "Memory Off"),
                            ("memory_on", "Memory On"),
                            ("model_refused", "Model Refused"),
                            ("model_allowed", "Model Allowed"),
                        ],
                        max_length=32,
                    ),
                ),
                ("key", models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name="user",
            name="former_names",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.TextField(),
                db_default=[],
                default=list,
                editable=False,
                size=None,
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="refused_model_until",
            field=models.DateTimeField(editable=False, null=True),
        ),
    ]
