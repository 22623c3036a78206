from tests.table import Table


def test_award_divides_among_those_in_town_or_those_named(run, tmp_path):
    path = tmp_path / "keep.campaign"
    assert run("new", path, "--preset", "by-the-book", "--preset", "bx")[0] == 0
    with Table(path) as table:
        ana, bo = table.character("Ana", str=16), table.character("Bo")
    status, said, *_ = run("award", path, "6 x Goblin and 1 x Ogre")
    assert status == 0
    assert "Ana: 85.25 XP (155 XP ÷ 2, +10%)" in said
    assert run("award", path, "1,000 XP", "--only", "bo")[0] == 0
    for wrong in (["0"], ["6 gobblins"], ["50", "--only", "Cy"], [""]):
        assert run("award", path, *wrong)[0] != 0
    with Table(path) as table:
        assert (table.xp(ana), table.xp(bo)) == (85.25, 1_077.5)
