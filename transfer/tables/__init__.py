"""Store imported tables, all or nothing. Storing the same again changes nothing."""
