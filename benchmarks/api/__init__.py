"""The public API against its peers: each module here offers ``races(size, shape, seed)``."""
