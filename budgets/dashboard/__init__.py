"""The pages under `/ops/`."""
