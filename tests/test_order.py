import json

import pytest

from slotsmith import InputError, score

PUB = "name[Juniper], eatType[pub], food[Thai]", "Juniper is a Thai pub, a Thai one."
GAME = "inform(rating[good], genres[puzzle, shooter], player_perspective[first person])", "A good FPS with puzzles."


@pytest.mark.parametrize(
    ("row", "plan", "followed"),
    [
        (PUB, ["name", "food", "eat_type"], 1),
        (PUB, "name, eatType, food", 0),
        (PUB, "name -> food -> eatType", 1),
        (PUB, "name[Juniper], food[Thai], eatType[pub]", 1),
        (PUB, "['name', 'eatType']", 1),
        (PUB, [{"slot": "food", "value": "Thai"}, {"slot": "name", "value": "Juniper"}], 0),
        (PUB, json.dumps([["name", "Juniper"], ["food", "Thai"]]), 1),
        ((PUB[0], "Juniper is a pub."), "name, eatType, food", 0),
        ((PUB[0], "Juniper is a cheap Thai pub."), "name, food, eatType", 0),
        (GAME, "genres[shooter], player_perspective, genres[puzzle], rating", 1),
        (GAME, "player_perspective, genres, genres", 1),
        (GAME, "genres, genres, player_perspective", 0),
        (GAME, "genres[puzzle, shooter]", 0),
    ],
)
def test_order_accuracy(row, plan, followed):
    assert score([(*row, plan)]).order_accuracy == followed


def test_only_rows_with_a_plan_count(write):
    rows = "".join(f'"{PUB[0]}","{PUB[1]}",{plan}\n' for plan in ["name > food", "food > name", ""])
    assert score(write("mr,text,plan\n" + rows, "rows.csv")).order_accuracy == 0.5
    assert score([PUB]).order_accuracy is None


@pytest.mark.parametrize(
    ("plan", "cause"), [("area", "which the MR lacks"), ("food[French]", "lacks"), ("nam", "no slot"), ([3], "no step")]
)
def test_a_plan_that_does_not_fit(plan, cause):
    with pytest.raises(InputError, match=cause):
        score([(*PUB, plan)])
