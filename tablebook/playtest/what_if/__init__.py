"""Questions that take several studies to answer."""
