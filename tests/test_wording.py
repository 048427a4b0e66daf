import pytest

from slotsmith import InputError, Wording, prepare, read_examples


def test_names_become_placeholders_and_sentences_are_marked(e2e):
    tokens = Wording(e2e).delexicalize("name[The Eagle], near[Ranch]", "The Eagle's near Ranch. It costs £20-25!")
    assert " ".join(tokens) == "NAME 's near NEAR . <sent> it costs £20-25 !"


@pytest.mark.parametrize(
    ("value", "mark"), [("oldest", "V_S"), ("old", "V_R"), ("new", "C_R"), ("most fun", "C_S"), ("modest", "C_R")]
)
def test_the_specifier_shows_its_features(viggo, value, mark):
    tokens = Wording(viggo).delexicalize(f"request(specifier[{value}])", f"Name one {value} game.")
    assert tokens[2] == f"SPECIFIER_{mark}"


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        ("try the NAME . <sent> it is chinese , for £20-25 .", "Try The Eagle. It is Chinese, for £20-25."),
        ("a indian pub , an european one , a hour away", "An Indian pub, a european one, an hour away"),
        ('NAME \'s food ( i think ) is " ok " .', 'The Eagle\'s food (I think) is "ok".'),
        ("a NEAR -like place , e.g. this", "An iBar-like place, e.g. this"),
        ("a NAME regular", "An Eagle regular"),
        ("the kids ' menu is 'great ' at www.bar.example", "The kids' menu is 'great' at www.bar.example"),
        ("NEAR is rated a and is open", "iBar is rated a and is open"),
    ],
)
def test_what_a_person_reads(e2e, tokens, text):
    assert Wording(e2e).relexicalize("name[The Eagle], near[iBar]", tokens) == text


def test_two_values_of_a_slot(viggo):
    mr, text = "recommend(name[Moss], name[Ashfall 2])", "Ashfall 2 beats Moss."
    tokens = Wording(viggo).delexicalize(mr, text)
    assert (tokens[::2], Wording(viggo).relexicalize(mr, tokens)) == (["NAME_2", "NAME"], text)


@pytest.mark.parametrize("text", ["By Heron, Inc. It is fun.", "Heron, Inc. made it.", "It is by Heron, Inc."])
def test_a_value_that_ends_in_a_full_stop(viggo, text):
    mr, wording = "inform(developer[Heron, Inc.])", Wording(viggo)
    assert wording.relexicalize(mr, wording.delexicalize(mr, text)) == text


@pytest.mark.parametrize("tokens", ["", "NAME is <unk>", "NAME 's p@@ ub", "H-0 -0.3 NAME"])
def test_leftovers_of_a_model_are_no_text(e2e, tokens):
    with pytest.raises(InputError, match=r"no word|no tokens"):
        Wording(e2e).relexicalize("name[Juniper]", tokens)


def test_a_placeholder_needs_its_value(e2e):
    with pytest.raises(InputError, match="no value for the placeholder NEAR"):
        Wording(e2e).relexicalize("name[Juniper]", "NAME is near NEAR")


def test_the_round_trip_on_viggo(data, tmp_path):
    train, valid = data / "viggo/viggo-train.csv", data / "viggo/viggo-valid.csv"
    wording = prepare(train, valid, output=tmp_path).wording
    same = [wording.relexicalize(mr, wording.delexicalize(mr, text)) == text for mr, text, _ in read_examples(valid)]
    assert sum(same) / len(same) > 0.95


def test_a_name_that_starts_with_a_mark_still_opens_the_sentence(e2e):
    assert Wording(e2e).relexicalize("name[#1 Grill]", "NAME is open .") == "#1 Grill is open."
