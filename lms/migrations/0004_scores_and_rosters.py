import django.contrib.postgres.fields
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0021_certificates"),
        ("lms", "0003_webhooks"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="linkedcontext",
            name="refreshed_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="linkedcontext",
            name="roster_detail",
            field=models.CharField(blank=True, editable=False, max_length=255),
        ),
        migrations.AddField(
            model_name="linkedcontext",
            name="roster_followed_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="linkedcontext",
            name="roster_problem",
            field=models.CharField(
                blank=True,
                choices=[
                    ("unreachable", "The LMS can’t be reached, or is busy."),
                    ("not_allowed", "The LMS denies access. Ask its administrator to allow this."),
                    ("refused", "The LMS refused. Check the activity and the enrolment there."),
                    ("malformed", "The LMS’s reply was incomplete, or not understood."),
                    (
                        "no_key",
                        "Pandu’s signing key can’t be read. Ask the site’s owner to replace it.",
                    ),
                    ("other_grade", "The LMS has a grade that is not from Pandu, so it was kept."),
                    ("empty", "The LMS listed nobody."),
                    ("many_missing", "Most of the students are missing from the LMS’s list."),
                ],
                editable=False,
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="linkedcontext",
            name="sending_until",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.CreateModel(
            name="Departure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "enrolment",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="departure",
                        to="courses.enrolment",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ErasedIdentity",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                (
                    "platform",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="lms.platform",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("platform", "digest"), name="one_erasure_a_sub")
                ],
            },
        ),
        migrations.CreateModel(
            name="Score",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("value", models.DecimalField(decimal_places=2, max_digits=5, null=True)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                (
                    "problem",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("unreachable", "The LMS can’t be reached, or is busy."),
                            (
                                "not_allowed",
                                "The LMS denies access. Ask its administrator to allow this.",
                            ),
                            (
                                "refused",
                                "The LMS refused. Check the activity and the enrolment there.",
                            ),
                            ("malformed", "The LMS’s reply was incomplete, or not understood."),
                            (
                                "no_key",
                                "Pandu’s signing key can’t be read. Ask the site’s owner to replace it.",
                            ),
                            (
                                "other_grade",
                                "The LMS has a grade that is not from Pandu, so it was kept.",
                            ),
                            ("empty", "The LMS listed nobody."),
                            (
                                "many_missing",
                                "Most of the students are missing from the LMS’s list.",
                            ),
                        ],
                        max_length=16,
                    ),
                ),
                ("detail", models.CharField(blank=True, max_length=255)),
                (
                    "posted",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.DecimalField(decimal_places=2, max_digits=5),
                        default=list,
                        size=None,
                    ),
                ),
                ("posted_at", models.DateTimeField(null=True)),
                (
                    "link",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scores",
                        to="lms.resourcelink",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["due_at"],
                        name="due_scores",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("link", "user"), name="one_score_a_link")
                ],
            },
        ),
    ]
