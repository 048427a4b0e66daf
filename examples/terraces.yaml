# The e2e pack, with one more slot and one more way to say "cheap".
format: 1
extends: e2e
---
slot: terrace
type: boolean
macros:
  outside: outdoor | outside | open-air
rules:
  - match: terrace | patio | beer garden | <outside> (seating | table[s])
    value: yes
  - match: indoor[s] only
    value: no
say: {yes: has a terrace, no: has no terrace}
tests:
  - text: There is no outdoor seating, so it is indoors only.
    finds: {outdoor seating: no, indoors only: no}
---
slot: priceRange
rules:
  - {name: peanuts, match: 'cost[s] peanuts', value: cheap}
tests:
  - {text: Lunch costs peanuts., finds: {costs peanuts: cheap}}
