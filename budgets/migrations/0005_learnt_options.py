import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("budgets", "0004_cap_refusals_and_model_turns"),
    ]

    operations = [
        migrations.CreateModel(
            name="LearntOptions",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("route", models.CharField(max_length=32, unique=True)),
                ("model", models.CharField(max_length=255, verbose_name="model")),
                ("options", models.JSONField(default=dict)),
                ("changed_at", models.DateTimeField(auto_now=True, verbose_name="time")),
            ],
            options={
                "verbose_name": "learnt options",
                "verbose_name_plural": "learnt options",
                "ordering": ["model", "pk"],
            },
        ),
        migrations.RemoveConstraint(
            model_name="providermodel",
            name="whole_price",
        ),
        migrations.AddField(
            model_name="ledgerentry",
            name="price_cache_write",
            field=models.DecimalField(
                decimal_places=8, max_digits=20, null=True, verbose_name="cache write price"
            ),
        ),
        migrations.AddField(
            model_name="ledgerentry",
            name="tokens_cache_write",
            field=models.PositiveIntegerField(
                db_default=0, default=0, verbose_name="tokens written to the cache"
            ),
        ),
        migrations.AddField(
            model_name="providermodel",
            name="price_cache_write",
            field=models.DecimalField(
                blank=True,
                decimal_places=6,
                max_digits=10,
                null=True,
                validators=[django.core.validators.MinValueValidator(0)],
                verbose_name="cache write price",
            ),
        ),
        migrations.AlterField(
            model_name="providermodel",
            name="asks_usage",
            field=models.BooleanField(default=True, verbose_name="ask for usage"),
        ),
        migrations.AlterField(
            model_name="providermodel",
            name="limit_field",
            field=models.CharField(
                blank=True,
                choices=[
                    ("max_tokens", "max_tokens"),
                    ("max_completion_tokens", "max_completion_tokens"),
                ],
                help_text="If empty, it is learnt from the model.",
                max_length=32,
                verbose_name="name of the token limit",
            ),
        ),
        migrations.AlterField(
            model_name="providermodel",
            name="reasoning_effort",
            field=models.SlugField(
                blank=True,
                db_index=False,
                help_text="Such as low, or omit to send none. If empty: the least that it takes.",
                max_length=16,
                verbose_name="reasoning effort",
            ),
        ),
        migrations.AlterField(
            model_name="providermodel",
            name="temperature",
            field=models.CharField(
                blank=True,
                choices=[("zero", "Send 0, for steady answers"), ("omit", "Leave it out")],
                help_text="If empty, it is learnt from the model.",
                max_length=8,
                verbose_name="temperature",
            ),
        ),
        migrations.AlterField(
            model_name="providermodel",
            name="thinking_tokens",
            field=models.PositiveIntegerField(
                default=0,
                help_text="Added to the token limit. If 0, it is learnt from the model.",
                validators=[django.core.validators.MaxValueValidator(32000)],
                verbose_name="tokens for thinking",
            ),
        ),
        migrations.AddConstraint(
            model_name="providermodel",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("price_input__isnull", False), ("price_output__isnull", False)),
                    models.Q(
                        ("price_cache_write", None),
                        ("price_cached", None),
                        ("price_input", None),
                        ("price_output", None),
                    ),
                    _connector="OR",
                ),
                name="whole_price",
                violation_error_message="Give both the input and the output price, or no price.",
            ),
        ),
        migrations.AddField(
            model_name="learntoptions",
            name="provider",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                to="budgets.provider",
                verbose_name="provider",
            ),
        ),
    ]
