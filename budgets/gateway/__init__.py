"""The one way to a provider. Every call through it is recorded."""
