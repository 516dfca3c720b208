"""The way in: addresses, headers, pages and sockets."""
