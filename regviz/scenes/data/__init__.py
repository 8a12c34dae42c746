"""Your data."""

from regviz.scenes.common.page import Page
from regviz.scenes.data import columns, matrix, preview

PAGE = Page("data", "Your data", (preview.VIEW, columns.VIEW, matrix.VIEW))
