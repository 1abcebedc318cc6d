"""A caller's own function or dict."""
