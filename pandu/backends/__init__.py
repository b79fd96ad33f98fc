"""Django backends for the cache and for files."""
