apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: agent-classifier
  namespace: agent-classifier
spec:
  groups:
  - name: agent-classifier
    rules:
    - alert: AgentClassifierHasNoLeader
      expr: absent(leader_election_master_status{name="agent-classifier"} == 1)
      for: 5m
      labels: {severity: warning}
      annotations:
        summary: No replica of agent-classifier leads, so labels do not follow changes to Agents and rules.
    - alert: AgentClassifierStalled
      expr: max(agent_classifier_stalled) > 0
      for: 5m
      labels: {severity: warning}
      annotations:
        summary: A watch or a read that labels depend on keeps failing, so labels stay as they are. See the log, or any rule's Ready condition.
    - alert: AgentClassifierRuleHeld
      expr: max by (rule_namespace, rule) (agent_classifier_rule_held) > 0
      for: 5m
      labels: {severity: warning}
      annotations:
        summary: >-
          The spec of {{ $labels.rule }} is held, and its last good one, if any, stays in force. Its Ready condition says what
          would have changed, and how to edit or approve it.
    - alert: AgentClassifierWritesFail
      expr: sum(rate(agent_classifier_label_writes_total{result="error"}[5m])) > 0
      for: 15m
      labels: {severity: warning}
      annotations:
        summary: Writes of labels keep failing. See the log, and the rules whose Ready condition says WriteFailed.
    - alert: AgentClassifierQueryFails
      expr: max by (rule_namespace, rule) (agent_classifier_rule_failing_agents) > 0
      for: 15m
      labels: {severity: warning}
      annotations:
        summary: The query of {{ $labels.rule }} fails on {{ $value }} Agents. See its QueryErrors condition.
    - alert: AgentClassifierLabelContested
      expr: max by (rule_namespace, rule) (agent_classifier_rule_contested_agents) > 0
      for: 15m
      labels: {severity: warning}
      annotations:
        summary: Another writer undoes the label of {{ $labels.rule }} on {{ $value }} Agents. See its LabelConflict condition.
    - alert: AgentClassifierQueryOverBudget
      expr: sum(increase(agent_classifier_budget_overruns_total[15m])) > 0
      labels: {severity: info}
      annotations:
        summary: A query exceeded its budget. See the rules whose QueryErrors condition is true.
    - alert: AgentClassifierClassExhausted
      expr: >-
        max by (rule_namespace, rule) (agent_classifier_rule_claimable_agents) == 0
        and max by (rule_namespace, rule) (agent_classifier_rule_matched_agents) > 0
      for: 30m
      labels: {severity: info}
      annotations:
        summary: A NodePool can claim none of the Agents that {{ $labels.rule }} labels.
    - alert: AgentClassifierValueExhausted
      expr: max by (rule, value) (agent_classifier_rule_value_claimable_agents) == 0
      for: 30m
      labels: {severity: info}
      annotations:
        summary: A NodePool can claim none of the Agents to which {{ $labels.rule }} gives the value {{ $labels.value }}.
