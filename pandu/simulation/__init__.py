"""Stand-ins for what costs money, for tests, benchmarks and demonstrations."""
