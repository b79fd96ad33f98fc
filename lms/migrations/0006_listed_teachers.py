import django.contrib.postgres.fields
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lms", "0005_followed_courses"),
    ]

    operations = [
        migrations.AddField(
            model_name="linkedcontext",
            name="listed_teachers",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.BigIntegerField(), default=list, editable=False, size=None
            ),
        ),
    ]
