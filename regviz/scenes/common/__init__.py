"""What the views of every page share."""
