import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("courses", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="InferenceMetric",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "timestamp",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("session_id", models.UUIDField()),
                ("turn_id", models.UUIDField(db_index=True)),
                (
                    "purpose",
                    models.CharField(
                        choices=[("answer", "Answer")], default="answer", max_length=16
                    ),
                ),
                ("model", models.CharField(blank=True, max_length=255)),
                ("source", models.CharField(max_length=16)),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("answered", "Answered"),
                            ("truncated", "Truncated"),
                            ("abandoned", "Abandoned"),
                            ("timed_out", "Timed Out"),
                            ("failed", "Failed"),
                        ],
                        default="answered",
                        max_length=16,
                    ),
                ),
                ("tokens_input", models.PositiveIntegerField(default=0)),
                ("tokens_cached", models.PositiveIntegerField(default=0)),
                ("tokens_output", models.PositiveIntegerField(default=0)),
                ("is_estimate", models.BooleanField(default=False)),
                ("cost_idr", models.DecimalField(decimal_places=4, default=0, max_digits=16)),
                ("usd_idr", models.DecimalField(decimal_places=4, max_digits=12, null=True)),
                ("latency_ms", models.PositiveIntegerField()),
                ("citation_quality", models.FloatField(null=True)),
                ("context_tokens_before", models.PositiveIntegerField(default=0)),
                ("context_tokens_after", models.PositiveIntegerField(default=0)),
                (
                    "course",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="courses.course",
                    ),
                ),
            ],
            options={
                "db_table": "inference_metrics",
            },
        ),
    ]
