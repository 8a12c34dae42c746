"""Simulations against a known truth."""
