"""What `doctor` checks. It mends nothing, sends no mail and makes no paid call."""
