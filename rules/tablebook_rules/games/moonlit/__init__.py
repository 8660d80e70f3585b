"""Strange Tales of the Moonlit Night (月夜异闻录).

Its designer asks that it not be misappropriated.
"""
