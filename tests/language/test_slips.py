from language.slips import outcomes

MAIN_GAMES = {"maulwurf": 60, "limits": 60, "muecke-mit-tuecke": 40, "forest-shuffle": 15}


def test_95_percent_of_slips_are_found_on_their_line_with_the_right_suggestion(tmp_path):
    results = [one for name, most in MAIN_GAMES.items() for one in outcomes(name, tmp_path, most)]
    missed = [report for found, report in results if not found]
    assert len(results) > 150
    assert len(missed) <= 0.05 * len(results), "\n".join(missed)
