"""Who is sent students' text, as the site is set up now."""

from dataclasses import dataclass

from budgets.gateway.addresses import host_of, is_local
from budgets.gateway.routes import ModelRoute, configured_routes
from budgets.models import Purpose

_KNOWN = {
    "anthropic.com": "Anthropic",
    "azure.com": "Microsoft Azure",
    "deepseek.com": "DeepSeek",
    "googleapis.com": "Google",
    "groq.com": "Groq",
    "mistral.ai": "Mistral",
    "openai.com": "OpenAI",
    "openrouter.ai": "OpenRouter",
}


@dataclass(frozen=True)
class Recipient:
    name: str
    host: str
    # On this machine, or on its private network.
    is_local: bool
    purposes: tuple[Purpose, ...]


def recipients() -> list[Recipient]:
    """List the providers that may be sent students' text, failovers included."""
    purposes: dict[tuple[str, str], dict[Purpose, None]] = {}
    background = configured_routes(Purpose.SUMMARY)
    for purpose in Purpose:
        for route in configured_routes(purpose) if purpose is Purpose.ANSWER else background:
            if not route.obstacle:
                purposes.setdefault(_name_and_host(route), {})[purpose] = None
    return [
        Recipient(name, host, is_local(host), tuple(served))
        for (name, host), served in purposes.items()
    ]


def _name_and_host(route: ModelRoute) -> tuple[str, str]:
    host = host_of(route.server.base_url)
    default = route.options.provider.name if route.options.provider else host
    return _KNOWN.get(".".join(host.split(".")[-2:]), default), host
