from decimal import Decimal

import django.core.validators
import django.utils.timezone
from django.db import migrations, models

import budgets.models.providers


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Alert",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=400)),
                ("texts", models.JSONField()),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("last_seen_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed_at", models.DateTimeField(null=True)),
            ],
            options={
                "ordering": ["-opened_at"],
            },
        ),
        migrations.CreateModel(
            name="Backup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made_at", models.DateTimeField()),
                ("is_nightly", models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name="Calibration",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ran_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Circuit",
            fields=[
                ("route", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("since", models.DateTimeField(default=django.utils.timezone.now)),
                ("cause", models.CharField(max_length=200)),
                ("failures", models.PositiveIntegerField(default=0)),
                ("open_until", models.DateTimeField(null=True)),
                ("pause_seconds", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="CompletionWatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("watching", "Watching completion"),
                            ("held", "Completion held"),
                            ("fell", "Completion fell"),
                            ("too_little", "Too few students to tell"),
                            ("superseded", "No longer watched"),
                        ],
                        default="watching",
                        max_length=16,
                    ),
                ),
                ("looked_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="CourseBudget",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "phase",
                    models.CharField(
                        choices=[
                            ("observe", "Observe: count replays, and refuse none"),
                            ("enforce", "Enforce: apply the budgets"),
                            ("calibrate", "Calibrate: enforce, and propose budgets each week"),
                        ],
                        default="enforce",
                        max_length=16,
                        verbose_name="phase",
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
                    "student_daily_cap_idr",
                    models.PositiveBigIntegerField(
                        blank=True,
                        help_text="If empty, the site budget’s default applies.",
                        null=True,
                        verbose_name="daily cap of a student (Rp)",
                    ),
                ),
                (
                    "compaction_ratio",
                    models.DecimalField(
                        decimal_places=1,
                        default=Decimal("3"),
                        help_text="At 3, the model is sent a third of the passages and of the conversation.",
                        max_digits=3,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10),
                        ],
                        verbose_name="compaction ratio",
                    ),
                ),
                (
                    "handoff_tokens",
                    models.PositiveSmallIntegerField(
                        default=2400,
                        help_text="The most that another agent or a mentor is told. From 1500 to 3000.",
                        validators=[
                            django.core.validators.MinValueValidator(1500),
                            django.core.validators.MaxValueValidator(3000),
                        ],
                        verbose_name="handoff packet (tokens)",
                    ),
                ),
                (
                    "applies_proposals",
                    models.BooleanField(
                        default=False,
                        help_text="Each setting at most once in 28 days. Otherwise they wait for you.",
                        verbose_name="let proposals apply themselves",
                    ),
                ),
            ],
            options={
                "verbose_name": "course budget",
                "verbose_name_plural": "course budgets",
            },
        ),
        migrations.CreateModel(
            name="DailySums",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("course_id", models.BigIntegerField()),
                ("is_simulated", models.BooleanField()),
                ("sums", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="FallbackTemplate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tool", models.CharField(max_length=64, verbose_name="tool")),
                (
                    "language",
                    models.CharField(
                        blank=True,
                        choices=[("id", "Indonesian"), ("en", "English")],
                        max_length=8,
                        verbose_name="language",
                    ),
                ),
                ("questions", models.TextField(blank=True, verbose_name="sample questions")),
                ("body", models.TextField(max_length=8000, verbose_name="text")),
                ("title", models.CharField(max_length=200, verbose_name="name")),
                ("key", models.CharField(blank=True, editable=False, max_length=255)),
                ("imported", models.JSONField(default=dict, editable=False)),
            ],
            options={
                "verbose_name": "fallback template",
                "verbose_name_plural": "fallback templates",
            },
        ),
        migrations.CreateModel(
            name="HandoffMetric",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "timestamp",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("turn_id", models.UUIDField(db_index=True)),
                ("sender", models.CharField(max_length=16)),
                ("receiver", models.CharField(max_length=16)),
                ("is_routed", models.BooleanField()),
                ("budget", models.PositiveIntegerField()),
                ("tokens_summary", models.PositiveIntegerField()),
                ("tokens_profile", models.PositiveIntegerField()),
                ("tokens_tools", models.PositiveIntegerField()),
                ("tokens_pending", models.PositiveIntegerField()),
                ("items_dropped", models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="InferenceMetric",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "timestamp",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("session_id", models.UUIDField()),
                ("turn_id", models.UUIDField(db_index=True)),
                (
                    "purpose",
                    models.CharField(
                        choices=[("answer", "answer"), ("summary", "summary"), ("facts", "facts")],
                        default="answer",
                        max_length=16,
                    ),
                ),
                ("model", models.CharField(blank=True, max_length=255)),
                ("source", models.CharField(max_length=16)),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("answered", "answered"),
                            ("truncated", "truncated"),
                            ("abandoned", "stopped"),
                            ("timed_out", "timed out"),
                            ("failed", "failed"),
                            ("lost", "lost"),
                        ],
                        default="answered",
                        max_length=16,
                    ),
                ),
                ("tokens_input", models.PositiveIntegerField(default=0)),
                ("tokens_cached", models.PositiveIntegerField(default=0)),
                ("tokens_output", models.PositiveIntegerField(default=0)),
                ("is_estimate", models.BooleanField(default=False)),
                ("cost_idr", models.DecimalField(decimal_places=6, default=0, max_digits=20)),
                ("cost_input_idr", models.DecimalField(decimal_places=6, default=0, max_digits=20)),
                ("latency_ms", models.PositiveIntegerField()),
                ("citation_quality", models.FloatField(null=True)),
                ("context_tokens_before", models.PositiveIntegerField(default=0)),
                ("context_tokens_after", models.PositiveIntegerField(default=0)),
                ("is_simulated", models.BooleanField(default=False)),
            ],
            options={
                "db_table": "inference_metrics",
            },
        ),
        migrations.CreateModel(
            name="LedgerEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(db_index=True, verbose_name="time")),
                ("expires_at", models.DateTimeField()),
                ("course_id", models.BigIntegerField()),
                ("course_slug", models.CharField(max_length=80, verbose_name="course")),
                ("student_id", models.BigIntegerField(null=True)),
                ("session_id", models.UUIDField(verbose_name="conversation")),
                ("turn_id", models.UUIDField(verbose_name="turn")),
                (
                    "purpose",
                    models.CharField(
                        choices=[("answer", "answer"), ("summary", "summary"), ("facts", "facts")],
                        max_length=16,
                        verbose_name="purpose",
                    ),
                ),
                ("provider", models.CharField(max_length=60, verbose_name="provider")),
                ("model", models.CharField(max_length=255, verbose_name="model")),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("answered", "answered"),
                            ("truncated", "truncated"),
                            ("abandoned", "stopped"),
                            ("timed_out", "timed out"),
                            ("failed", "failed"),
                            ("lost", "lost"),
                        ],
                        max_length=16,
                        verbose_name="outcome",
                    ),
                ),
                ("tokens_input", models.PositiveIntegerField(verbose_name="input tokens")),
                (
                    "tokens_cached",
                    models.PositiveIntegerField(default=0, verbose_name="cached tokens"),
                ),
                ("tokens_output", models.PositiveIntegerField(verbose_name="output tokens")),
                ("is_estimate", models.BooleanField(default=True, verbose_name="estimated")),
                (
                    "price_input",
                    models.DecimalField(
                        decimal_places=8, max_digits=20, verbose_name="input price"
                    ),
                ),
                (
                    "price_cached",
                    models.DecimalField(
                        decimal_places=8, max_digits=20, verbose_name="cached input price"
                    ),
                ),
                (
                    "price_output",
                    models.DecimalField(
                        decimal_places=8, max_digits=20, verbose_name="output price"
                    ),
                ),
                (
                    "usd_idr",
                    models.DecimalField(
                        decimal_places=4, max_digits=14, verbose_name="exchange rate"
                    ),
                ),
                (
                    "tax_percent",
                    models.DecimalField(
                        decimal_places=2, max_digits=5, verbose_name="tax and fees (%)"
                    ),
                ),
                (
                    "reserved_idr",
                    models.DecimalField(
                        decimal_places=6, default=0, max_digits=20, verbose_name="reserved (Rp)"
                    ),
                ),
                (
                    "cost_idr",
                    models.DecimalField(
                        decimal_places=6, default=0, max_digits=20, verbose_name="cost (Rp)"
                    ),
                ),
                (
                    "cost_usd",
                    models.DecimalField(
                        decimal_places=12, default=0, max_digits=24, verbose_name="cost (USD)"
                    ),
                ),
            ],
            options={
                "verbose_name": "ledger entry",
                "verbose_name_plural": "ledger entries",
            },
        ),
        migrations.CreateModel(
            name="Provider",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True, verbose_name="name")),
                (
                    "base_url",
                    models.CharField(
                        help_text="Of a server that speaks Chat Completions. It usually ends in /v1.",
                        max_length=300,
                        validators=[budgets.models.providers.validate_base_url],
                        verbose_name="address",
                    ),
                ),
                (
                    "key_variable",
                    models.CharField(
                        blank=True,
                        help_text="Such as PANDU_PROVIDER_KEY_BACKUP. Set it in the server’s environment and restart. Leave it empty if no key is needed.",
                        max_length=100,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^PANDU_PROVIDER_KEY_[A-Z0-9_]+\\Z",
                                "Give the variable’s name, not the key. It must start with PANDU_PROVIDER_KEY_.",
                            )
                        ],
                        verbose_name="variable that holds the key",
                    ),
                ),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
            ],
            options={
                "verbose_name": "provider",
                "verbose_name_plural": "providers",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="ProviderModel",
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
                        help_text="Its name at the provider. To set the options of PANDU_MODEL or PANDU_CHEAP_MODEL, give that name and no provider.",
                        max_length=200,
                        verbose_name="model",
                    ),
                ),
                (
                    "duty",
                    models.CharField(
                        choices=[
                            ("all", "Everything"),
                            ("answers", "Answers"),
                            ("background", "Summaries and facts"),
                        ],
                        default="all",
                        max_length=16,
                        verbose_name="used for",
                    ),
                ),
                (
                    "position",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="The environment’s model is tried first, then the lowest number.",
                        verbose_name="order",
                    ),
                ),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
                (
                    "price_input",
                    models.DecimalField(
                        blank=True,
                        decimal_places=6,
                        max_digits=10,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="input price",
                    ),
                ),
                (
                    "price_cached",
                    models.DecimalField(
                        blank=True,
                        decimal_places=6,
                        max_digits=10,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="cached input price",
                    ),
                ),
                (
                    "price_output",
                    models.DecimalField(
                        blank=True,
                        decimal_places=6,
                        max_digits=10,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="output price",
                    ),
                ),
                (
                    "context_window",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="In tokens. If empty: the listed size, else 8192, or 4096 for Ollama.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(2048)],
                        verbose_name="context window",
                    ),
                ),
                (
                    "limit_field",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("max_tokens", "max_tokens"),
                            ("max_completion_tokens", "max_completion_tokens"),
                        ],
                        help_text="If empty: max_completion_tokens at OpenAI, and max_tokens elsewhere.",
                        max_length=32,
                        verbose_name="name of the token limit",
                    ),
                ),
                (
                    "temperature",
                    models.CharField(
                        blank=True,
                        choices=[("zero", "Send 0, for steady answers"), ("omit", "Leave it out")],
                        help_text="If empty: left out at OpenAI, and 0 elsewhere.",
                        max_length=8,
                        verbose_name="temperature",
                    ),
                ),
                (
                    "reasoning_effort",
                    models.SlugField(
                        blank=True,
                        db_index=False,
                        help_text="Such as none, minimal or low. Some models need it to use tools.",
                        max_length=16,
                        verbose_name="reasoning effort",
                    ),
                ),
                (
                    "thinking_tokens",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="Added to the token limit, for a model that thinks before it writes.",
                        validators=[django.core.validators.MaxValueValidator(32000)],
                        verbose_name="tokens for thinking",
                    ),
                ),
                ("takes_tools", models.BooleanField(default=True, verbose_name="can use tools")),
                (
                    "asks_usage",
                    models.BooleanField(
                        default=True,
                        help_text="Turn it off only if the server refuses stream_options.",
                        verbose_name="ask for usage",
                    ),
                ),
            ],
            options={
                "verbose_name": "model",
                "verbose_name_plural": "models",
                "ordering": ["position", "pk"],
            },
        ),
        migrations.CreateModel(
            name="ReusedAnswer",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("turn_id", models.UUIDField(db_index=True)),
                ("answer", models.JSONField(null=True)),
                ("stored_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="SettingChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("name", models.CharField(max_length=32)),
                ("tool", models.CharField(blank=True, max_length=64)),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField(null=True)),
                ("inherited", models.PositiveIntegerField(null=True)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("dashboard", "on the dashboard"),
                            ("admin", "in the admin"),
                            ("task", "automatically"),
                        ],
                        max_length=16,
                    ),
                ),
                ("reason", models.CharField(blank=True, max_length=500)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SettingProposal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("name", models.CharField(max_length=32)),
                ("tool", models.CharField(blank=True, max_length=64)),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField(null=True)),
                ("grounds", models.JSONField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("accepted", "Accepted"),
                            ("dismissed", "Dismissed"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="open",
                        max_length=16,
                    ),
                ),
                ("closed_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="SiteBudget",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "is_stopped",
                    models.BooleanField(
                        default=False,
                        help_text="No new paid call starts. Students still get answers from the course.",
                        verbose_name="stop paid calls",
                    ),
                ),
                (
                    "monthly_cap_idr",
                    models.PositiveBigIntegerField(
                        blank=True,
                        help_text="If empty, PANDU_MONTHLY_CAP_IDR applies. 0 in either place forbids paid calls.",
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
                    "course_monthly_cap_idr",
                    models.PositiveBigIntegerField(
                        blank=True,
                        help_text="For courses with no cap of their own. If empty, only the site’s cap holds them.",
                        null=True,
                        verbose_name="monthly cap of a course (Rp)",
                    ),
                ),
                (
                    "student_daily_cap_idr",
                    models.PositiveBigIntegerField(
                        default=5000,
                        help_text="Counted over all of the student’s courses.",
                        verbose_name="daily cap of a student (Rp)",
                    ),
                ),
                (
                    "tax_percent",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        help_text="Added to the cost of each call from now on, such as VAT and card fees.",
                        max_digits=5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="tax and fees (%)",
                    ),
                ),
                (
                    "latency_seconds",
                    models.DecimalField(
                        decimal_places=1,
                        default=Decimal("2.8"),
                        help_text="95 replies in 100 should be whole within this time.",
                        max_digits=3,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0.1")),
                            django.core.validators.MaxValueValidator(60),
                        ],
                        verbose_name="latency target (s)",
                    ),
                ),
            ],
            options={
                "verbose_name": "site budget",
                "verbose_name_plural": "site budget",
            },
        ),
        migrations.CreateModel(
            name="StaleDay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "scope",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Site"), (2, "Course"), (3, "Student")]
                    ),
                ),
                ("period", models.DateField()),
                ("owner_id", models.BigIntegerField()),
                ("spent_idr", models.DecimalField(decimal_places=6, default=0, max_digits=20)),
                ("reserved_idr", models.DecimalField(decimal_places=6, default=0, max_digits=20)),
            ],
        ),
        migrations.CreateModel(
            name="TemplateDraft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tool", models.CharField(max_length=64, verbose_name="tool")),
                (
                    "language",
                    models.CharField(
                        blank=True,
                        choices=[("id", "Indonesian"), ("en", "English")],
                        max_length=8,
                        verbose_name="language",
                    ),
                ),
                ("questions", models.TextField(blank=True, verbose_name="sample questions")),
                ("body", models.TextField(max_length=8000, verbose_name="text")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "ordering": ["-pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="TemplateUse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("turn_id", models.UUIDField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("is_helpful", models.BooleanField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="TemplateVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tool", models.CharField(max_length=64, verbose_name="tool")),
                (
                    "language",
                    models.CharField(
                        blank=True,
                        choices=[("id", "Indonesian"), ("en", "English")],
                        max_length=8,
                        verbose_name="language",
                    ),
                ),
                ("questions", models.TextField(blank=True, verbose_name="sample questions")),
                ("body", models.TextField(max_length=8000, verbose_name="text")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("number", models.PositiveIntegerField()),
            ],
            options={
                "ordering": ["-pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ToolAttempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "timestamp",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("session_id", models.UUIDField()),
                ("turn_id", models.UUIDField(db_index=True)),
                ("tool", models.CharField(max_length=64)),
                ("round", models.PositiveSmallIntegerField()),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("ran", "ran"),
                            ("cached", "cached"),
                            ("refused", "refused"),
                            ("timed_out", "timed out"),
                            ("failed", "failed"),
                        ],
                        max_length=16,
                    ),
                ),
                ("replay", models.PositiveIntegerField(default=0)),
                ("budget", models.PositiveSmallIntegerField()),
                ("latency_ms", models.PositiveIntegerField()),
                ("is_simulated", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="ToolBudget",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tool", models.CharField(max_length=64, verbose_name="tool")),
                (
                    "replays",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Repeated calls allowed in a conversation. Default: 3, or 1 if volatile.",
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(16)],
                        verbose_name="replay budget",
                    ),
                ),
                (
                    "counter_seconds",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Seconds after the tool’s last call until its count starts again. Default: 90.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(86400),
                        ],
                        verbose_name="counter lifetime",
                    ),
                ),
                (
                    "window_seconds",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Seconds for which a result is served again. Default: 900, or 30 if volatile.",
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(86400)],
                        verbose_name="replay window",
                    ),
                ),
                (
                    "timeout_ms",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="In milliseconds. Default: 1400.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20000),
                        ],
                        verbose_name="timeout",
                    ),
                ),
            ],
            options={
                "verbose_name": "tool budget",
                "verbose_name_plural": "tool budgets",
                "ordering": ["tool", "course"],
            },
        ),
        migrations.CreateModel(
            name="TurnMetric",
            fields=[
                ("turn_id", models.UUIDField(primary_key=True, serialize=False)),
                (
                    "timestamp",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("session_id", models.UUIDField()),
                ("days_idle", models.PositiveIntegerField(null=True)),
                ("attempt", models.PositiveIntegerField(default=1)),
                ("is_simulated", models.BooleanField(default=False)),
                ("kind", models.CharField(blank=True, max_length=16)),
                ("agent", models.CharField(blank=True, max_length=16)),
                ("source", models.CharField(blank=True, max_length=16)),
                (
                    "cause",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("no_model", "No model is set"),
                            ("declined", "The student chose no model"),
                            ("refused", "A replay was refused"),
                            ("rounds", "Too many rounds"),
                            ("tool", "A tool failed or timed out"),
                            ("cap", "A cap, or paid calls are stopped"),
                            ("provider", "No model gave an answer"),
                            ("fault", "A fault in Pandu"),
                            ("stopped", "Stopped by the student"),
                        ],
                        max_length=16,
                    ),
                ),
                ("rating", models.CharField(blank=True, max_length=8)),
                ("main_tool", models.CharField(blank=True, max_length=64)),
                ("troubled_tool", models.CharField(blank=True, max_length=64)),
                ("latency_ms", models.PositiveIntegerField(null=True)),
                ("first_text_ms", models.PositiveIntegerField(null=True)),
                ("context_tokens_before", models.PositiveIntegerField(default=0)),
                ("context_tokens_after", models.PositiveIntegerField(default=0)),
                ("cost_idr", models.DecimalField(decimal_places=6, default=0, max_digits=20)),
                (
                    "saved_by_reuse_idr",
                    models.DecimalField(decimal_places=6, default=0, max_digits=20),
                ),
                (
                    "saved_by_refusal_idr",
                    models.DecimalField(decimal_places=6, default=0, max_digits=20),
                ),
                (
                    "saved_by_compaction_idr",
                    models.DecimalField(decimal_places=6, default=0, max_digits=20),
                ),
                ("question_hash", models.CharField(blank=True, max_length=64)),
                ("awaits_comparison", models.BooleanField(default=False)),
                ("similarity", models.FloatField(null=True)),
                ("fresh_similarity", models.FloatField(null=True)),
            ],
            options={
                "db_table": "turn_metrics",
            },
        ),
        migrations.CreateModel(
            name="WebhookCall",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("body", models.JSONField()),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("failures", models.PositiveSmallIntegerField(default=0)),
            ],
        ),
    ]
