"""A request in, a plan out, and the plan carried out."""
