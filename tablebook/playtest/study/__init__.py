"""Running a study, on every core, and the `Study` that a user gets."""
