# Names from ViGGO's training set, so that one which the MR lacks is noticed. An MR's own names need no listing.
slot: name
values: [
  A Way Out, "Age of Empires II: The Age of Kings", "Age of Wonders II: The Wizard's Throne",
  Alan Wake's American Nightmare, Ancient Cities, Anthem, "Assassin's Creed Chronicles: India", Assassin's Creed II,
  Assetto Corsa, Battlefield V, BioShock, Bus Driver, "Call of Duty: Advanced Warfare",
  "Commandos: Behind Enemy Lines", Crysis, Dance Dance Revolution Universe 3, Diablo II, "Dirt: Showdown", Driver,
  Euro Truck Simulator, F1 2014, Far Cry 3, FIFA 12, Final Fantasy VII, Football Manager 2015, God of War,
  Grand Theft Auto V, "Guitar Hero: Smash Hits", Half-Life 2, "Hellblade: Senua's Sacrifice",
  "Heroes of Might and Magic III: The Restoration of Erathia", Hitman 2, "Horizon: Zero Dawn",
  Lara Croft and the Temple of Osiris, Layers of Fear, Life is Strange, Little Big Adventure, Little Nightmares,
  Madden NFL 15, Mafia, Mass Effect 2, Max Payne, "Metal Gear Solid 3: Snake Eater", Metro 2033, Metro Exodus,
  Metroid Prime Pinball, "Might & Magic: Heroes VI", Mirror's Edge Catalyst, "MotorStorm: Apocalypse", NBA 2K16,
  NBA 2K19, "Need for Speed: Most Wanted", "Need for Speed: Payback", "Need for Speed: Shift",
  "Need for Speed: The Run", Never Alone, NHL 15, Nightshade, Ori and the Blind Forest, Outlast II, Payday 2,
  Portal 2, Quantum Break, Resident Evil 4, Rise of the Tomb Raider, Rocket League, Rollcage, RollerCoaster Tycoon,
  Shadow of the Tomb Raider, Sid Meier's Civilization V, Silent Hill 2, Skyforge, Small World 2, SpellForce 3,
  Spider-Man, StarCraft, Stronghold 2, Super Bomberman, Super Mario World, Superhot, Tetris, The Crew 2,
  The Elder Scrolls Online, "The Elder Scrolls V: Skyrim", The Forest of Doom, The Last of Us,
  "The Legend of Zelda: Ocarina of Time", The Room, The Sims, The Vanishing of Ethan Carter,
  "The Witcher 3: Wild Hunt", The Wolf Among Us, "Tom Clancy's Splinter Cell: Chaos Theory",
  Tom Clancy's The Division, "Tomb Raider: The Angel of Darkness", "Tomb Raider: The Last Revelation",
  Tony Hawk's Pro Skater 3, TrackMania Turbo, Transport Tycoon, Trivial Pursuit, "Uncharted 4: A Thief's End",
  Undertale, "Warcraft III: Reign of Chaos", World of Warcraft, "World of Warcraft: Battle for Azeroth",
  "Worms: Reloaded"]
---
slot: developer
values: [
  2K Boston, 4A Games, Adeline Software International, Allods Online, Attention To Detail, Beenox,
  Bethesda Game Studios, BioWare, Black Hole Entertainment, Blizzard Entertainment, Blizzard North, Bloober Team,
  Capcom Production Studio 4, CD Projekt RED, Chris Sawyer, Climax Studios, Codemasters Birmingham,
  Codemasters Southam, Core Design, Crystal Dynamics, Crytek Frankfurt, Days of Wonder, Dontnod Entertainment,
  EA Canada, EA Digital Illusions CE, EA Redwood Shores, EA Tiburon, Eidos Montréal, Electronic Arts,
  Ensemble Studios, Evolution Studios, Firaxis Games, Firebrand Games, Firefly Studios, Fireproof Games, Fuse Games,
  Ghost Games, Grimlore Games, Guerrilla Games, Hazelight Studios, Hudson Soft, Illusion Softworks, Insomniac Games,
  IO Interactive, Ivory Tower, Konami, Konami Computer Entertainment Japan, Konami Computer Entertainment Tokyo,
  Kunos Simulazioni, Loki Software, Massive Entertainment, Maxis, MicroProse, Moon Studios, Nadeo, Naughty Dog,
  Neversoft Entertainment, Ninja Theory, Nintendo EAD, Overkill Software, Psyonix, Pyro Studios, Red Barrels,
  Red Entertainment Corporation, Reflections Interactive, Remedy Entertainment, Rockstar North, SCS Software,
  SIE Santa Monica Studio, Sledgehammer Games, Slightly Mad Studios, "Spectrum HoloByte, Inc.", Sports Interactive,
  Square, SUPERHOT Team, Tarsier Studios, Team17 Digital Ltd, Telltale Games, The Astronauts, Tin Man Games, tobyfox,
  Triumph Studios, Ubisoft Massive, Ubisoft Montreal, Uncasual Games, Upper One Games, Valve Corporation,
  Visual Concepts, ZeniMax Online Studios]
