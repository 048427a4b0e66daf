import pytest
from conftest import EXAMPLES

from slotsmith import Aligner, InputError, explain, load_pack
from slotsmith.authoring.fixtures import check_fixtures

COLOUR = "slot: colour\nrules: [{match: %s, value: red}]\n"


def stated(aligner, text):
    return [str(mention.fact) for mention in aligner.align(None, text).mentions]


@pytest.mark.parametrize("pack", ["e2e", "viggo", EXAMPLES / "terraces.yaml"])
def test_fixtures_pass(pack):
    report = check_fixtures(load_pack(pack))
    assert report.checks > 100
    assert report.failures == []


def test_every_shared_cue_has_a_fixture(e2e, viggo):
    won = {
        candidate.rule
        for aligner in (e2e, viggo)
        for located in aligner.pack.fixtures
        for candidate in explain(aligner, None, located.fixture.text).candidates
        if candidate.won
    }
    assert {rule.id for rule in e2e.pack.rules if rule.id.startswith("negation/")} <= won


def test_failures_are_told_apart(write):
    pack = write("""
        imports: english
        ---
        slot: colour
        rules: [{match: red, value: red}, {match: pink, value: red}, {match: blue, value: blue}]
        say: {red: is red, blue: is azure}
        tests:
          - {text: It is scarlet., finds: {scarlet: red}}
          - {text: A red herring., finds: {}}
          - {text: It is pink., finds: {pink: blue}}
        """)
    kinds = [failure.kind for failure in check_fixtures(load_pack(pack)).failures]
    assert kinds == ["missed", "noisy", "wrong", "untested", "say"]


def test_all_mistakes_come_in_one_run_with_place_caret_and_remedy(write):
    pack = write("""
        slot: colour
        values: [red]
        macros: {shade: dark | light}
        rules:
          - match: <shad> red
            value: red
          - match: (very red
            value: reed
            prioirty: 1
        """)
    with pytest.raises(InputError) as error:
        load_pack(pack)
    message = str(error.value)
    assert message.startswith("4 mistakes")
    assert (
        f"{pack}:5:13: unknown macro <shad>\n    - match: <shad> red\n{' ' * 14}^\n  Did you mean 'shade'?" in message
    )
    for part in ":7:12: '(' is never closed", ":8:12: 'reed' is no value", "Did you mean 'priority'?":
        assert part in message


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("macros: {a: <b>, b: <a>}\n---\n" + COLOUR % "<a>", "macros call each other"),
        (COLOUR % "'[red]'", "matches an empty text"),
        (COLOUR % "'a {0..99} b'", "out of range"),
        (COLOUR % "/(/", "a bad regex"),
        (COLOUR % ("'" + "[a " * 200 + "]" * 200 + " b'"), "nested too deeply"),
        (COLOUR % "a" + "slot: again", "given twice"),
        ("format: 2\n---\n" + COLOUR % "a", "Upgrade slotsmith"),
        ("extends: nowhere", "no pack 'nowhere'"),
        ("extends: pack0.yaml", "extends or imports itself"),
        ("slot: [unclosed", "not YAML"),
        ("macros: {a: b}", "declares no slot"),
    ],
)
def test_a_mistake_names_its_cause(write, source, cause):
    with pytest.raises(InputError, match=cause):
        load_pack(write(source))


def test_loading_builds_no_objects(write, tmp_path):
    with pytest.raises(InputError):
        load_pack(write(f"slot: !!python/object/apply:os.mkdir ['{tmp_path / 'made'}']"))
    assert not (tmp_path / "made").exists()


def test_yaml_booleans_stay_words(write):
    assert stated(Aligner(write("slot: power\nrules: [{match: on, value: yes}]")), "It is on.") == ["power[yes]"]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        ("match: red, priority: 1", "match: dark red"),
        ("match: dark red", "match: red"),
        ("match: dark red", "match: '{1..1} red'"),
        ("match: red, after: dark", "match: red"),
    ],
)
def test_the_order_of_rules_never_decides(write, winner, loser, step):
    rules = ", ".join([f"{{{winner}, value: won}}", f"{{{loser}, value: lost}}"][::step])
    assert stated(Aligner(write(f"slot: s\nrules: [{rules}]")), "dark red") == ["s[won]"]


def test_a_pack_extends_another():
    aligner = Aligner(EXAMPLES / "terraces.yaml")
    assert stated(aligner, "This pub has no patio and costs peanuts.") == [
        "eatType[pub]",
        "terrace[no]",
        "priceRange[cheap]",
    ]


def test_a_slot_with_no_rules_finds_its_values_as_written(write):
    assert stated(Aligner(write("slot: colour\nvalues: [red | scarlet, blue]")), "A scarlet car.") == ["colour[red]"]


def test_special_values_and_a_slot_given_twice(write):
    pack = write("""
        slot: size
        type: open
        special: [dontcare]
        rules: [{match: any size, value: dontcare}]
        """)
    aligner = Aligner(pack)
    assert aligner.align("size[dontcare]", "Any size will do.").ok
    assert list(map(str, aligner.align("size[huge], size[tiny]", "One is huge.").missing)) == ["size[tiny]"]


def test_a_changed_pack_or_parent_is_compiled_again(write):
    write(COLOUR % "red", "parent.yaml")
    child = write("extends: parent.yaml")
    before = Aligner(child)
    write(COLOUR % "rot", "parent.yaml")
    after = Aligner(child)
    assert (stated(before, "rot"), stated(after, "rot")) == ([], ["colour[red]"])
    assert before.pack.hash != after.pack.hash


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-9], lambda b: b.replace(b"red", b"rad")])
def test_a_damaged_cache_is_harmless(write, tmp_path, monkeypatch, damage):
    monkeypatch.setenv("SLOTSMITH_CACHE", str(tmp_path / "cache"))
    pack = write(COLOUR % "red")
    load_pack(pack)
    (entry,) = (tmp_path / "cache").iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert stated(Aligner(pack), "red") == ["colour[red]"]


def test_a_cache_that_cannot_be_written_is_harmless(write, monkeypatch):
    monkeypatch.setenv("SLOTSMITH_CACHE", str(write("a file, not a folder")))
    assert stated(Aligner(write(COLOUR % "red")), "red") == ["colour[red]"]
