"""A corpus of our own making, regular enough for a model to learn in seconds."""

import csv
from random import Random

NAMES = ["Juniper", "Moss Hall", "The Heron", "Saffron Yard"]
WORDINGS = {
    "eatType[pub]": ["is a pub"],
    "eatType[coffee shop]": ["is a coffee shop"],
    "food[Thai]": ["serves Thai food"],
    "food[French]": ["serves French food"],
    "priceRange[cheap]": ["is cheap", "is cheap", "is inexpensive"],
    "area[riverside]": ["is by the river"],
    "familyFriendly[yes]": ["is family-friendly"],
    "familyFriendly[no]": ["is not family-friendly"],
    "near[Old Quay]": ["is near Old Quay"],
}


def write_corpus(path, rows, seed):
    """Texts mostly follow the order of `WORDINGS`, and MRs list their facts the other way round."""
    dice = Random(seed)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["mr", "ref"])
        for _ in range(rows):
            name, drawn = dice.choice(NAMES), dice.sample(list(WORDINGS), dice.randint(1, 4))
            facts = list({fact.split("[")[0]: fact for fact in drawn}.values())
            listed = sorted(facts, key=list(WORDINGS).index)
            first, *rest = (dice.choice(WORDINGS[fact]) for fact in (listed if dice.random() < 0.7 else facts))
            text = f"{name} {first}." + "".join(f" It {wording}." for wording in rest)
            writer.writerow([", ".join([f"name[{name}]", *reversed(listed)]), text])
    return path
