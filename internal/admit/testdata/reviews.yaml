# Rules, and all that a review says of them on the fleet of admit_test.go.
- name: says what a sound rule would do
  rule: {query: .cpu.count >= 16}
  effect: 2 of 3 Agents match; 1 would gain the label and 1 would lose it
- name: counts no loss where another rule gives the same label
  rule: {query: .cpu.count >= 16}
  beside: {name: other, query: "true"}
  effect: 2 of 3 Agents match; 1 would gain the label and 0 would lose it
- name: ignores the stored version of the rule
  rule: {query: "false"}
  old: {query: "true"}
  effect: 0 of 3 Agents match; 0 would gain the label and 2 would lose it
- name: counts the Agents that leave the scope
  rule: {in: cluster, query: "true", namespaceSelector: {matchLabels: {site: west}}}
  old: {in: cluster, query: "true"}
  effect: 1 of 4 Agents match; 1 would gain the label and 2 would lose it
- name: takes a higher priority for no tie
  rule: {query: "true"}
  beside: {name: other, in: cluster, labelValue: huge, priority: 1, query: .cpu.count > 32}
  effect: 3 of 3 Agents match; 0 would gain the label and 0 would lose it; on 1 another rule or a pin holds the key
- name: counts a new computed value as a gain
  rule: {in: cluster, query: .cpu.count > 4, valueQuery: .cpu.count}
  old: {in: cluster, query: "true", valueQuery: '"large"'}
  effect: 3 of 4 Agents match; 3 would gain the label and 1 would lose it
- name: has no effect without Agents
  rule: {in: empty, query: "true"}
  effect: no Agent with an inventory is in scope, so no label would change

- name: refuses an illegal key and a reserved value together
  rule: {labelKey: a/b, labelValue: QUERYERROR-x, query: "true"}
  refuses: ['spec.labelKey: "a/b" is not a legal', 'spec.labelValue: "QUERYERROR-x" is reserved']
- name: refuses a changed key and value
  rule: {labelKey: tier, labelValue: small, query: "true"}
  old: {query: "true"}
  refuses: ['spec.labelKey: labelKey is immutable', 'spec.labelValue: labelValue is immutable']
- name: refuses a change from a fixed value to a computed one
  rule: {in: cluster, query: "true", valueQuery: .hostname}
  old: {in: cluster, query: "true"}
  refuses: ['spec.valueQuery: the choice between']
- name: refuses a selector on a classification label
  rule: {in: cluster, query: "true", agentSelector: {matchLabels: {agentclassification.agent-install.openshift.io/a: b}}}
  refuses: ['spec.agentSelector: a rule cannot select']
- name: refuses a query that does not parse
  rule: {query: ".cpu.count > 1 and\n  .cpu.count => 4"}
  refuses: ['spec.query: line 2, column 15, at `> 4`: unexpected token']
- name: refuses a query that does not compile
  rule: {query: '.disks | lenght > 1'}
  refuses: ['line 1, column 10, at `lenght > 1`: function not defined: lenght/0']
- name: refuses an empty query
  rule: {query: ' '}
  refuses: ['spec.query: ']
  warns: [assisted-service reads a query with no expression]
- name: refuses an unknown field in a valueQuery
  rule: {in: cluster, query: "true", valueQuery: .cpu.cuont}
  refuses: ['spec.valueQuery: line 1, column 5, at `.cuont`: the inventory has no field .cpu.cuont']
- name: refuses a query that is over budget on one Agent
  rule: {query: '.cpu.count | until(. != 16; .) > 0'}
  refuses: ['exceeds its budget of steps, time or memory, on Agent east/b']
- name: refuses a query that is over budget on the built-in inventory
  rule: {in: empty, query: '.cpu.count | until(. < 0; . + 1)'}
  refuses: [on the built-in inventory]
- name: refuses an endless valueQuery that the built-in inventory does not reach
  rule: {in: cluster, query: "false", valueQuery: 'until(false; .)', agentSelector: {matchLabels: {name: none}}}
  refuses: ['spec.valueQuery: the query exceeds its budget']
- name: does not refuse a rule for another's overrun
  rule: {query: "true"}
  beside: {name: other, query: 'until(false; .)'}
  effect: 3 of 3 Agents match; 1 would gain the label and 0 would lose it

- name: warns of an absent list
  rule: {query: 'any(.gpus[]; .name == "x")'}
  warns: ['fails on Agent east/b and 1 more: cannot iterate over: null; a list can be absent, so write .gpus[]?']
  effect: 1 of 3 Agents match; 0 would gain the label and 1 would lose it; the query fails on 2
- name: warns of several values
  rule: {query: '.gpus[]?.name == "x"'}
  warns: ['several values; fold them into one, as in any(']
- name: warns of no value
  rule: {query: 'select(.cpu.count > 4) | true'}
  warns: ['fails on Agent east/a: the query gives no value; select and []']
- name: warns of a failing valueQuery
  rule: {in: cluster, query: "true", valueQuery: .cpu}
  warns: ['spec.valueQuery: fails on Agent east/a and 3 more: the result is an object', 'will be held, because it would give an error label in place of the label size on 2 of 4']
- name: warns of a result that only a trial shows to be no boolean
  rule: {query: 'if .cpu.count > 32 then "yes" else false end'}
  warns: ['of type string, not true or false, on Agent east/c']
- name: warns once of a result that is never a boolean
  rule: {query: .cpu.count}
  warns: [the query gives a number]
- name: keeps control characters out of a cause
  rule: {query: 'error("\u001b[2J\n")'}
  warns: ['error: \x1b[2J ']
- name: warns of a tie
  rule: {query: .cpu.count >= 16}
  beside: {name: other, labelValue: small, query: .cpu.count <= 16}
  warns: ['spec.labelKey: ties with AgentClassification other, which gives this key another value on Agent east/b;']
- name: warns of a tie on the built-in inventory
  rule: {in: empty, query: "true"}
  beside: {in: empty, name: other, labelValue: small, query: "true"}
  warns: [another value on the built-in inventory]
- name: sees no tie between scopes that never meet
  rule: {in: cluster, query: "true", agentSelector: {matchLabels: {name: none}}}
  beside: {in: cluster, name: other, labelValue: small, query: "true", agentSelector: {matchExpressions: [{key: name, operator: DoesNotExist}]}}
- name: warns of several values on the built-in inventory
  rule: {in: empty, query: '.disks[].sizeBytes > 1'}
  warns: ['fails on the built-in inventory: the query gives several values']
- name: keeps quiet about a failure that may be the built-in inventory's doing
  rule: {in: empty, query: '.hostname | tonumber > 1'}

- name: tells a cluster-wide rule of a field that one Agent lacks
  rule: {in: cluster, query: .cpu.clockMegahertz < 2}
  warns: [.cpu.clockMegahertz is missing on some Agents]
- name: tells a namespaced rule nothing of other namespaces
  rule: {query: '.cpu.clockMegahertz < 2 and (if .tpm then error(.tpm.version) else true end)'}
  beside: {in: west, name: other, labelValue: small, query: "true"}
  effect: 3 of 3 Agents match; 1 would gain the label and 0 would lose it
