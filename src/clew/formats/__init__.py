"""One file a format: a file in, a space out. All parsing lives here."""
