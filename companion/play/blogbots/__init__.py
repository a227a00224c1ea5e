"""A BlogBots league, as rows and choices for the screen."""
