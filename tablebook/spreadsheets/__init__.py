"""CSV files and Excel workbooks, in and out. It knows nothing of games."""
