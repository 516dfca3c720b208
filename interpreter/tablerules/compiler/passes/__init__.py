"""Rewrites the IR. What is done here serves both back ends."""
