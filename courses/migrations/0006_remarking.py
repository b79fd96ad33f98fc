import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0005_marking_settings"),
    ]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="corrections",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="attempt",
            name="earned_score",
            field=models.DecimalField(decimal_places=2, max_digits=5, null=True),
        ),
        migrations.AddField(
            model_name="attempt",
            name="is_final",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="attempt",
            name="is_key_shown",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="attempt",
            name="remarked_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="attempt",
            name="shares",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="attempt",
            name="void_reason",
            field=models.CharField(
                blank=True, choices=[("staff", "Staff"), ("empty", "Empty")], max_length=8
            ),
        ),
        migrations.AddField(
            model_name="lesson",
            name="is_archived",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="quiz",
            name="is_archived",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AlterField(
            model_name="quiz",
            name="is_graded",
            field=models.BooleanField(
                default=True,
                help_text="A graded quiz is in the gradebook. Otherwise it is practice.",
                verbose_name="graded",
            ),
        ),
        migrations.CreateModel(
            name="MarkChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("remarked", "Marked again"),
                            ("overridden", "Score set by staff"),
                            ("voided", "Attempt voided"),
                            ("restored", "Change by staff undone"),
                        ],
                        max_length=16,
                    ),
                ),
                ("old_score", models.DecimalField(decimal_places=2, max_digits=5, null=True)),
                ("new_score", models.DecimalField(decimal_places=2, max_digits=5, null=True)),
                ("was_passed", models.BooleanField(default=False)),
                ("is_passed", models.BooleanField(default=False)),
                ("reason", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "attempt",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="courses.attempt",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "quiz",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mark_changes",
                        to="courses.quiz",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Requirement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("withdrawn_at", models.DateTimeField(null=True)),
                (
                    "lesson",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="courses.lesson",
                    ),
                ),
                (
                    "module",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="requirements",
                        to="courses.module",
                    ),
                ),
                (
                    "quiz",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="courses.quiz",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="moduleprogress",
            name="excused",
            field=models.ManyToManyField(related_name="excused", to="courses.requirement"),
        ),
        migrations.AddConstraint(
            model_name="requirement",
            constraint=models.UniqueConstraint(
                fields=("module", "lesson"), name="one_requirement_a_lesson"
            ),
        ),
        migrations.AddConstraint(
            model_name="requirement",
            constraint=models.UniqueConstraint(
                fields=("module", "quiz"), name="one_requirement_a_quiz"
            ),
        ),
        migrations.AddConstraint(
            model_name="requirement",
            constraint=models.CheckConstraint(
                condition=models.Q(("lesson", None), ("quiz", None), _connector="XOR"),
                name="lesson_or_quiz",
            ),
        ),
    ]
