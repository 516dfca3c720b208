"""Turns steps, procedures and actions into the steps of the IR."""
