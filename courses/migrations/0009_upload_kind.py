import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0008_journal_and_former_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="upload",
            name="cohort",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="courses.cohort",
            ),
        ),
        migrations.AddField(
            model_name="upload",
            name="kind",
            field=models.CharField(
                choices=[
                    ("content", "Documents, quizzes or a course"),
                    ("quiz", "One quiz"),
                    ("roster", "Roster"),
                    ("schedule", "Schedule"),
                    ("glossary", "Glossary"),
                    ("faq", "Verified answers"),
                ],
                default="content",
                max_length=16,
            ),
        ),
    ]
