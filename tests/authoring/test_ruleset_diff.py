from difflib import SequenceMatcher
from random import Random

from tablerules.authoring.ruleset_diff import changed_lines


def by_difflib(old, new):
    for kind, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind != "equal":
            yield from (f"- {line}" for line in old[a:b])
            yield from (f"+ {line}" for line in new[c:d])


def test_repeated_and_moved_lines_are_paired_as_difflib_pairs_them():
    random = Random(1)
    for _ in range(2_000):
        lines = "abcdefgh"[: random.randint(1, 8)]
        old, new = (random.choices(lines, k=random.randrange(25)) for _ in range(2))
        assert [*changed_lines("\n".join(old), "\n".join(new))] == [*by_difflib(old, new)]
