"""Reads .xlsx and .ods files. It is imported only when a ruleset names one."""
