"""Larger parts that several screens share: bars, sheets, dials and Why."""
