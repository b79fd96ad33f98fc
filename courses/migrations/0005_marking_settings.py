import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0004_sections_and_blocks"),
    ]

    operations = [
        migrations.AddField(
            model_name="question",
            name="scoring",
            field=models.CharField(
                choices=[
                    ("pandu", "Pandu"),
                    ("gift", "Moodle, but slips of typing are forgiven"),
                    ("moodle", "Moodle"),
                    ("moodle_case", "Moodle, and capital letters count"),
                    ("canvas", "Canvas"),
                ],
                default="pandu",
                max_length=16,
                verbose_name="marked by the rules of",
            ),
        ),
        migrations.AddField(
            model_name="quiz",
            name="grade_method",
            field=models.CharField(
                choices=[
                    ("highest", "The highest"),
                    ("mean", "The mean of all"),
                    ("first", "The first"),
                    ("last", "The last"),
                ],
                default="highest",
                max_length=16,
                verbose_name="which attempt counts",
            ),
        ),
        migrations.AddField(
            model_name="quiz",
            name="is_required",
            field=models.BooleanField(
                default=True,
                help_text="If not, its mark is recorded, and its module can be finished without it.",
                verbose_name="must be passed",
            ),
        ),
        migrations.AddField(
            model_name="quiz",
            name="wait_minutes",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="In minutes. Leave it empty for no wait.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(10080),
                ],
                verbose_name="wait between attempts",
            ),
        ),
        migrations.AlterField(
            model_name="quiz",
            name="attempt_limit",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="Leave it empty for no limit.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(100),
                ],
                verbose_name="attempts allowed",
            ),
        ),
        migrations.AlterField(
            model_name="quiz",
            name="review",
            field=models.CharField(
                choices=[
                    ("at_once", "Right after each attempt"),
                    ("when_done", "Once the student has passed, or can’t try again"),
                    ("after_close", "After the quiz closes"),
                    ("never", "Never: only the score"),
                ],
                default="when_done",
                max_length=16,
                verbose_name="show answers and feedback",
            ),
        ),
    ]
