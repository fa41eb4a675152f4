"""Run each lesson, and keep what the book needs to come alive with no kernel."""
