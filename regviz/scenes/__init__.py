"""One folder per page, one file per view: data and settings in, a scene out."""
