"""Check my kit: naming each piece in a picture, grading it, and finding the cause of a poor one."""
