"""Mentoring slots, live classes and bookings."""
