"""Pixels to millimetres: the kit, the camera model, tags, pieces and the tracker."""
