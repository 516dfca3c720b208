import pytest

from tablerules.diagnostics.wording import counted, plural


@pytest.mark.parametrize(
    ("one", "many"),
    [("card", "cards"), ("ally", "allies"), ("key", "keys"), ("fox", "foxes"), ("y", "ys")],
)
def test_a_noun_takes_its_regular_plural_for_every_number_but_one(one, many):
    assert plural(one) == many
    assert [counted(n, one) for n in (0, 1, 2000)] == [f"0 {many}", f"1 {one}", f"2,000 {many}"]
