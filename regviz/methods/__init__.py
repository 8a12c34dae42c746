"""Arrays in, frozen results out: one file per method."""
