"""What a phone shows outside the game itself: menus, builders and the workshop."""
