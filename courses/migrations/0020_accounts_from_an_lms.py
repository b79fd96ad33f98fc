from django.db import migrations, models

import courses.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0019_notifications"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="cohort",
            options={
                "ordering": ["is_linked", "-starts_on", "-pk"],
                "verbose_name": "cohort",
                "verbose_name_plural": "cohorts",
            },
        ),
        migrations.AddField(
            model_name="cohort",
            name="is_linked",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name="user",
            name="contact_email",
            field=models.EmailField(
                blank=True, db_default="", default="", editable=False, max_length=254
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="email",
            field=courses.models.fields.OptionalEmailField(
                max_length=254, unique=True, verbose_name="e-mail address"
            ),
        ),
    ]
