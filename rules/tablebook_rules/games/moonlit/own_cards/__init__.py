"""A designer's own cards: proofread, taken in, and watched in play."""
