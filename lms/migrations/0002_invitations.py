from django.db import migrations, models

import courses.models.invitation


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0018_assignments"),
        ("lms", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="SpentNonce",
            fields=[
                ("nonce", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("spent_at", models.DateTimeField(auto_now_add=True, db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="PlatformInvitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        help_text="The campus or company.", max_length=100, verbose_name="name"
                    ),
                ),
                (
                    "expires_at",
                    models.DateTimeField(
                        default=courses.models.invitation.in_two_weeks,
                        editable=False,
                        verbose_name="expires",
                    ),
                ),
                ("used_at", models.DateTimeField(editable=False, null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "courses",
                    models.ManyToManyField(
                        help_text="Its teachers choose among these.",
                        related_name="+",
                        to="courses.course",
                        verbose_name="allowed courses",
                    ),
                ),
            ],
            options={
                "verbose_name": "LMS invitation",
                "verbose_name_plural": "LMS invitations",
            },
        ),
    ]
