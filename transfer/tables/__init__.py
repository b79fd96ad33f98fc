"""Store what was read, all or nothing. Storing the same again changes nothing."""
