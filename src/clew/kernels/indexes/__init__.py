"""What `prepare` builds, and the searches that use it."""
