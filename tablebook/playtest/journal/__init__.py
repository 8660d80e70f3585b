"""A folder of saved games, read into the tables and the report that a study has."""
