import random

from tablerules.language.syntax import parser


def test_a_sound_cache_is_used_and_a_damaged_one_is_built_anew(tmp_path, monkeypatch):
    monkeypatch.setattr(parser, "user_cache_path", lambda *_, **__: tmp_path)
    fresh, builds = parser.build_parser(), []
    monkeypatch.setattr(parser, "build_parser", lambda: builds.append(1) or fresh)
    start_up = parser.expression_parser.__wrapped__
    start_up()
    [file] = tmp_path.iterdir()
    sound, text = file.read_bytes(), "count(c in hand where c.worth > 2)"
    assert start_up().parse(text, start="expression") == fresh.parse(text, start="expression")
    assert len(builds) == 1
    damaged = [b"", sound[:1000]]
    for place in [3, *random.Random(0).sample(range(len(sound)), 6)]:
        damaged.append(sound[:place] + bytes([sound[place] ^ 1]) + sound[place + 1 :])
    for content in damaged:
        file.write_bytes(content)
        assert start_up() is fresh
        assert start_up() is not fresh
