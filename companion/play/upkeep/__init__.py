"""Keeping the appliance healthy: the check-up, backups, memory and background work."""
