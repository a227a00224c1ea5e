"""Dialogs that open over a screen: the keyboard, the keypad, lists and confirmations."""
