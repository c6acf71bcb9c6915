"""Rows that an import writes ahead of time, in short transactions, while its learner carries on.

They are marked with a bin entry of the import's own, so whatever passes over the bin passes over
them. The import's last part unmarks them. What it leaves, or all if it stops, is destroyed as an
emptied bin's rows are.
"""
