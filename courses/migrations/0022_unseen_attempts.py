from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0021_certificates"),
    ]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="is_unseen",
            field=models.BooleanField(default=False),
        ),
    ]
