import json

PACK = """
    slot: colour
    rules:
      - {match: red, value: red}
      - {match: rose, value: red, name: rose}
      - {match: teal, value: blue}
    """
ROWS = """
    mr,text
    colour[red],A red car.
    colour[red],A scarlet car.
    colour[red],One scarlet bus.
    colour[blue],Prices rose.
    """


def test_coverage(cli, write):
    arguments = "rules", "coverage", write(PACK), write(ROWS, "rows.csv")
    report = json.loads(cli(*arguments, "--format", "json")[1])
    assert report["facts"][0] == {"slot": "colour", "value": "red", "in_mr": 3, "found": 1, "found_without": 1}
    assert report["never_fired"] == ["colour/blue"]
    assert report["mostly_disagree"] == [{"rule": "colour/rose", "fired": 1, "disagreed": 1}]
    assert (report["unexplained"][0]["phrase"], report["unexplained"][0]["rows"]) == ("scarlet", 2)
    assert "scarlet (2)" in cli(*arguments)[1]


def test_diff(cli, write):
    new = write(PACK.replace("rose, value: red, name: rose", "scarlet, value: red, name: scarlet"))
    _, out, _ = cli("rules", "diff", write(PACK), new, write(ROWS, "rows.csv"))
    assert "colour/scarlet: 2 gained, 0 lost" in out
    assert "colour/rose: 0 gained, 1 lost" in out
    assert "3 rows change: 2 closer" in out


def test_an_untested_rule_fails_the_command(cli, write):
    code, out, _ = cli("rules", "test", write(PACK))
    assert (code, out.count(": untested:")) == (1, 3)


def test_expand(cli):
    assert cli("rules", "expand", "kid[s] (safe | friendly)")[1] == "4\n"
    assert cli("rules", "expand", "kid[s]", "--list")[1] == "kid\nkids\n"
