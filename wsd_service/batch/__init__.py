"""Tagging corpora. A driver reads the inputs and cuts them into chunks; workers turn each chunk into output.

Where the cuts fall depends on the inputs alone, so the output is the same whoever does the work.
"""
