# What most written languages share: punctuation and digits. Use it with `imports: neutral`.
# It has the usual scope of negation but no cues, which are a language's own.
format: 1

macros:
  edge: . | ! | ? | ";" | 。 | ¶
  blockers: ', | 、 | ، | — | "(" | ")" | "|" | ":"'
  number: /\d.*/

negation:
  flips_across: '{0..4}'
  back_across: '{0..3}'
