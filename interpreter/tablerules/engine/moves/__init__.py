"""What a seat may do: decisions, their stages, move texts and refusals."""
