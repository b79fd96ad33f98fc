import django.contrib.postgres.fields
import django.utils.timezone
import pgvector.django.vector
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="ConversationReading",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "read_at",
                    models.DateTimeField(auto_now_add=True, db_index=True, verbose_name="time"),
                ),
                ("reader_email", models.EmailField(max_length=254, verbose_name="read by")),
                ("conversation_id", models.UUIDField(db_index=True, verbose_name="conversation")),
                ("turn_id", models.UUIDField(null=True, verbose_name="turn")),
            ],
            options={
                "verbose_name": "reading of a conversation",
                "verbose_name_plural": "who read conversations",
                "ordering": ["-read_at"],
            },
        ),
        migrations.CreateModel(
            name="CourseVoice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(default="Pandu", max_length=30, verbose_name="name")),
                (
                    "address",
                    models.CharField(
                        choices=[("kamu", "Casual: “kamu”"), ("Anda", "Formal: “Anda”")],
                        default="kamu",
                        max_length=8,
                        verbose_name="tone",
                    ),
                ),
                (
                    "instructions",
                    models.TextField(
                        blank=True,
                        help_text="For the AI model. They are sent with every question, so keep them short.",
                        max_length=1000,
                        verbose_name="extra instructions",
                    ),
                ),
                (
                    "starters",
                    models.TextField(
                        blank=True,
                        help_text="Up to four, one a line. An empty chat offers them.",
                        max_length=600,
                        verbose_name="starter questions",
                    ),
                ),
                ("published", models.JSONField(default=dict, editable=False)),
            ],
            options={
                "verbose_name": "assistant’s voice",
                "verbose_name_plural": "assistant’s voices",
            },
        ),
        migrations.CreateModel(
            name="Erasure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("student_id", models.BigIntegerField()),
                (
                    "conversation_ids",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.UUIDField(), size=None
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="GroupedQuestion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("form", models.TextField()),
                ("attempt", models.PositiveIntegerField()),
                ("rating", models.CharField(blank=True, max_length=8)),
                ("asked_at", models.DateTimeField(db_index=True)),
                (
                    "setback",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("not_found", "Not found in the course"),
                            ("fallback", "Ended in a fallback"),
                            ("rated_down", "Rated unhelpful"),
                        ],
                        max_length=16,
                    ),
                ),
                ("cost_idr", models.DecimalField(decimal_places=6, max_digits=20)),
                ("tool", models.CharField(max_length=64)),
                ("embedding", pgvector.django.vector.VectorField(null=True)),
                ("embedding_model", models.CharField(blank=True, max_length=255)),
                (
                    "words",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), default=list, size=None
                    ),
                ),
            ],
        ),
    ]
