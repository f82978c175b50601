"""Data sets, runs against the most frequent sense, other systems' files, and reports of all these."""
