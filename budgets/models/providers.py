"""The providers and models that ops add to the environment's own."""

from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

# A row sends its variable to an address of its own choosing, so it may name no other secret.
KEY_VARIABLE = r"^PANDU_PROVIDER_KEY_[A-Z0-9_]+\Z"


def validate_base_url(text: str) -> None:
    try:
        url = urlsplit(text)
        is_web = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        is_web = False
    if not is_web or not text.isprintable() or " " in text:
        raise ValidationError(_("Give a whole address, such as https://api.example.com/v1."))
    if "@" in url.netloc or url.query or url.fragment:
        raise ValidationError(_("Leave passwords, keys and anything after ? out of the address."))
    if url.path.rstrip("/").endswith("/chat/completions"):
        raise ValidationError(_("Leave /chat/completions off the end of the address."))


class Provider(models.Model):
    name = models.CharField(_("name"), max_length=60, unique=True)
    base_url = models.CharField(
        _("address"),
        max_length=300,
        validators=[validate_base_url],
        help_text=_("Of a server that speaks Chat Completions. It usually ends in /v1."),
    )
    key_variable = models.CharField(
        _("variable that holds the key"),
        max_length=100,
        blank=True,
        validators=[
            RegexValidator(
                KEY_VARIABLE,
                _("Give the variable’s name, not the key. It must start with PANDU_PROVIDER_KEY_."),
            )
        ],
        help_text=_(
            "Such as PANDU_PROVIDER_KEY_BACKUP. Set it in the server’s environment and restart. "
            "Leave it empty if no key is needed."
        ),
    )
    is_active = models.BooleanField(_("active"), default=True)

    class Meta:
        ordering = ["name"]
        verbose_name = _("provider")
        verbose_name_plural = _("providers")
        constraints = [
            models.CheckConstraint(
                condition=models.Q(key_variable="") | models.Q(key_variable__regex=KEY_VARIABLE),
                name="only_provider_keys",
            )
        ]

    def __str__(self) -> str:
        return self.name


class Duty(models.TextChoices):
    ALL = "all", _("Everything")
    ANSWERS = "answers", _("Answers")
    BACKGROUND = "background", _("Summaries and facts")


class LimitField(models.TextChoices):
    MAX_TOKENS = "max_tokens", "max_tokens"
    MAX_COMPLETION_TOKENS = "max_completion_tokens", "max_completion_tokens"


class Temperature(models.TextChoices):
    ZERO = "zero", _("Send 0, for steady answers")
    OMIT = "omit", _("Leave it out")


def _price(label: Any) -> Any:
    return models.DecimalField(
        label,
        max_digits=10,
        decimal_places=6,
        null=True,
        blank=True,
        validators=[MinValueValidator(0)],
    )


class ProviderModel(models.Model):
    """A model to fail over to, or the options of one that the environment names."""

    provider = models.ForeignKey(
        Provider,
        models.CASCADE,
        null=True,
        blank=True,
        verbose_name=_("provider"),
        help_text=_("Leave it empty for the provider in OPENAI_BASE_URL."),
    )
    name = models.CharField(
        _("model"),
        max_length=200,
        help_text=_(
            "Its name at the provider. To set the options of PANDU_MODEL or PANDU_CHEAP_MODEL, "
            "give that name and no provider."
        ),
    )
    duty = models.CharField(_("used for"), max_length=16, choices=Duty, default=Duty.ALL)
    position = models.PositiveSmallIntegerField(
        _("order"),
        default=1,
        help_text=_("The environment’s model is tried first, then the lowest number."),
    )
    is_active = models.BooleanField(_("active"), default=True)

    price_input = _price(_("input price"))
    price_cached = _price(_("cached input price"))
    price_cache_write = _price(_("cache write price"))
    price_output = _price(_("output price"))

    context_window = models.PositiveIntegerField(
        _("context window"),
        null=True,
        blank=True,
        validators=[MinValueValidator(2048)],
        help_text=_("In tokens. If empty: the listed size, else 8192, or 4096 for Ollama."),
    )
    limit_field = models.CharField(
        _("name of the token limit"),
        max_length=32,
        choices=LimitField,
        blank=True,
        help_text=_("If empty, it is learnt from the model."),
    )
    temperature = models.CharField(
        _("temperature"),
        max_length=8,
        choices=Temperature,
        blank=True,
        help_text=_("If empty, it is learnt from the model."),
    )
    reasoning_effort = models.SlugField(
        _("reasoning effort"),
        max_length=16,
        blank=True,
        db_index=False,
        help_text=_("Such as low, or omit to send none. If empty: the least that it takes."),
    )
    thinking_tokens = models.PositiveIntegerField(
        _("tokens for thinking"),
        default=0,
        validators=[MaxValueValidator(32_000)],
        help_text=_("Added to the token limit. If 0, it is learnt from the model."),
    )
    takes_tools = models.BooleanField(_("can use tools"), default=True)
    sees_pictures = models.BooleanField(
        _("can see pictures"),
        default=True,
        db_default=True,
        help_text=_("Untick it to send it none. A model that refuses them is found out by itself."),
    )
    asks_usage = models.BooleanField(
        _("ask for usage"),
        default=True,
    )

    class Meta:
        ordering = ["position", "pk"]
        verbose_name = _("model")
        verbose_name_plural = _("models")
        constraints = [
            models.UniqueConstraint(
                fields=["provider", "name"],
                nulls_distinct=False,
                name="one_row_a_model",
                violation_error_message=_("This provider already has that model."),
            ),
            models.CheckConstraint(
                condition=models.Q(price_input__isnull=False, price_output__isnull=False)
                | models.Q(
                    price_input=None, price_cached=None, price_cache_write=None, price_output=None
                ),
                name="whole_price",
                violation_error_message=_("Give both the input and the output price, or no price."),
            ),
        ]

    def __str__(self) -> str:
        return self.name


class LearntOptions(models.Model):
    """What a model's refusals and replies have shown about how to call it."""

    route = models.CharField(max_length=32, unique=True)
    provider = models.ForeignKey(
        Provider, models.CASCADE, null=True, blank=True, verbose_name=_("provider")
    )
    model = models.CharField(_("model"), max_length=255)
    # Fields of `Dialect`.
    options = models.JSONField(default=dict)
    changed_at = models.DateTimeField(_("time"), auto_now=True)

    class Meta:
        ordering = ["model", "pk"]
        verbose_name = _("learnt options")
        verbose_name_plural = _("learnt options")

    def __str__(self) -> str:
        return self.model


class Circuit(models.Model):
    """A model whose last call failed. Its next success removes the row."""

    route = models.CharField(max_length=32, primary_key=True)
    since = models.DateTimeField(default=timezone.now)
    cause = models.CharField(max_length=200)
    failures = models.PositiveIntegerField(default=0)
    # While it is set, the model gets no calls but one probe each time that it has passed.
    open_until = models.DateTimeField(null=True)
    pause_seconds = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.cause
