# In args, HUB stands for --agents with the three files beside this one, and FILE for a file that holds `file`.
# In file, RULE and CLUSTERRULE stand for the apiVersion and kind. Runs of spaces in the output count as one.

- name: check passes a sound rule
  args: check -f testdata/live.yaml --strict
  out: ["Checked 2 rules: 0 errors, 0 warnings"]
- name: check takes further paths as arguments, and fails one that holds no rule
  args: check -f testdata/live.yaml testdata/pools.yaml
  out: ["testdata/pools.yaml: error[NoRule]", Checked 2 rules]
  fails: do not pass
- name: check names the file, the rule and the place
  args: check -f FILE
  file: "{RULE, metadata: {name: r}, spec: {labelKey: k, labelValue: v, query: .cpu.cuont > 1}}"
  first: "Checked 1 rule: 1 error, 0 warnings"
  out: ["file.yaml: r: error[UnknownField]", "spec.query, line 1, column 5", ".cpu.cuont > 1\n ^"]
  lacks: [".cuont?"]
  fails: do not pass
- name: check lets a warning pass
  args: check -f FILE
  file: &warned "{RULE, metadata: {name: r}, spec: {labelKey: k, labelValue: v, query: .cpu.count}}"
  out: [0 errors, "warning[NotBoolean]"]
- name: check --strict fails on a warning
  args: check -f FILE --strict -o json
  file: *warned
  out: ['"severity": "warning"']
  fails: --strict
- name: check finds an unquoted boolean
  args: check -f FILE
  file: "{RULE, metadata: {name: r}, spec: {labelKey: k, labelValue: true, query: 'true'}}"
  out: ["spec.labelValue must be a string, but YAML reads it as a boolean: put the value in quotes"]
  fails: do not pass
- name: check finds an unquoted number
  args: check -f FILE
  file: "{CLUSTERRULE, metadata: {name: r}, spec: {labelKey: k, labelValue: 64, query: 'true'}}"
  out: ["spec.labelValue must be a string, but YAML reads it as a number"]
  fails: do not pass
- name: check finds a quoted priority
  args: check -f FILE
  file: "{CLUSTERRULE, metadata: {name: r}, spec: {labelKey: k, labelValue: v, query: 'true', priority: '1'}}"
  out: [spec.priority must be a whole number]
  fails: do not pass
- name: check finds every unknown field
  args: check -f FILE
  file: "{RULE, metadata: {name: r}, spec: {labelKey: k, labelValue: v, query: 'true', priority: 1, LabelKey: k}}"
  out: ['"spec.priority": only a ClusterAgentClassification has it', 'unknown field "spec.LabelKey"']
  fails: do not pass
- name: check finds missing fields and an illegal name
  args: check -f FILE
  file: "{RULE, metadata: {name: Big}, spec: {labelKey: k, labelValue: null}}"
  out: [spec.labelValue is required, spec.query is required, metadata.name must be]
  fails: do not pass
- name: check finds a misspelt kind among sound rules
  args: check -f FILE
  file: |
    {kind: List, apiVersion: v1, items: [
      {RULE, metadata: {name: a}, spec: {labelKey: k, labelValue: v, query: 'true'}},
      {apiVersion: agent-install.openshift.io/v1beta1, kind: AgentClasification, metadata: {name: b}}]}
  out: [there is no kind "AgentClasification"]
  fails: do not pass
- name: check sees a tie between the files' rules
  args: check -f FILE
  file: &tied |
    {RULE, metadata: {name: a}, spec: {labelKey: k, labelValue: one, query: .cpu.count > 0}}
    ---
    {RULE, metadata: {name: b}, spec: {labelKey: k, labelValue: two, query: .cpu.count > 1}}
  out: ["warning[TiedWithRule]"]
- name: check --strict fails on a name that is used twice
  args: check -f testdata/live.yaml FILE --strict
  file: &repeated "{CLUSTERRULE, metadata: {name: cpus}, spec: {labelKey: k, labelValue: v, query: 'true'}}"
  out: ["file.yaml: cpus: warning[RepeatedName]", "in testdata/live.yaml"]
  fails: --strict
- name: check finds an illegal namespace
  args: check -f FILE
  file: "{RULE, metadata: {name: r, namespace: Lab}, spec: {labelKey: k, labelValue: v, query: 'true'}}"
  out: [metadata.namespace must be]
  fails: do not pass
- name: check says what an unquoted query needs
  args: check -f FILE
  file: "query: [.disks[]] | length > 1"
  out: [needs quotes]
  fails: do not pass
- name: check finds a word that kubectl takes for a boolean
  args: check -f FILE
  file: "{RULE, metadata: {name: r}, spec: {labelKey: k, labelValue: on, query: 'true'}}"
  out: ["spec.labelValue must be a string, but YAML reads it as a boolean"]
  fails: do not pass
- name: check finds a key that is typed twice
  args: check -f FILE
  file: &twice "{RULE, metadata: {name: r}, spec: {labelKey: k, labelValue: v, query: 'true',\n query: 'false'}}"
  out: ['file.yaml: line 2: the key "query" is given twice']
  fails: do not pass
- name: preview refuses a key that is typed twice
  args: preview -f FILE HUB
  file: *twice
  fails: 'file.yaml: line 2: the key "query" is given twice'
- name: check --crd uses that schema
  args: check -f testdata/live.yaml --crd FILE
  file: |
    {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: agents.agent-install.openshift.io},
     spec: {names: {kind: Agent}, versions: [{name: v1beta1, schema: {openAPIV3Schema: {properties: {status: {properties: {
       inventory: {type: object, properties: {cpu: {type: object, properties: {count: {type: integer}}}}}}}}}}}]}}
  out: [has no field .memory]
  fails: do not pass
- name: check --crd needs the Agent CRD
  args: check -f testdata/live.yaml --crd testdata/live.yaml
  fails: does not hold the Agent CRD
- name: check with a hub refuses a new value
  args: check -f FILE -n lab HUB
  file: &revalued "{RULE, metadata: {name: large}, spec: {labelKey: size, labelValue: huge, query: .gpus | length > 0}}"
  out: ["error[Immutable]"]
  fails: do not pass

- name: a URL is not fetched
  args: preview -f https://rules.invalid/r.yaml HUB
  fails: is a URL
- name: an empty -f does not pass a check
  args: check -f ""
  fails: '--filename" flag: give a path'
- name: an empty -f does not hide among others
  args: check -f testdata/live.yaml -f ""
  fails: '--filename" flag: give a path'
- name: an empty --crd does not choose the built-in schema
  args: check -f testdata/live.yaml --crd ""
  fails: '--crd" flag: give a path'
- name: an empty --agents does not choose the cluster
  args: report --agents ""
  fails: '--agents" flag: give a path'
- name: a missing argument is named
  args: explain HUB
  fails: "the usage is: agent-classifier explain HOST [RULE]"
- name: a second path after --agents is not dropped in silence
  args: preview -f testdata/live.yaml --agents testdata/agents.yaml FILE
  file: "{apiVersion: agent-install.openshift.io/v1beta1, kind: Agent, metadata: {name: a}}"
  warns: [left out the Agents in]
- name: an Agent's misspelt kind is refused
  args: report HUB --agents FILE
  file: "{apiVersion: agent-install.openshift.io/v1beta1, kind: agents, metadata: {name: a}}"
  fails: 'there is no kind "agents"'
- name: an Agent's misspelt group is refused
  args: report --agents FILE
  file: "{apiVersion: agent-install/v1beta1, kind: Agent, metadata: {name: a}, status: {inventory: {}}}"
  fails: write Agent, in agent-install.openshift.io/v1beta1
- name: a live rule's misspelt kind is refused
  args: report HUB --agents FILE
  file: "{apiVersion: agent-install.openshift.io/v1beta1, kind: AgentClasification, metadata: {name: a}}"
  fails: 'there is no kind "AgentClasification"'
- name: a missing file is named
  args: report --agents testdata/absent.yaml
  fails: '"testdata/absent.yaml" does not exist'
- name: standard input cannot serve twice
  args: preview -f - --agents -
  fails: only once
- name: a REST inventory is recognised
  args: report --agents FILE
  file: '{"cpu": {"count": 4}, "memory": {"physical_bytes": 1}}'
  fails: REST API
- name: a REST inventory inside an Agent is recognised
  args: eval .memory.physicalBytes --agents FILE
  file: "{apiVersion: agent-install.openshift.io/v1beta1, kind: Agent, metadata: {name: a}, status: {inventory: {memory: {physical_bytes: 1}}}}"
  warns: [REST API]
- name: a list of REST hosts is recognised
  args: report --agents FILE
  file: '[{"kind": "Host", "logs_url": "SECRET"}]'
  fails: REST API
- name: an Agent without a kind is not quoted
  args: report --agents FILE
  file: "{status: {debugInfo: {eventsURL: SECRET}}}"
  fails: not a Kubernetes object
- name: an Agent's wrong type is named and not quoted
  args: report --agents FILE
  file: "{apiVersion: agent-install.openshift.io/v1beta1, kind: Agent, metadata: {name: a}, spec: {approved: SECRET}}"
  fails: "Agent a: .spec.approved has the wrong type"
- name: another product's Agent is no Agent
  args: report --agents FILE
  file: "{apiVersion: agent.k8s.elastic.co/v1alpha1, kind: Agent, metadata: {name: a}}"
  fails: no Agent or BareMetalHost in
- name: a folder's other files are left out with a warning
  args: report --agents testdata
  out: [5 Agents]
  warns: [cases.yaml]
- name: an Agent that was read twice counts once
  args: report HUB --agents testdata/agents.yaml
  out: ["5 Agents, 3 claimable"]
- name: an unknown format is refused
  args: report HUB -o pdf
  fails: use one of table, wide, json, yaml, markdown, csv, html

- name: eval groups by value, the commonest first
  args: eval .cpu.count|tostring HUB
  first: "3 results on 4 Agents\n"
  out: ["SUCH AS\n \"64\" 2 ", Not run on 1 Agent without an inventory]
  lacks: [renamed]
- name: eval puts numbers in order, and with -o wide names each Agent
  args: eval .cpu.count/8-1 HUB -o wide
  first: 3 results on 4 Agents, from -0.5 to 7
  out: ["SUCH AS\n -0.5 1 ", "-0.5\n small 3\n n1.example.com 7\n renamed 7\n new (no inventory)\n"]
- name: eval puts numbers in order after failures
  args: eval {"4":10,"32":9,"64":null}[.cpu.count|tostring]/(.gpus//[1]|length) HUB -o wide
  first: 4 results on 4 Agents, from 9 to 10; the query fails on 2
  out: ["SUCH AS\n error: ", "small 9\n"]
- name: eval says that it ran on no Agent
  args: eval . HUB -n empty
  first: 0 results on 0 Agents
- name: eval puts numbers in order after null
  args: eval {"4":10,"32":9}[.cpu.count|tostring] HUB -o wide
  out: ["renamed null\n small 9\n"]
- name: eval tells errors, no value and several apart
  args: eval .gpus[]|.vendor,1 HUB
  out: ["error: cannot iterate over: null 2", (no value) 1, '(2 values) "NVIDIA", 1 1']
- name: eval warns of a field that no inventory has
  args: eval .memory.physical_bytes<8 HUB
  out: [true 4]
  warns: ["the query: the inventory has no field .memory.physical_bytes"]
- name: eval warns of a value that a field never has
  args: eval .cpu.architecture=="arm64" HUB
  warns: ['the query: .cpu.architecture is never "arm64"; write "aarch64"']
- name: a field that only the schema lacks gets no warning
  args: preview -f FILE --agents FILE -o json
  file: |
    {apiVersion: agent-install.openshift.io/v1beta1, kind: Agent, metadata: {name: a}, status: {inventory: {dpus: 2}}}
    ---
    {RULE, metadata: {name: r}, spec: {labelKey: k, labelValue: v, query: .dpus > 1}}
  out: ['"matched": 1']
  lacks: [notes]
- name: eval keeps to -n and -l
  args: eval .cpu.count HUB -n lab -l !agentMachineRef -o yaml
  out: ["count: 1", "name: big", "name: small"]
  lacks: [taken, far]
- name: eval prints one Agent's result in full
  args: eval . n1.example.com HUB
  out: ["{\n \"cpu\": {\n \"count\": 64\n },", '"physicalBytes": 137438953472']
- name: eval fails where its one Agent does
  args: eval .gpus[] small HUB
  fails: cannot iterate
- name: eval counts indentation in what it prints for one Agent
  args: eval reduce(range(5000))as$i(0;[.]) big HUB
  lacks: ["["]
  fails: with its indentation it can pass 8 MiB
- name: eval groups the Agents whose results are too long
  args: eval reduce(range(5000))as$i(.cpu;[.]) HUB -o json
  out: [too long to print, '"count": 4']
- name: eval says that its one Agent has no inventory
  args: eval . new HUB
  fails: has no inventory
- name: eval shows where a query does not compile
  args: eval .cpu|cuont HUB
  fails: ".cpu|cuont\n     ^"
- name: a host's escape codes stay text in a table
  args: eval .hostname HUB
  out: ['\x1b[2J\u009b31m']
- name: a host's escape codes stay text in JSON
  args: eval .hostname far HUB
  out: ['"\u001b[2J\u009b31m']
- name: a host's escape codes stay text in YAML
  args: eval .hostname HUB -o yaml
  out: ['\e[2J\x9B31m']
- name: a host name must be that of one Agent
  args: eval . localhost HUB
  fails: '2 Agents answer to "localhost": name one as in lab/small, lab/taken'

- name: preview of the live rules changes nothing
  args: preview -f testdata/live.yaml HUB --max-changed 0
  out: [lab/large size=large unchanged 2 0 0 0 0, No label would change on 5 Agents]
  lacks: [NODEPOOL]
- name: preview replaces the live rule, and names the NodePool that gains
  args: preview -f FILE -n lab HUB --max-changed 1
  file: &wider "{RULE, metadata: {name: large}, spec: {labelKey: size, labelValue: large, query: .cpu.count >= 32}}"
  out: ["small +size=large", large size=large update 3 1 0 0 0, clusters/workers 1 2 1 0, 1 of 4 Agents would change]
- name: preview fails past --max-changed
  args: preview -f FILE -n lab HUB --max-changed 0
  file: *wider
  out: [1 of 4 Agents]
  fails: 1 Agent would change, and --max-changed allows 0
- name: preview takes a new value for a deletion
  args: preview -f FILE -n lab HUB
  file: *revalued
  out: ["~size=large→huge", "-size=large", large size=large delete 0 0 2 0 0, large size=huge create 1 0 0 1 0, clusters/workers 1 0 0 1]
  warns: [admission refuses]
- name: preview warns of fields that no inventory has
  args: preview -f FILE HUB -o markdown
  file: "{CLUSTERRULE, metadata: {name: r}, spec: {labelKey: k, valueQuery: .hostnam, query: .cpu.cuont > 1}}"
  out: ["r: the inventory has no field .cpu.cuont", "r: the inventory has no field .hostnam", No label would change]
- name: preview warns of a name that is used twice
  args: preview -f testdata/live.yaml FILE HUB
  file: *repeated
  warns: ["cpus: it replaces an earlier rule of this name"]
- name: preview --prune warns that the files hold no rule
  args: preview -f FILE HUB --prune
  out: [5 lost]
  warns: [no rule in]
- name: preview lists ties
  args: preview -f FILE -n lab HUB
  file: *tied
  out: [lab/b ties on 3 Agents with lab/a]
- name: preview lists errors, results that are not booleans, and illegal rules
  args: preview -f FILE -n lab HUB
  file: |
    {RULE, metadata: {name: a}, spec: {labelKey: a, labelValue: v, query: 'any(.gpus[]; true)'}}
    ---
    {RULE, metadata: {name: b}, spec: {labelKey: b, labelValue: v, query: .cpu.count}}
    ---
    {RULE, metadata: {name: c}, spec: {labelKey: c/d, labelValue: v, query: 'true'}}
  out: [+a=QUERYERROR-v, "lab/a fails on 1 Agent: cannot iterate", lab/b cannot match on 3 Agents, "lab/c gives no label: spec.labelKey"]
- name: preview --prune with -n spares cluster-wide rules
  args: preview -f FILE -n lab HUB --prune
  file: &other "{RULE, metadata: {name: other, namespace: lab}, spec: {labelKey: k, labelValue: v, query: 'false'}}"
  out: [large size=large delete 0 0 2, "renamed ~size=large→tiny"]
  lacks: [-cpus]
- name: preview --prune without managedFields says what it assumes, and keeps a foreign label
  args: preview -f FILE HUB --prune
  file: *other
  out: [cpus cpus=* delete 0 0 4, 5 lost]
  lacks: [-team]
  warns: [have no managedFields]
- name: preview on a dump without rules keeps their labels, and says so
  args: preview -f FILE --agents testdata/agents.yaml --prune
  file: *other
  out: [No label would change]
  warns: [the live rules are not all known]
- name: preview says when a label that the controller wrote has no rule in the dump
  args: preview -f testdata/live.yaml --agents FILE,testdata/live.yaml
  file: |
    {apiVersion: agent-install.openshift.io/v1beta1, kind: Agent, status: {inventory: {hostname: h}}, metadata: {name: a,
      labels: {agentclassification.agent-install.openshift.io/old: v},
      managedFields: [{manager: agent-classifier, fieldsV1: {"f:metadata": {"f:labels": {"f:agentclassification.agent-install.openshift.io/old": {}}}}}]}}
  out: ["h -old=v"]
  warns: [labels whose rule is gone]
- name: preview says when a rule lands where no Agent is
  args: preview -f FILE HUB
  file: *wider
  warns: ["rules in default, where no Agent is in view"]
- name: preview says when -n leaves a rule out
  args: preview -f FILE -n edge HUB
  file: *other
  warns: [left out the files' rules in lab]
- name: preview does not guess a Namespace's labels
  args: preview -f FILE HUB
  file: "{CLUSTERRULE, metadata: {name: r}, spec: {labelKey: k, labelValue: v, query: 'true', namespaceSelector: {matchLabels: {a: b}}}}"
  fails: the labels of the Namespace edge are not in the files
- name: preview takes Namespaces from the files
  args: preview -f FILE HUB -o markdown
  file: &selective |
    {CLUSTERRULE, metadata: {name: r}, spec: {labelKey: k, labelValue: v, query: 'true',
      namespaceSelector: {matchLabels: {site: far, kubernetes.io/metadata.name: edge}}}}
    ---
    {apiVersion: v1, kind: Namespace, metadata: {name: edge, labels: {site: far}}}
    ---
    {apiVersion: v1, kind: Namespace, metadata: {name: lab}}
  out: ["| `r` | `k=v` | `create` | 1 | 1 | 0 | 0 | 0 |", "- `` \\x1b[2J\\u009b31m|`@team +k=v ``", "**Warnings**", "**1 of 5 Agents would change:**"]
- name: preview compares a NodePool's new selector with its live one
  args: preview -f FILE HUB
  file: |
    {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: workers, namespace: clusters},
     spec: {clusterName: prod, platform: {type: Agent}}}
  out: [clusters/workers 1 2 1 0]
- name: preview refuses what kubectl would
  args: preview -f FILE HUB
  file: "{RULE, metadata: {name: r}, spec: {labelKey: k, labelValue: true, query: 'true'}}"
  fails: "AgentClassification r: spec.labelValue must be a string"
- name: preview needs a rule
  args: preview -f testdata/agents.yaml HUB
  fails: no rule in testdata/agents.yaml

- name: explain shows what each part saw
  args: explain small large HUB
  first: "small: no label for size\n"
  out: ["size: no label\n No rule matches.", "✓ .cpu.count >= 32 (got 32)", "✗ .memory.physicalBytes >= 68719476736 (got 34359738368, 32 GiB)"]
  lacks: [cpus]
- name: explain covers computed and foreign labels
  args: explain lab/small HUB
  first: "small: cpus=32 team=blue and no label for size\n"
  out: ["✓ cpus (cpus=32, cluster-wide, priority 0) matches", "team=blue\n No known rule gives this label"]
- name: explain finds an Agent by spec.hostname, and says why its pin is ignored
  args: explain renamed HUB
  out: [Agent lab/taken, "The pin is ignored: AgentClassification large is not overridable"]
- name: explain names a pin
  args: explain taken -f FILE -n lab HUB
  first: "renamed: cpus=64 size=tiny (not yet written)\n"
  file: |
    {RULE, metadata: {name: large, annotations: {agentclassification.agent-install.openshift.io/overridable: "true"}},
     spec: {labelKey: size, labelValue: large, query: 'true'}}
  out: ["size=tiny (not yet written; now size=large)\n The pin decides"]
- name: explain names a priority
  args: explain big -f FILE HUB
  file: "{CLUSTERRULE, metadata: {name: r}, spec: {labelKey: size, labelValue: v, query: 'true', priority: 5}}"
  out: ["r wins by priority: 5 against 0 for lab/large"]
- name: explain names the kind
  args: explain big -f FILE HUB -o json
  file: "{CLUSTERRULE, metadata: {name: a}, spec: {labelKey: size, labelValue: v, query: 'true'}}"
  out: ['"reason": "Namespaced"']
- name: explain names a match that beats an error
  args: explain big -f FILE -n lab HUB
  file: "{RULE, metadata: {name: a}, spec: {labelKey: size, labelValue: v, query: error}}"
  out: [its match beats the error of lab/a, "! a (size=v) fails"]
- name: explain names the name
  args: explain big b -f FILE -n lab HUB
  file: *tied
  out: [lab/a wins by name, ✓ .cpu.count > 1]
  lacks: [.cpu.count > 0]
- name: explain names a missing inventory
  args: explain new HUB
  out: ["The host has no inventory, so no query runs"]
- name: explain names a namespaceSelector
  args: explain big r -f FILE HUB
  file: *selective
  out: [No rule for this key is in scope, the Namespace lab do not match its namespaceSelector]
- name: explain names an agentSelector
  args: explain big r -f FILE HUB
  file: "{CLUSTERRULE, metadata: {name: r}, spec: {labelKey: k, labelValue: v, query: 'true', agentSelector: {matchLabels: {a: b}}}}"
  out: ["do not match its agentSelector, a=b"]
- name: explain names another namespace
  args: explain far large HUB
  out: ["it is in the namespace lab, and the host in edge"]
- name: explain copes with a query that does not compile, and a valueQuery that gives null
  args: explain big -f FILE HUB
  file: |
    {RULE, metadata: {name: a, namespace: lab}, spec: {labelKey: a, labelValue: v, query: '('}}
    ---
    {CLUSTERRULE, metadata: {name: b}, spec: {labelKey: b, valueQuery: .bmcAddress, query: 'true'}}
  out: [a=QUERYERROR-v, unexpected EOF, "its valueQuery gives null\n ✗ .bmcAddress (got null)"]
- name: explain shows the branch that a valueQuery took
  args: explain big r -f FILE HUB
  file: |
    {CLUSTERRULE, metadata: {name: r}, spec: {labelKey: k, query: 'true',
     valueQuery: 'def one: .cpu.count == 1; if one then "a" elif .hostname then "b" else "c" end'}}
  out: ["matches\n ✗ if one, which is .cpu.count == 1 (got ", ✓ elif .hostname, ✓ then "b"]
  lacks: [✓ true, '"c"']
- name: explain tells a valueQuery from its query, and skips it where that does not match
  args: explain big -f FILE HUB
  file: |
    {CLUSTERRULE, metadata: {name: a}, spec: {labelKey: a, query: .cpu.count > 1, valueQuery: '"ran"'}}
    ---
    {CLUSTERRULE, metadata: {name: b}, spec: {labelKey: b, query: .cpu.count < 1, valueQuery: '"skipped"'}}
  out: ["valueQuery:\n ✓ \"ran\""]
  lacks: [skipped]
- name: explain says that a new spec is held, and why
  args: explain big -f FILE HUB
  file: "{CLUSTERRULE, metadata: {name: a}, spec: {labelKey: a, labelValue: v, query: '('}}"
  out: ['a: no label', a could decide but is not in force, unexpected EOF, Edit it.]
- name: check knows what maxChanged can be
  args: check -f FILE
  file: "{CLUSTERRULE, metadata: {name: a}, spec: {labelKey: a, labelValue: v, query: 'true', maxChanged: '10'}}"
  out: ['spec.maxChanged: use a whole number']
  fails: do not pass
- name: explain needs a known rule
  args: explain big huge HUB
  fails: no rule in view is named "huge"
- name: explain --nodepool confirms a claim
  args: explain big --nodepool workers HUB
  first: "n1.example.com: NodePool clusters/workers can claim it"
  out: [✓ matches size=large]
  lacks: [✗, cpus]
- name: explain --nodepool names a label and a namespace
  args: explain far --nodepool workers HUB
  out: [cannot claim it, ✗ is in the namespace lab (it is in edge), size=large (it has no such label)]
- name: explain --nodepool keeps the prefix where a key without one would look the same
  args: explain big --nodepool p -f FILE HUB
  file: |
    {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: p}, spec: {platform: {type: Agent,
      agent: {agentLabelSelector: {matchLabels: {size: large, agentclassification.agent-install.openshift.io/size: large}}}}}}
  out: [✓ matches agentclassification.agent-install.openshift.io/size=large, ✗ matches size=large]
- name: explain --nodepool names approval, conditions and the owner
  args: explain taken --nodepool clusters/workers HUB
  out: [✓ matches, ✗ is approved, ✗ is connected, ✗ is validated, ✗ is not bound, agentMachineRef=machine-1]
- name: explain --nodepool knows only the agent platform
  args: explain big --nodepool cloud HUB
  fails: no NodePool on the agent platform

- name: report charts each key and counts each NodePool's candidates
  args: report HUB
  out: ["5 Agents, 3 claimable", "large 2 1 ███████████▎\n (no label) 3 2", clusters/workers 0 1 1 0 size=large, "Without an inventory: 1 Agent\n new"]
  lacks: [yet to be written, Failing, Unclassified]
- name: report names the failing and the unclassified
  args: report HUB -f FILE
  file: |
    {CLUSTERRULE, metadata: {name: cpus}, spec: {labelKey: cpus, valueQuery: .cpu.count, query: .cpu.count > 4}}
    ---
    {RULE, metadata: {name: gpu, namespace: lab}, spec: {labelKey: gpu, labelValue: v, query: 'any(.gpus[]; true)'}}
  out: [yet to be written on 3 Agents, "Unclassified: 1 Agent", "1 Agent: lab/gpu: cannot iterate over: null\n small"]
- name: report leads with the pools, and counts what needs a look
  args: report HUB -f FILE -o markdown
  file: &hungry |
    {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: any, namespace: clusters},
     spec: {clusterName: prod, replicas: 5, platform: {type: Agent}}}
  first: "**3 hosts short"
  out: ["\n- 5 Agents, 3 claimable, 1 claimed\n- To look at: 1 without an inventory\n", "| `clusters/any` | 5 | 0 | 2 | 3 |", "**Warnings**"]
- name: report has the supply in JSON, beside what each NodePool selects
  args: report HUB -f FILE -o json
  file: *hungry
  out: ["\"supply\": {\n \"short\": 3,", '"candidates": [', '"outliers": []']
- name: report leads with the Agents where no NodePool is known, and says so
  args: report --agents testdata/agents.yaml
  out: [The pools are not known]
  first: 5 Agents, 3 claimable
- name: report names an illegal rule
  args: report HUB -f FILE
  file: "{CLUSTERRULE, metadata: {name: r}, spec: {labelKey: metal3.io/b, labelValue: v, query: 'true'}}"
  warns: ["r gives no label: spec.labelKey"]
- name: report says when -f holds no rule
  args: report --agents testdata/agents.yaml -f FILE
  warns: [no rule in]
- name: report says when nothing is in view
  args: report HUB -n empty
  warns: [there is no Agent in namespace empty]

- name: completion offers Agents' names, but none that a shell would act on
  args: __complete explain HUB ""
  out: ["big\nfar\nlocalhost\nn1.example.com\nnew\nrenamed\nsmall\ntaken\n:4"]
- name: completion offers rules
  args: __complete explain HUB big l
  out: ["large\n:4"]
  lacks: [cpus]
- name: completion offers NodePools
  args: __complete explain HUB big --nodepool ""
  out: ["workers\n:4"]
