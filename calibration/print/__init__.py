"""The kit, and everything else that goes on paper."""
