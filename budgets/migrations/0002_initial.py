import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("budgets", "0001_initial"),
        ("courses", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="alert",
            name="course",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="courses.course",
            ),
        ),
        migrations.AddField(
            model_name="calibration",
            name="course",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="courses.course"
            ),
        ),
        migrations.AddField(
            model_name="coursebudget",
            name="course",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="budget",
                to="courses.course",
                verbose_name="course",
            ),
        ),
        migrations.AddConstraint(
            model_name="dailysums",
            constraint=models.UniqueConstraint(
                fields=("day", "course_id", "is_simulated"), name="one_roll_up_a_day"
            ),
        ),
        migrations.AddField(
            model_name="fallbacktemplate",
            name="course",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="fallback_templates",
                to="courses.course",
                verbose_name="course",
            ),
        ),
        migrations.AddField(
            model_name="fallbacktemplate",
            name="module",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="courses.module",
                verbose_name="module",
            ),
        ),
        migrations.AddField(
            model_name="handoffmetric",
            name="course",
            field=models.ForeignKey(
                db_constraint=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="courses.course",
            ),
        ),
        migrations.AddField(
            model_name="inferencemetric",
            name="course",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="courses.course",
            ),
        ),
        migrations.AddIndex(
            model_name="ledgerentry",
            index=models.Index(
                condition=models.Q(("outcome", "")), fields=["expires_at"], name="open_reservations"
            ),
        ),
        migrations.AddConstraint(
            model_name="ledgerentry",
            constraint=models.CheckConstraint(
                condition=models.Q(("cost_idr__gte", 0), ("reserved_idr__gte", 0)),
                name="no_refunds",
            ),
        ),
        migrations.AddField(
            model_name="inferencemetric",
            name="entry",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="metric",
                to="budgets.ledgerentry",
            ),
        ),
        migrations.AddConstraint(
            model_name="provider",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("key_variable", ""),
                    ("key_variable__regex", "^PANDU_PROVIDER_KEY_[A-Z0-9_]+\\Z"),
                    _connector="OR",
                ),
                name="only_provider_keys",
            ),
        ),
        migrations.AddField(
            model_name="providermodel",
            name="provider",
            field=models.ForeignKey(
                blank=True,
                help_text="Leave it empty for the provider in OPENAI_BASE_URL.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                to="budgets.provider",
                verbose_name="provider",
            ),
        ),
        migrations.AddField(
            model_name="reusedanswer",
            name="course",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="courses.course"
            ),
        ),
        migrations.AddField(
            model_name="settingchange",
            name="author",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="settingchange",
            name="course",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="courses.course",
            ),
        ),
        migrations.AddField(
            model_name="settingchange",
            name="undoes",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="undone_by",
                to="budgets.settingchange",
            ),
        ),
        migrations.AddField(
            model_name="completionwatch",
            name="change",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="watch",
                to="budgets.settingchange",
            ),
        ),
        migrations.AddField(
            model_name="settingproposal",
            name="change",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="proposal",
                to="budgets.settingchange",
            ),
        ),
        migrations.AddField(
            model_name="settingproposal",
            name="course",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="courses.course",
            ),
        ),
        migrations.AddConstraint(
            model_name="sitebudget",
            constraint=models.CheckConstraint(
                condition=models.Q(("pk", 1)), name="one_site_budget"
            ),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(
                fields=("scope", "period", "owner_id"), name="one_tally"
            ),
        ),
        migrations.AddField(
            model_name="templatedraft",
            name="author",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="templatedraft",
            name="module",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="courses.module",
                verbose_name="module",
            ),
        ),
        migrations.AddField(
            model_name="templatedraft",
            name="template",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="drafts",
                to="budgets.fallbacktemplate",
            ),
        ),
        migrations.AddField(
            model_name="templateuse",
            name="template",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="uses",
                to="budgets.fallbacktemplate",
            ),
        ),
        migrations.AddField(
            model_name="templateversion",
            name="author",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="templateversion",
            name="module",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="courses.module",
                verbose_name="module",
            ),
        ),
        migrations.AddField(
            model_name="templateversion",
            name="template",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="versions",
                to="budgets.fallbacktemplate",
            ),
        ),
        migrations.AddField(
            model_name="fallbacktemplate",
            name="published",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="budgets.templateversion",
            ),
        ),
        migrations.AddField(
            model_name="toolattempt",
            name="course",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="courses.course",
            ),
        ),
        migrations.AddField(
            model_name="toolbudget",
            name="course",
            field=models.ForeignKey(
                blank=True,
                help_text="Leave it empty for every course.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="courses.course",
                verbose_name="course",
            ),
        ),
        migrations.AddField(
            model_name="turnmetric",
            name="course",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="courses.course",
            ),
        ),
        migrations.AddConstraint(
            model_name="alert",
            constraint=models.UniqueConstraint(
                condition=models.Q(("closed_at", None)), fields=("key",), name="one_open_alert"
            ),
        ),
        migrations.AddConstraint(
            model_name="coursebudget",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("compaction_ratio__range", (1, 10)), ("handoff_tokens__range", (1500, 3000))
                ),
                name="compaction_within_limits",
            ),
        ),
        migrations.AddConstraint(
            model_name="providermodel",
            constraint=models.UniqueConstraint(
                fields=("provider", "name"),
                name="one_row_a_model",
                nulls_distinct=False,
                violation_error_message="This provider already has that model.",
            ),
        ),
        migrations.AddConstraint(
            model_name="providermodel",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("price_input__isnull", False), ("price_output__isnull", False)),
                    models.Q(("price_cached", None), ("price_input", None), ("price_output", None)),
                    _connector="OR",
                ),
                name="whole_price",
                violation_error_message="Give both the input and the output price, or no price.",
            ),
        ),
        migrations.AddConstraint(
            model_name="settingproposal",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "open")),
                fields=("course", "name", "tool"),
                name="one_open_proposal_a_setting",
            ),
        ),
        migrations.AddConstraint(
            model_name="templateuse",
            constraint=models.UniqueConstraint(
                fields=("template", "turn_id"), name="one_template_use_a_turn"
            ),
        ),
        migrations.AddConstraint(
            model_name="templateversion",
            constraint=models.UniqueConstraint(
                fields=("template", "number"), name="one_template_version_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="fallbacktemplate",
            constraint=models.UniqueConstraint(
                condition=models.Q(("key", ""), _negated=True),
                fields=("course", "key"),
                name="one_template_a_file",
            ),
        ),
        migrations.AddConstraint(
            model_name="fallbacktemplate",
            constraint=models.CheckConstraint(
                condition=models.Q(("module", None), ("course__isnull", False), _connector="OR"),
                name="site_template_has_no_module",
            ),
        ),
        migrations.AddIndex(
            model_name="toolattempt",
            index=models.Index(
                condition=models.Q(("replay__gt", 0)), fields=["timestamp"], name="replays"
            ),
        ),
        migrations.AddConstraint(
            model_name="toolbudget",
            constraint=models.UniqueConstraint(
                fields=("course", "tool"),
                name="one_budget_a_tool",
                nulls_distinct=False,
                violation_error_message="This tool already has a budget there.",
            ),
        ),
        migrations.AddIndex(
            model_name="turnmetric",
            index=models.Index(fields=["session_id", "timestamp"], name="turns_of_a_session"),
        ),
        migrations.AddIndex(
            model_name="turnmetric",
            index=models.Index(
                condition=models.Q(("question_hash", ""), _negated=True),
                fields=["question_hash", "timestamp"],
                name="turns_of_a_question",
            ),
        ),
        migrations.AddIndex(
            model_name="turnmetric",
            index=models.Index(
                condition=models.Q(("awaits_comparison", True)),
                fields=["timestamp"],
                name="turns_to_compare",
            ),
        ),
        migrations.AddIndex(
            model_name="turnmetric",
            index=models.Index(
                condition=models.Q(("is_simulated", True)),
                fields=["timestamp"],
                name="simulated_turns",
            ),
        ),
    ]
