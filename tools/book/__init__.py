"""Build the lessons, the docs and a reference into a static site. Run `make site`."""
