# Each case is about the key "size" on one host. A rule is namespaced unless it says cluster, and says nothing
# (no match) unless told otherwise. A missing "has" or "wants" means no label.

- name: a match gives its value
  rules: [{name: a, value: large, says: match}]
  wants: large
  holds: [a]
- name: a match can give the empty value
  rules: [{name: a, value: "", says: match}]
  wants: ""
  holds: [a]
- name: a match replaces someone else's value
  has: manual
  rules: [{name: a, value: large, says: match}]
  wants: large
  holds: [a]
- name: a computed value is given
  rules: [{name: a, cluster: true, computes: "256", says: match}]
  wants: "256"
  holds: [a]
- name: a failure gives the error label
  rules: [{name: a, value: large, says: error}]
  wants: QUERYERROR-large
- name: a failure with no value gives the bare error label
  rules: [{name: a, value: "", says: error}]
  wants: QUERYERROR
- name: an error label is cut to a legal value
  rules: [{name: a, value: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-bbbbbbbbbbb, says: error}]
  wants: QUERYERROR-aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa

- name: a match beats a failure of the same priority
  rules: [{name: a, value: small, says: error}, {name: b, value: large, says: match}]
  wants: large
  holds: [b]
- name: a failure beats a match of lower priority
  rules: [{name: a, value: small, says: match}, {name: b, cluster: true, priority: 1, value: large, says: error}]
  wants: QUERYERROR-large
  shadowed: [a]
- name: a higher priority that does not match has no say
  rules: [{name: a, cluster: true, priority: 9, value: large}, {name: b, cluster: true, priority: -1, value: small, says: match}]
  wants: small
  holds: [b]
- name: a namespaced rule beats a cluster-wide one, which is no tie
  rules: [{name: a, cluster: true, value: small, says: match}, {name: b, value: large, says: match}]
  wants: large
  holds: [b]
  shadowed: [a]
- name: a cluster-wide match beats a namespaced failure
  rules: [{name: a, value: small, says: error}, {name: b, cluster: true, value: large, says: match}]
  wants: large
  holds: [b]
- name: the first name wins a tie
  rules: [{name: b, value: large, says: match}, {name: a, value: small, says: match}]
  wants: small
  holds: [a]
  shadowed: [b]
  tied: [a, b]
- name: one key and value twice means or
  has: large
  rules: [{name: a, value: large}, {name: b, value: large, says: match}]
  wants: large
  holds: [b]
- name: two matches with one value both hold
  rules: [{name: a, value: large, says: match}, {name: b, value: large, says: match}]
  wants: large
  holds: [a, b]
- name: a tie below the winner is none
  rules: [{name: a, value: small, says: match}, {name: b, value: medium, says: match}, {name: c, cluster: true, priority: 1, value: large, says: match}]
  wants: large
  holds: [c]
  shadowed: [a, b]

- name: with no winner, a label that we wrote goes
  has: anything
  written: true
- name: with no winner, an error label goes
  has: QUERYERROR-large
- name: with no winner, a rule's value goes
  has: large
  rules: [{name: a, value: large}]
- name: with no winner, a deleted rule's value goes
  has: large
  rules: [{name: a, value: large, deleting: true}]
- name: with no winner, someone else's label stays
  has: manual
  rules: [{name: a, value: large}]
  wants: manual
- name: a computed rule does not own someone else's empty value
  has: ""
  rules: [{name: a, cluster: true, computes: x}]
  wants: ""

- name: a host with no inventory keeps a label that we wrote
  noInventory: true
  has: large
  written: true
  wants: large
- name: a host with no inventory keeps a live rule's label
  noInventory: true
  has: large
  rules: [{name: a, value: large}]
  wants: large
- name: a host with no inventory loses a deleted rule's label
  noInventory: true
  has: large
  rules: [{name: a, value: large, deleting: true}, {name: b, value: small}]
- name: a host with no inventory loses a deleted rule's error label
  noInventory: true
  has: QUERYERROR-large
  rules: [{name: a, value: large, deleting: true}]
- name: a host with no inventory keeps a label that a successor could give
  noInventory: true
  has: large
  rules: [{name: a, value: large, deleting: true}, {name: b, cluster: true, value: large}]
  wants: large
- name: a host with no inventory loses what we wrote for a deleted computed rule
  noInventory: true
  has: "256"
  written: true
  rules: [{name: a, cluster: true, computes: x, deleting: true}]
- name: a host with no inventory keeps someone else's label when a computed rule goes
  noInventory: true
  has: manual
  rules: [{name: a, cluster: true, computes: x, deleting: true}]
  wants: manual

- name: a pin beats an overridable rule
  pin: small
  rules: [{name: a, value: large, says: match, overridable: true}]
  wants: small
  shadowed: [a]
- name: a pin can remove the label
  pin: "-"
  has: large
  rules: [{name: a, value: large, says: match, overridable: true}]
  shadowed: [a]
- name: a pin holds with no rule
  pin: small
  wants: small
- name: a pin changes nothing with no rule and no inventory
  pin: small
  noInventory: true
  has: large
  wants: large
- name: a pin changes nothing with no inventory and a rule that is being deleted
  pin: "-"
  noInventory: true
  has: large
  rules: [{name: a, value: large, deleting: true, overridable: true}]
  wants: large
- name: a pin holds with no inventory where a live rule consents
  pin: small
  noInventory: true
  rules: [{name: a, value: large, overridable: true}]
  wants: small
- name: one rule that is not overridable voids a pin, even if it does not match
  pin: small
  rules: [{name: a, value: large, says: match, overridable: true}, {name: b, value: medium}]
  wants: large
  holds: [a]
  ignoredPin: AgentClassification b is not overridable
- name: a rule that is being deleted voids no pin
  pin: small
  rules: [{name: a, value: large, deleting: true}]
  wants: small
- name: an illegal pin is ignored
  pin: very large
  ignoredPin: not a legal label value
- name: a pin cannot forge an error label
  pin: QUERYERROR-x
  ignoredPin: reserved

- name: a held rule keeps a catch-all from a host that has its label
  has: large
  written: true
  rules: [{name: a, cluster: true, priority: 1, value: large, says: held}, {name: b, value: small, says: match}]
  wants: large
  shadowed: [b]
- name: a held rule keeps a catch-all from a host without the label
  rules: [{name: a, cluster: true, priority: 1, value: large, says: held}, {name: b, value: small, says: match}]
  shadowed: [b]
- name: a match beats a held rule of the same priority
  rules: [{name: a, cluster: true, value: large, says: held}, {name: b, cluster: true, value: small, says: match}]
  wants: small
  holds: [b]
- name: a held rule does not keep the label of one that is being deleted
  has: small
  rules: [{name: a, cluster: true, value: large, says: held}, {name: b, value: small, deleting: true}]
- name: a rule that is not portable leaves its key alone, whatever other rules and pins say
  has: theirs
  written: true
  pin: tiny
  rules: [{name: a, value: large, says: held, yields: true, overridable: true}, {name: b, cluster: true, priority: 9, value: small, says: match, overridable: true}]
  wants: theirs
  shadowed: [b]
- name: a held rule moves no label by refusing a pin
  has: huge
  pin: huge
  rules: [{name: a, cluster: true, priority: -1, value: tiny, says: held}, {name: b, value: small, says: match, overridable: true}]
  wants: huge
  shadowed: [b]
  ignoredPin: a is not overridable
- name: a rule that waits for $host leaves its key alone, whatever a stronger rule says
  has: large
  written: true
  rules: [{name: a, cluster: true, value: large, says: waits}, {name: b, cluster: true, priority: 9, value: small, says: match}]
  wants: large
  shadowed: [b]
- name: a rule that waits for $host lets no catch-all label the host
  rules: [{name: a, cluster: true, priority: 1, value: large, says: waits}, {name: b, value: small, says: match}]
  shadowed: [b]
- name: a rule that waits for $host does not keep the label of one that is being deleted
  has: small
  rules: [{name: a, cluster: true, value: large, says: waits}, {name: b, value: small, deleting: true}]
- name: a pin holds on a host that waits for $host
  pin: tiny
  rules: [{name: a, cluster: true, value: large, says: waits, overridable: true}]
  wants: tiny
