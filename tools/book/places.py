"""Where the build reads and writes."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
BUILD = ROOT / "build"
MODULES = BUILD / "node_modules"
WHEELS = BUILD / "wheels"  # NumPy for the browser
RECORDED = BUILD / "recorded"  # kept between builds
PAGES = BUILD / "pages"  # what Sphinx reads
SITE = BUILD / "site"
COLAB = BUILD / "colab"
