from django.db import migrations, models

# Of a deleted conversation, only a judged answer is known to have had citations.
DESCRIBE_TURNS = """
WITH known AS (
    SELECT m.turn_id, t.citations,
        coalesce(CASE WHEN m.attempt > 1 THEN t.started_at END, '-infinity') AS since
    FROM turn_metrics m LEFT JOIN memory_turn t ON t.id = m.turn_id
), replied AS (
    SELECT turn_id, citations, since, bool_or(c.citation_quality IS NOT NULL) AS is_judged
    FROM known JOIN inference_metrics c USING (turn_id)
    WHERE c.purpose = 'answer' AND c.model <> '' AND c.outcome IN ('answered', 'truncated')
        AND c.timestamp >= since
    GROUP BY turn_id, citations, since
)
UPDATE turn_metrics m SET
    model_replied = true,
    searched_again = EXISTS (
        SELECT FROM budgets_toolattempt a
        WHERE a.turn_id = m.turn_id AND a.tool = 'search_modules' AND a.round > 0
            AND a.timestamp >= since
    ),
    is_cited = m.source = 'model' AND m.cause <> 'stopped'
        AND coalesce(citations <> '[]', is_judged)
FROM replied WHERE replied.turn_id = m.turn_id
"""
REOPEN_DAYS = "INSERT INTO budgets_staleday (day) SELECT DISTINCT day FROM budgets_dailysums"


class Migration(migrations.Migration):
    dependencies = [
        ("budgets", "0003_turn_is_sure"),
        ("memory", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="CapRefusal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("timestamp", models.DateTimeField(db_index=True)),
                (
                    "scope",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Site"), (2, "Course"), (3, "Student")]
                    ),
                ),
                ("course_id", models.BigIntegerField()),
                ("student_id", models.BigIntegerField(db_index=True, null=True)),
                ("turn_id", models.UUIDField(db_index=True)),
                ("model", models.CharField(max_length=255)),
                ("needed_idr", models.DecimalField(decimal_places=6, max_digits=20)),
                ("allowed_idr", models.PositiveBigIntegerField()),
            ],
        ),
        migrations.AddField(
            model_name="turnmetric",
            name="is_cited",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="turnmetric",
            name="model_replied",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="turnmetric",
            name="searched_again",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="turnmetric",
            name="was_rated_down",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="turnmetric",
            name="was_rated_up",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.RunSQL([DESCRIBE_TURNS, REOPEN_DAYS], migrations.RunSQL.noop),
    ]
