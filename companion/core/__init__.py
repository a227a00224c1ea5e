"""What games are made of: asks, rulings, sheets, dice, geometry and the log."""
