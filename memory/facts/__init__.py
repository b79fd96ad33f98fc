"""Long-term memory: what students state about themselves, and the sentences of their old turns."""

from memory.facts.extraction import extract_facts

__all__ = ["extract_facts"]
