"""Strange Tales of the Moonlit Night."""
