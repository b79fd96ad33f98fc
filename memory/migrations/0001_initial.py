import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("courses", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Conversation",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("title", models.CharField(blank=True, max_length=80)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="courses.course",
                    ),
                ),
                (
                    "student",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-updated_at"],
            },
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("number", models.PositiveIntegerField()),
                ("message", models.TextField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("searching", "Searching"),
                            ("writing", "Writing"),
                            ("done", "Done"),
                            ("stopped", "Stopped"),
                        ],
                        default="searching",
                        max_length=16,
                    ),
                ),
                ("attempt", models.PositiveIntegerField(default=1)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("lease_until", models.DateTimeField()),
                ("latency_ms", models.PositiveIntegerField(null=True)),
                ("answer", models.TextField(blank=True)),
                (
                    "source",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("model", "Model"),
                            ("reused", "Reused"),
                            ("verified", "Verified"),
                            ("template", "Template"),
                            ("extract", "Extract"),
                            ("not_found", "Not Found"),
                            ("rule", "Rule"),
                        ],
                        max_length=16,
                    ),
                ),
                ("origin", models.CharField(blank=True, db_index=True, max_length=64)),
                ("agent", models.CharField(default="tutor", max_length=16)),
                ("citations", models.JSONField(default=list)),
                ("links", models.JSONField(default=list)),
                ("evidence", models.JSONField(default=list)),
                ("tools", models.JSONField(default=list)),
                ("intent", models.CharField(blank=True, max_length=16)),
                ("question", models.TextField(blank=True)),
                ("topic", models.TextField(blank=True)),
                (
                    "rating",
                    models.CharField(
                        blank=True, choices=[("up", "Up"), ("down", "Down")], max_length=8
                    ),
                ),
                (
                    "conversation",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="turns",
                        to="memory.conversation",
                    ),
                ),
                (
                    "open_lesson",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="courses.lesson",
                    ),
                ),
            ],
            options={
                "ordering": ["-number"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("conversation", "number"), name="one_turn_a_number"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("status__in", ["searching", "writing"])),
                        fields=("conversation",),
                        name="one_running_turn",
                    ),
                ],
            },
        ),
    ]
