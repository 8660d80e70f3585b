"""A game's cards in a spreadsheet."""
