"""Networks in text."""
