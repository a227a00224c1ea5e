"""The referee: rules, saved games, the running match, screens and commands."""
