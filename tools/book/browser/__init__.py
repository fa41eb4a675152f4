"""The Python that only a reader's browser runs, beside lrlib and NumPy."""
