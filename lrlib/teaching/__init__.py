"""What the `lrlib` command does for a class: hand lessons out, and read them back."""
