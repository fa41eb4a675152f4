"""Sphinx's settings. tools/book gathers the pages and runs the build."""

project = html_title = "Logistic regression, from the sigmoid up"
author = "the lrlib authors"
copyright = "2027, under the MIT licence"

extensions = ["myst_nb"]
myst_enable_extensions = ["deflist", "dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"  # the stored outputs are the ones that the tests check
nb_code_prompt_show = "Show the drawing code"
nb_code_prompt_hide = "Hide the drawing code"
nitpicky = True

html_theme = "sphinx_book_theme"
html_theme_options = {
    "navbar_persistent": [],  # the sidebar has a search box already
    "use_download_button": False,  # each lesson links to its own notebook
    "use_fullscreen_button": False,
    "back_to_top_button": False,  # it would cover a picture's labels
    "search_bar_text": "Search the book",
    "footer_content_items": ["author.html", "copyright.html", "licences.html"],
}
html_context = {"default_mode": "auto"}
html_favicon = "static/favicon.svg"
templates_path = ["templates"]
html_copy_source = False
html_static_path = ["static"]
html_css_files = ["katex.min.css", "view.css", "book.css", "live.css"]
html_js_files = [("book.js", {"defer": "defer"})]
mathjax_path = "maths.js"  # KaTeX in its place, at an eighth of the size
