"""From tags to the table: the lens, the rig, anchors, pieces, the ruler and obstacles."""
