"""What the checker and the engines share: types, the fixed rules, and the IR."""
