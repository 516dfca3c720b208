"""Lets browsers in: it has the addresses, headers, pages and sockets."""
