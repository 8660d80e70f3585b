"""The heuristic bot, and the outlook that lets a search stop early."""
