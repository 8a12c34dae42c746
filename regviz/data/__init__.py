"""Reading files, the model specification, shipped data and generators."""
