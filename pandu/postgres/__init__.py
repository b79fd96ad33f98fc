"""Django's PostgreSQL backend, made to outlast a restart and to work behind a pooler."""
