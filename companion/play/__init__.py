"""The running match: one ordered queue that joins game, store, tracker and panel."""
