import uuid

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import pgvector.django.vector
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
            name="MemoryChoice",
            fields=[
                (
                    "student",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("is_on", models.BooleanField(default=True)),
                ("since", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("number", models.PositiveIntegerField()),
                ("message", models.TextField()),
                ("forgotten", models.JSONField(default=list)),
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
                ("is_answer_withheld", models.BooleanField(default=False)),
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
                ("reranking", models.CharField(blank=True, max_length=8)),
                ("rules", models.JSONField(default=list)),
                ("intent", models.CharField(blank=True, max_length=16)),
                ("question", models.TextField(blank=True)),
                ("topic", models.TextField(blank=True)),
                (
                    "rating",
                    models.CharField(
                        blank=True, choices=[("up", "Up"), ("down", "Down")], max_length=8
                    ),
                ),
                ("transcript_tokens", models.PositiveIntegerField(default=0)),
                ("packed", models.JSONField(default=dict)),
                ("packets", models.JSONField(default=list)),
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
            },
        ),
        migrations.CreateModel(
            name="Statement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.PositiveIntegerField()),
                ("end", models.PositiveIntegerField()),
                ("text", models.CharField(max_length=300)),
                ("topic", models.CharField(blank=True, max_length=16)),
                ("said_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_corrected", models.BooleanField(default=False)),
                ("embedding", pgvector.django.vector.VectorField()),
                ("embedding_model", models.CharField(db_index=True, max_length=255)),
                ("read_after", models.DateTimeField(null=True)),
                ("failed_readings", models.PositiveSmallIntegerField(default=0)),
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
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "turn",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="statements",
                        to="memory.turn",
                    ),
                ),
            ],
            options={
                "ordering": ["-said_at", "start"],
            },
        ),
        migrations.CreateModel(
            name="Summary",
            fields=[
                (
                    "conversation",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="summary",
                        serialize=False,
                        to="memory.conversation",
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("points", models.JSONField(default=dict)),
                ("through", models.PositiveIntegerField(default=0)),
                ("doubted_through", models.PositiveIntegerField(default=0)),
                ("version", models.PositiveIntegerField(default=0)),
                ("due_since", models.DateTimeField(null=True)),
                ("not_before", models.DateTimeField(default=django.utils.timezone.now)),
                ("failures", models.PositiveSmallIntegerField(default=0)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_since__isnull", False)),
                        fields=["due_since"],
                        name="summaries_due",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="StepEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("call", "Call"),
                            ("note", "Note"),
                            ("handoff", "Handoff"),
                            ("proposal", "Proposal"),
                        ],
                        max_length=16,
                    ),
                ),
                ("data", models.JSONField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "conversation",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="memory.conversation",
                    ),
                ),
            ],
            options={
                "ordering": ["-number"],
                "indexes": [
                    models.Index(fields=["conversation", "kind", "number"], name="steps_by_kind")
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("conversation", "number"), name="one_step_a_number"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="StoredRule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "built_in",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("distress", "A student in distress"),
                            ("attempt", "During a graded attempt"),
                            ("quiz_answers", "No answers to graded quizzes"),
                        ],
                        max_length=16,
                    ),
                ),
                ("is_enabled", models.BooleanField(default=True, verbose_name="switched on")),
                (
                    "position",
                    models.PositiveSmallIntegerField(
                        default=100,
                        validators=[django.core.validators.MaxValueValidator(9999)],
                        verbose_name="order",
                    ),
                ),
                ("phrases", models.TextField(blank=True, verbose_name="words or phrases")),
                ("examples", models.TextField(blank=True, verbose_name="example messages")),
                ("kinds", models.JSONField(blank=True, default=list)),
                (
                    "on_quiz_question",
                    models.BooleanField(
                        default=False, verbose_name="a question of an open graded quiz"
                    ),
                ),
                (
                    "during_attempt",
                    models.BooleanField(default=False, verbose_name="only during a graded attempt"),
                ),
                ("except_kinds", models.JSONField(blank=True, default=list)),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("reply", "Reply with this text"),
                            ("mentor", "Reply, and offer a mentor"),
                            ("hints", "Hints only: point to lessons, and quote nothing"),
                            ("off", "Assistant off"),
                            ("tools", "Allow only some tools"),
                            ("withhold", "Withhold replies that have certain words"),
                        ],
                        default="reply",
                        max_length=16,
                        verbose_name="what it does",
                    ),
                ),
                ("text_id", models.TextField(blank=True, verbose_name="reply in Indonesian")),
                ("text_en", models.TextField(blank=True, verbose_name="reply in English")),
                ("tools", models.JSONField(blank=True, default=list)),
                (
                    "withheld",
                    models.TextField(blank=True, verbose_name="words or phrases to withhold"),
                ),
                (
                    "course",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="courses.course",
                        verbose_name="course",
                    ),
                ),
            ],
            options={
                "verbose_name": "rule",
                "verbose_name_plural": "rules",
                "ordering": ["position", "pk"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("built_in", ""), _negated=True),
                        fields=("course", "built_in"),
                        name="one_version_a_built_in_rule",
                        nulls_distinct=False,
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("action__in", ["reply", "mentor", "hints", "off", "tools", "withhold"])
                        ),
                        name="rules_can_act",
                    ),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="turn",
            constraint=models.UniqueConstraint(
                fields=("conversation", "number"), name="one_turn_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="turn",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ["searching", "writing"])),
                fields=("conversation",),
                name="one_running_turn",
            ),
        ),
        migrations.AddIndex(
            model_name="statement",
            index=models.Index(fields=["student", "course"], name="statements_of_a_student"),
        ),
        migrations.AddIndex(
            model_name="statement",
            index=models.Index(
                condition=models.Q(("read_after__isnull", False)),
                fields=["read_after"],
                name="unread",
            ),
        ),
        migrations.AddConstraint(
            model_name="statement",
            constraint=models.UniqueConstraint(
                fields=("turn", "start"), name="one_statement_a_place"
            ),
        ),
    ]
