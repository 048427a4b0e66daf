# Negation and coordination. A pack tunes them by extending the macros below.
macros:
  # A cue stops here: the clause changes, or the negation is spent on an opinion.
  spent: >-
    <clause> | is | are | was | has | that | better | like | love | enjoy | fan | fond | impressed | into
    | care | mind | stand | wrong | disappoint[s|ed] | regret | beat | surprise | wonder | doubt | problem[s] | matter
    | stop[s] | hesitate | forget | worry | shortage | without | longer | other | enough
    | many | idea | tried
  # The only words across which a cue denies a value. "Never disappoints with its curry" denies nothing.
  plain: >-
    <a> | <adverb> | <be> | any | yet | either | much | at | of | on | in | to | for | as | by | from | it | have | has
    | had | get[s] | got | receive[d] | offer[s|ed|ing] | serve[s|d] | serving | sell[s] | provide[s] | do | does | find
    | feature[s|d] | include[s|d] | support[s|ed] | available | located | situated | found | considered | known
    | call[ed] | come[s] | came | out | release[d] | made | make | run[s] | play[ed|able] | ported | near | close | next
    | anywhere | what | you | would | 'd | use[s] | launch[ed] | arrive[d] | reach[ed] | big | huge | real | such
    | rated | score[d] | earn[s|ed] | given | awarded | charge[s] | cost[s] | priced | sold | shown | seen | viewed
    | classed | described | developed | published | aimed | meant | intended | look | expect | count[s] | qualif(y|ies)
  # Nouns that may trail a mention: "Linux version".
  tail: version[s] | option[s] | support | user[s] | one
  lead_in: (think | believe | say) [that] {1..3} <be> | <tail> of {1..2} <be>
  there: available | supported | included | offered | present | possible | provided | served | an option | on offer
  # Only these may follow a cue that looks back. After "not available on", it must be looking ahead.
  closing: >-
    <break> | <preposition> | and | but | or | at | in | here | yet | either | so | though | however | sadly
    | unfortunately
  people: of | people | customers | guests | diners | visitors | players | gamers | reviewers | critics | reviews
  preposition: on | for | to | via | through | with | as | from | by

negation:
  cues:
    - name: not
      match: >-
        <not> | no [longer] | non[e] | neither | nor [<auxiliary> (it | they)] | without | hardly | by no means
        | nowhere | far from | (anything | everything | all) but | yet to | fail[s|ed] to
        | (under no circumstances | on no account | in no way) [<auxiliary>]
        | (mistake | wrong | stretch) to (think of | call | describe | say | expect)
        | (nobody | no one) (would | could | can) [ever] (call | describe | say | mistake)
      negates: next
    - name: lack
      match: >-
        lack[s|ed|ing] | absence | missing | skip[s|ped] | omit[s|ted] | exclud(es|ing) | except | (, | —) minus | sans
        | zero | unavailable | unsupported | absent (from | on) | (no | never any) (sign | trace | mention) of
        | rather than | instead of | as opposed to | unlike | omission
        | (wish[ed] | if only) [that] [<it> | they | there]
        (had | <be> | came | ran | offered | served | allowed | supported) | ditch[es|ed] | forgo[es] | eschew[s]
        | devoid | (would | could) ['ve | have] be[en] [so] [much] better (with | if it had)
      negates: next
    - name: nothing-about
      match: nothing
      before: '{1..3} about'
      negates: next
    - name: seeming   # "it looks like a pub but …"
      match: (look[s] | seem[s] | sound[s] | feel[s]) like | (pass[es] | mistaken) for
      before: '{1..5 until <clause>} [,] (but | yet)'
      not_before: you | i | we
      negates: next
    - name: past
      match: >-
        used to (be | serve | have) | former[ly] | (was | were) once | (pulled | removed | delisted | withdrawn) from
      negates: next
    - name: absent
      match: >-
        <not> <adverb>*2 [yet | been | be] (<there> | released | made | exist[s] | happen[ed] | materiali(s|z)ed | came
        | arrived | appeared | planned | (play | get | got | have | carry | support | run | stock | sell | list | see
        | saw | receive[d]) [<it> | one | (the | this) (game | title) | a <tail>] | so lucky | reach[ed] | made it to
        | came to | invited) | [left] (unavailable | unsupported) | missing | absent | <be> lacking | non-existent
        | <be> (dropped | cancel[l]ed | scrapped) | (has | have | is) yet to
        (appear | arrive | happen | surface | materiali(s|z)e | be (released | made)) | out of luck | left out
        | miss[ed] out | nowhere to be (found | seen) | a no go | (look | go) elsewhere | off the (table | menu)
      not_before: >-
        [yet | either] ({1..1 until <closing>} | <preposition> {1..1 until <it>})
      negates: previous
    - name: ellipsis
      match: <auxiliary> not | (is|are|was|do|does|did|has|ca|wo)n't | cannot
      before: <break>
      negates: previous
    - name: answer
      match: >-
        [<label> | <be>] (no | none | nope | false | ❌ | ✗ | ✘)
        | <label> [<adverb> | [i 'm] afraid] not [<there> | really | recommended | at all | in the (least | slightest)
        | a (bit | chance) | yet | quite | exactly | any-more]
      before: <break> | <and> | but
      negates: previous
    - name: idiom
      match: >-
        <not> (only | just | merely | simply | to mention | to be missed | least | surprisingly | miss [out on])
        | <not> [<adverb>] far | no (doubt | wonder | matter | frills | nonsense | fuss | less | ordinary | further)
        | no run of the mill | <not> (your | an | the) (ordinary | typical | usual | everyday) | why not | or not
        | (<not> | no) (lack[s|ing] | without | exclude | missing) | second to none | like no other | none other
        | unlike (most | many | [some | the] other) | <not>
        (ban[s] | bar | forbid | prohibit | turn away | unsuitable | unavailable) | non (stop | smoking) | <not> you
        | find lacking | <not> (find | get | ask for) [a | any] (better | finer | more)
        | (have not | (has|have)n't) [yet] (tried | played | heard | visited)
      negates: nothing
    - name: question   # "Isn't it cheap?" says that it is
      match: (is|are|was|were|do|does|did|has|have|would)n't
      after: <edge>
      before: '{1..20 until <edge>} ?'
      negates: nothing
    - name: heading   # of a list, whose items follow
      match: (<not> <plain>*3 | unavailable [on | for] | unsupported | missing [from] | lacks | no) [<tail>] <colon> [¶]
      across: <tail>*2 ¶ [• | + | ❌ | <number> .] <plain>*2
      before: ¶
      negates: next
    - name: unsure
      match: >-
        (<not> [<adverb>] (sure | certain | clear | know[n] | say | tell | confirm[ed]) | unsure | unclear | unknown
        | uncertain | no (idea | word | information | details) [yet] [on | about | as to]
        | (nobody | no one) (knows | has (said | confirmed)) | to (ask | check | see | find out) | remains to be seen)
        (if | whether)
      not_before: you | i | we
      across: '{0..8 until <clause>}'
      negates: next
      doubts: yes
    - name: others   # "Most pubs are dear, but …" is about other pubs
      match: (most | many | other) [other]
      after: <edge>
      not_before: <people>
      before: '{1..9 until <clause>} [,] (but | whereas | yet)'
      across: '{0..8 until <clause>}'
      negates: next
      doubts: yes
    - name: neighbours
      match: >-
        (while | whereas | although | though) ([the] (other | neighbo[u]ring | nearby | surrounding) | most | many
        | its (neighbo[u]rs | rivals | competitors))
      not_before: <people>
      across: '{0..8 until <clause>}'
      negates: next
      doubts: yes
    - name: counterfactual
      match: if (it | they) (was|were|did|had)n't | had (it | they) not | (should not | shouldn't) have
      negates: nothing
  flips_across: >-
    [<aside> | <lead_in>] [[available] yet] {0..7 until <spent>} [(that | which | where) [<be>] {0..3 until <spent>}]
  denies_across: '[<aside> | <lead_in>] <plain>*6'
  back_across: >-
    <tail>*2 [(for | in | of) <it>] [<aside> | though | however | [,] [which] (it | you)] [<auxiliary>] [<adverb>]
    [<be> | (need | have) to] [<aside>] <adverb>*2
  passed_on_by: (for | to | that | which | where | suitable | suited) {1..1 until <a>}
  settled_after: (<be> | available | out | runs | released | it) (on | for)
  shared_by: >-
    <tail>*2 [,] [and] ["/"] (or | nor) [even] <plain>*3
    | <tail>*2 (, | — | . | ";") [and] [the] (same (goes | is true) | ditto | likewise) [for | of | with]
  listed_by: <tail>*2 (, | "/" | [,] <and>) [<a>] | <tail>*2 (<and> | ,) <preposition> | in [<a>]
