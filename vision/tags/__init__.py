"""Finding tags in a picture: outlines, codes and the corner fit."""
