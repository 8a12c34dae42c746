"""Regression you can explore by hand, in the app or in a notebook."""

from regviz.errors import InputError

__all__ = ["InputError"]
