# Each case is one Agent in a namespace of its own, with 32 CPUs unless it has an inventory or is bare.
# A rule's key is "size" unless given, and its query "true". Its status is a statusLine; says is part of Ready's message.

# Verdicts
- case: true is a match
  rules: [{value: big, query: .cpu.count >= 16, status: Applied matched=1}]
  want: {size: big}
- case: a value may be empty
  rules: [{status: Applied matched=1}]
  want: {size: ""}
- case: false and null are no match
  rules:
  - {value: small, query: .cpu.count < 16, status: Applied}
  - {value: virtual, query: .systemVendor.virtual, status: Applied}
- case: another type is no match, and is reported
  rules: [{value: big, query: .cpu.count, status: Applied NotBoolean}]
- case: an error gives the error label, and Ready its cause
  rules: [{value: big, query: 'error("no such rack")', status: Applied errors=1 HasQueryErrors, says: no such rack}]
  want: {size: QUERYERROR-big}
- case: no value, several values and a halt are errors
  rules:
  - {key: none, value: a, query: empty, status: Applied errors=1 HasQueryErrors}
  - {key: several, value: a, query: "true, true", status: Applied errors=1 HasQueryErrors}
  - {key: halt, value: a, query: halt, status: Applied errors=1 HasQueryErrors}
  want: {none: QUERYERROR-a, several: QUERYERROR-a, halt: QUERYERROR-a}
- case: a misspelt function is named
  rules: [{value: big, query: .disks | lenght > 1, status: InvalidQuery errors=1 HasQueryErrors, says: lenght}]
  want: {size: QUERYERROR-big}
- case: a query that does not parse fails
  rules: [{value: big, query: ".cpu.count >", status: InvalidQuery errors=1 HasQueryErrors}]
  want: {size: QUERYERROR-big}
- case: the environment is empty
  rules: [{value: sealed, query: "env == {} and $ENV == {}", status: Applied matched=1}]
  want: {size: sealed}
- case: a field newer than the controller can be queried
  inventory: '{"qpus": [{"qubits": 128}]}'
  rules: [{value: quantum, query: ".qpus[0].qubits == 128", status: Applied matched=1}]
  want: {size: quantum}
- case: a misspelt field is evaluated as written, with a warning
  rules: [{value: small, query: .cpu.cuont < 8, status: Applied matched=1 UnknownField}]
  want: {size: small}
- case: a comparison with an omitted false has a warning
  rules: [{value: metal, query: .systemVendor.virtual == false, status: Applied OmittedValue}]

# Error labels
- case: a failing rule with the longest value blocks no other label
  rules:
  - {value: a123456789b123456789c123456789d123456789e123456789f-23456789abc, query: error, status: Applied errors=1 HasQueryErrors}
  - {key: rack, value: r1, status: Applied matched=1}
  want: {size: QUERYERROR-a123456789b123456789c123456789d123456789e123456789f, rack: r1}
- case: a failing rule with an empty value is counted
  rules: [{query: error, status: Applied errors=1 HasQueryErrors}]
  want: {size: QUERYERROR}

# Several rules for one key
- case: the first name wins a tie, and both rules report it
  rules:
  - {name: b, value: second, status: Applied shadowed=1 TiedWithRule}
  - {name: a, value: first, status: Applied matched=1 TiedWithRule}
  want: {size: first}
- case: two rules with one value mean or
  rules:
  - {name: a, value: big, query: "false", status: Applied}
  - {name: b, value: big, status: Applied matched=1}
  - {name: c, value: big, status: Applied matched=1}
  - {name: d, value: big, query: "false", status: Applied}
  want: {size: big}
- case: a match beats an error, which only the failing rule counts
  rules:
  - {name: a, value: broken, query: error, status: Applied errors=1 HasQueryErrors}
  - {name: b, value: big, cluster: true, status: Applied matched=1}
  want: {size: big}
- case: a namespaced rule beats a cluster-wide one, with no conflict
  rules:
  - {name: a, value: fleet, cluster: true, status: Applied shadowed=1}
  - {name: b, value: local, status: Applied matched=1}
  want: {size: local}
- case: the highest tier wins, even over a namespaced rule, with no conflict
  rules:
  - {value: small, cluster: true, priority: -1, status: Applied shadowed=1}
  - {value: local, status: Applied shadowed=1}
  - {value: medium, cluster: true, priority: 10, status: Applied matched=1}
  - {value: large, cluster: true, priority: 20, query: .cpu.count >= 64, status: Applied}
  want: {size: medium}
- case: a namespaced rule overrides the catch-all
  rules:
  - {value: small, cluster: true, priority: -1, status: Applied shadowed=1}
  - {value: local, status: Applied matched=1}
  want: {size: local}
- case: an error at a higher priority beats a match
  rules:
  - {value: large, cluster: true, priority: 20, query: error, status: Applied errors=1 HasQueryErrors}
  - {value: local, status: Applied shadowed=1}
  want: {size: QUERYERROR-large}

# With no winner
- case: the value of a rule in scope is removed, whoever wrote it
  labels: {size: big}
  rules: [{value: big, query: "false", status: Applied}]
- case: an error label is removed, though no rule has its key
  labels: {rack: QUERYERROR-r1}
- case: any other label stays
  labels: {size: huge, rack: r1}
  rules: [{value: big, query: "false", status: Applied}]
  want: {size: huge, rack: r1}
- case: a winner replaces another writer's value
  labels: {size: huge}
  rules: [{value: big, status: Applied matched=1}]
  want: {size: big}

# With no inventory
- case: an Agent with no inventory gains nothing
  bare: true
  rules: [{value: small, query: .memory.physicalBytes < 8589934592, status: Applied}]
- case: empty objects are no inventory
  inventory: '{"cpu": {}, "memory": {}}'
  rules: [{value: small, query: .memory.physicalBytes < 8589934592, status: Applied}]
- case: an Agent with no inventory loses nothing
  bare: true
  labels: {size: big, rack: QUERYERROR-r1}
  rules: [{value: big, query: "false", status: Applied}]
  want: {size: big, rack: QUERYERROR-r1}

# Computed values
- case: strings, numbers and booleans become legal values
  inventory: '{"memory": {"physicalBytes": 274877906944}, "systemVendor": {"manufacturer": " Dell, Inc. "}}'
  rules:
  - {key: vendor, cluster: true, valueQuery: .systemVendor.manufacturer, status: Applied matched=1}
  - {key: gib, cluster: true, valueQuery: .memory.physicalBytes / 1073741824, status: Applied matched=1}
  - {key: vast, cluster: true, valueQuery: "1e21", status: Applied matched=1}
  - {key: half, cluster: true, valueQuery: "0.5", status: Applied matched=1}
  - {key: roomy, cluster: true, valueQuery: .memory.physicalBytes < 1, status: Applied matched=1}
  want: {vendor: Dell-Inc, gib: "256", vast: "1000000000000000000000", half: "0.5", roomy: "false"}
- case: a long value is cut, and ends in a hash
  rules: [{cluster: true, valueQuery: '"x" * 64', status: Applied matched=1}]
  want: {size: xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx-7ce10097}
- case: a computed null is no match, and leaves another writer's label
  labels: {size: huge}
  rules: [{cluster: true, valueQuery: .hostname, status: Applied}]
  want: {size: huge}
- case: no value is computed where the query does not match
  rules: [{cluster: true, query: "false", valueQuery: error, status: Applied}]
- case: what cannot be a value is an error
  rules:
  - {key: several, cluster: true, valueQuery: "1, 2", status: Applied errors=1 HasQueryErrors}
  - {key: object, cluster: true, valueQuery: .cpu, status: Applied errors=1 HasQueryErrors, says: object}
  - {key: negative, cluster: true, valueQuery: "-1", status: Applied errors=1 HasQueryErrors, says: negative}
  - {key: illegal, cluster: true, valueQuery: '"???"', status: Applied errors=1 HasQueryErrors}
  - {key: reserved, cluster: true, valueQuery: '"QUERYERROR-a"', status: Applied errors=1 HasQueryErrors, says: reserved}
  want: {several: QUERYERROR, object: QUERYERROR, negative: QUERYERROR, illegal: QUERYERROR, reserved: QUERYERROR}

# Selectors
- case: an illegal selector gives nothing and harms no other key
  rules:
  - {key: odd, value: big, cluster: true, priority: 1, agents: {matchExpressions: [{key: rack, operator: Near}]}, status: InvalidSelector, says: Near}
  - {value: local, status: Applied matched=1}
  want: {size: local}
- case: a rule that does not select the Agent leaves its value alone
  labels: {size: big}
  rules: [{value: big, query: "false", cluster: true, agents: {matchLabels: {rack: r1}}, status: Applied}]
  want: {size: big}

# Pins
- case: a pin holds its key and no other
  pins: {size: tiny}
  rules:
  - {value: big, overridable: true, status: Applied shadowed=1}
  - {key: rack, value: r1, status: Applied matched=1}
  want: {size: tiny, rack: r1}
- case: a pin can ask for no label
  labels: {size: big}
  pins: {size: "-"}
  rules: [{value: big, cluster: true, overridable: true, status: Applied shadowed=1}]
- case: a pin to the rule's own value shadows nothing
  pins: {size: big}
  rules: [{value: big, overridable: true, status: Applied matched=1}]
  want: {size: big}
- case: a pin needs no rule
  pins: {size: tiny}
  want: {size: tiny}
- case: one rule that is not overridable voids a pin, even if it does not match
  pins: {size: tiny}
  rules:
  - {value: big, overridable: true, status: Applied matched=1}
  - {value: huge, cluster: true, query: "false", status: Applied}
  want: {size: big}
- case: an illegal or reserved pin is ignored
  pins: {size: very small, rack: QUERYERROR}
  rules: [{value: big, overridable: true, status: Applied matched=1}]
  want: {size: big}
