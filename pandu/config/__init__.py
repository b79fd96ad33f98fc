"""Readers and tables behind `pandu.settings`."""
