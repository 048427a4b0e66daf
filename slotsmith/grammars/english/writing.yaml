# How tokens are joined into a text again.
writing:
  sentence_ends: ['.', '!', '?']
  abbreviations: [e.g., i.e., vs., approx., mr., mrs., dr., st., a.m., p.m.]
  no_space_before: ['.', ',', '!', '?', ';', ':', ')', ']', '%', '...', '…', '”', "'s", "'", '/', '—']
  no_space_after: ['(', '[', '£', '$', '€', '#', '“', '/', '—']
  capitals: [I, I'm, I'd, I've, I'll]
  # The article's form is the first whose regex fits the start of the next word. Before "and", "a" is a letter.
  agreeing:
    - an: >-
        (?!(?:and|or|in|is|on|as|at|of|if|it)$)
        (?: (?i: [ai] | e(?!u|w) | o(?!ne\b|nce) | u(?!ni[^nm]|[^\Waeioun][aeiou]|k\b|s\b) | hour | honest | hono | heir | x-?box )
        | [FHLMNRSX] (?![a-z] | [AEIOU][A-Z]{2}) | (?i: f?rpg | fps | mmo | rts ) | 8 | 1[18]\b )
      a: (?!(?:and|or|in|is|on|as|at|of|if|it)$) [\w£$€]
  stand_in: Paris
  conjunction: and
  subject: It
