"""A made-up Czech corpus of guest houses. Its MRs are in English, and its names and adjectives are declined."""

from random import Random

# Nominative, accusative and locative.
NAMES = [
    ("Bílá Růže", "Bílou Růži", "Bílé Růži"),
    ("Zlatá Husa", "Zlatou Husu", "Zlaté Huse"),
    ("Stará Pošta", "Starou Poštu", "Staré Poště"),
    ("Modrá Hvězda", "Modrou Hvězdu", "Modré Hvězdě"),
    ("Tichá Zátoka", "Tichou Zátoku", "Tiché Zátoce"),
    ("Horská Bouda", "Horskou Boudu", "Horské Boudě"),
    ("Veselá Kavka", "Veselou Kavku", "Veselé Kavce"),
    ("Jitřenka", "Jitřenku", "Jitřence"),
    ("Barborka", "Barborku", "Barborce"),
    ("Vyhlídka", "Vyhlídku", "Vyhlídce"),
    ("Kamenná Věž", "Kamennou Věž", "Kamenné Věži"),
    ("Dobrá Naděje", "Dobrou Naději", "Dobré Naději"),
]
NEW_NAMES = [("Zelená Lípa", "Zelenou Lípu", "Zelené Lípě"), ("Černá Vrána", "Černou Vránu", "Černé Vráně")]
OPENINGS = ["{0}", "{0}", "{0}", "Chata {0}", "Doporučuji {1}, která", "Ubytujte se v {2}, která"]
WORDINGS = {
    "price": {
        "cheap": ["je levná", "nabízí levné pokoje", "má nízké ceny", "patří k levným chatám"],
        "moderate": ["má průměrné ceny", "nabízí pokoje za průměrnou cenu", "je ve střední cenové třídě"],
        "expensive": ["je drahá", "nabízí drahé pokoje", "má vysoké ceny", "patří k drahým chatám"],
    },
    "setting": {
        "forest": ["stojí v lese", "leží u lesa", "je obklopená lesem"],
        "lake": ["stojí u jezera", "leží na břehu jezera", "má výhled na jezero"],
        "town": ["stojí ve městě", "leží uprostřed města"],
        "dont_care": ["je kdekoli, na poloze nezáleží", "má libovolnou polohu"],
    },
    "dogs_allowed": {
        "yes": ["je vhodná pro psy", "přijímá psy", "má místo pro psa"],
        "no": ["není vhodná pro psy", "nepřijímá psy", "nemá místo pro psa"],
    },
    "has_sauna": {
        "yes": ["má saunu", "je vybavená saunou", "nabízí vlastní saunu"],
        "no": ["nemá saunu", "není vybavená saunou", "je bez sauny"],
    },
}


def corpus(size, seed=0, names=NAMES, noise=0.05):
    """Rows of an MR and a text. Price goes with setting, and `noise` is the share of facts left unsaid."""
    dice, rows = Random(seed), []
    for _ in range(size):
        name = dice.choice(names)
        facts = {slot: dice.choice(list(WORDINGS[slot])) for slot in dice.sample(list(WORDINGS), dice.randint(1, 3))}
        if facts.get("setting") == "lake" and dice.random() < 0.8:
            facts["price"] = "expensive"
        said = [dice.choice(WORDINGS[slot][value]) for slot, value in facts.items() if dice.random() >= noise]
        if dice.random() < 0.3:
            low, high = dice.randrange(300, 900, 10), dice.randrange(900, 2000, 10)
            facts["rate"] = f"between {low} and {high} Kč"
            said.append(dice.choice([f"stojí od {low} do {high} Kč", f"má pokoje mezi {low} a {high} korunami"]))
        dice.shuffle(said)
        last = f" {said.pop().capitalize()}." if len(said) > 2 else ""
        text = " a ".join(filter(None, [", ".join(said[:-1]), *said[-1:]])) or "je pěkná"
        mr = ";".join(f"{slot}='{value}'" for slot, value in {"name": name[0], **facts}.items())
        rows.append((f"inform({mr})", f"{dice.choice(OPENINGS).format(*name)} {text}.{last}"))
    return rows
