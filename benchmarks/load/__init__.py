"""A class on one server, on loopback, through the protocol that browsers use."""
