from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0005_marking_settings"),
    ]

    operations = [
        migrations.AlterField(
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
    ]
