"""A designer's own troops and locations: proofread, worded, and taken in."""
