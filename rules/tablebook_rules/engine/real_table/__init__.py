"""Games that were played with real dice and cards, and noted down."""
