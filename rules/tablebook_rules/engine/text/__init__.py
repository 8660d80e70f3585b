"""Words: languages, errors, rule text and phrases."""
