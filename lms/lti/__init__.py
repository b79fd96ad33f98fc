"""The LTI 1.3 tool: registration, launches, deep linking and services."""
