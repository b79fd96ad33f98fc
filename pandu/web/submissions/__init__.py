"""Make every form safe to send twice."""
