"""Reads cards and tables from spreadsheets, as their designers keep them."""
