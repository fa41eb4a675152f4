// Replaces the theme's 1.5 MB of icons. Its web font has the few that the book uses.
