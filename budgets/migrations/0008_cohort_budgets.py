import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

ATTRIBUTE_CALLS = """
UPDATE budgets_ledgerentry entry SET cohort_id = cohort.id, cohort_name = cohort.name
FROM courses_enrolment enrolment JOIN courses_cohort cohort ON cohort.id = enrolment.cohort_id
WHERE enrolment.role = 'student'
    AND enrolment.user_id = entry.student_id AND enrolment.course_id = entry.course_id
"""
# Scope 5 is a cohort's. A call that is still running holds its reservation.
ADD_TALLIES = """
INSERT INTO budgets_tally (scope, period, owner_id, spent_idr, reserved_idr)
SELECT 5, date_trunc('month', created_at AT TIME ZONE %s)::date, cohort_id, sum(cost_idr),
    coalesce(sum(reserved_idr) FILTER (WHERE outcome = ''), 0)
FROM budgets_ledgerentry WHERE cohort_id IS NOT NULL GROUP BY 2, 3
"""


class Migration(migrations.Migration):
    dependencies = [
        ("budgets", "0007_model_sees_pictures"),
        ("courses", "0019_notifications"),
    ]

    operations = [
        migrations.AddField(
            model_name="caprefusal",
            name="cohort_id",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="ledgerentry",
            name="cohort_id",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="ledgerentry",
            name="cohort_name",
            field=models.CharField(
                blank=True, db_default="", max_length=100, verbose_name="cohort"
            ),
        ),
        migrations.AddField(
            model_name="settingchange",
            name="cohort",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="courses.cohort",
            ),
        ),
        migrations.AddField(
            model_name="settingproposal",
            name="cohort",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="courses.cohort",
            ),
        ),
        migrations.AddField(
            model_name="sitebudget",
            name="cohort_monthly_cap_idr",
            field=models.PositiveBigIntegerField(
                blank=True,
                help_text="For cohorts with no cap of their own. If empty, they share their course’s cap.",
                null=True,
                verbose_name="monthly cap of a cohort (Rp)",
            ),
        ),
        migrations.AlterField(
            model_name="caprefusal",
            name="scope",
            field=models.PositiveSmallIntegerField(
                choices=[
                    (1, "Site"),
                    (2, "Course"),
                    (3, "Student"),
                    (4, "Preparing"),
                    (5, "Cohort"),
                ]
            ),
        ),
        migrations.AlterField(
            model_name="tally",
            name="scope",
            field=models.PositiveSmallIntegerField(
                choices=[
                    (1, "Site"),
                    (2, "Course"),
                    (3, "Student"),
                    (4, "Preparing"),
                    (5, "Cohort"),
                ]
            ),
        ),
        migrations.CreateModel(
            name="CohortBudget",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "monthly_cap_idr",
                    models.PositiveBigIntegerField(
                        blank=True,
                        help_text="If empty, the site budget’s default applies.",
                        null=True,
                        verbose_name="monthly cap (Rp)",
                    ),
                ),
                (
                    "is_paced",
                    models.BooleanField(
                        default=False,
                        help_text="Release the monthly cap in equal daily parts. What is left carries over.",
                        verbose_name="pace by the day",
                    ),
                ),
                (
                    "cohort",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="budget",
                        to="courses.cohort",
                        verbose_name="cohort",
                    ),
                ),
            ],
            options={
                "verbose_name": "cohort budget",
                "verbose_name_plural": "cohort budgets",
            },
        ),
        migrations.RunSQL(
            [ATTRIBUTE_CALLS, (ADD_TALLIES, [settings.TIME_ZONE])],
            "DELETE FROM budgets_tally WHERE scope = 5",
        ),
    ]
