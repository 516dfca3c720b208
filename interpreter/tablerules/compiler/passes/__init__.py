"""From IR to IR. What is done here serves every back end."""
