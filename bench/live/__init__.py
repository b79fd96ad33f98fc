"""What `load` and `faults` share: real processes, a provider that takes its time, and browsers."""
