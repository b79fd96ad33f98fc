"""What every part of a turn shares: its context, its state, its events and its student."""
