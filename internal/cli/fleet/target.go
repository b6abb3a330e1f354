package fleet

import (
	"slices"
	"strings"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// Noun is what some hosts are called: their kind, or AnyHost.
type Noun string

// AnyHost is the noun for hosts of both kinds.
const AnyHost Noun = "host"

// NounOf gives the noun for some hosts.
func NounOf(hosts []*Host) Noun {
	switch {
	case len(hosts) == 0:
		return Noun(classify.Agents.String())
	case slices.ContainsFunc(hosts, func(host *Host) bool { return host.Target != hosts[0].Target }):
		return AnyHost
	default:
		return Noun(hosts[0].Target.String())
	}
}

// Count gives a number with the noun.
func (n Noun) Count(hosts int) string { return printable.Count(hosts, string(n)) }

// Title heads a list.
func (n Noun) Title() string { return strings.ToUpper(string(n[:1])) + string(n[1:]) + "s" }

// Column heads a column of counts.
func (n Noun) Column() string {
	return strings.TrimPrefix(strings.ToUpper(string(n)), "BAREMETAL") + "S"
}

// Count gives the number of some hosts, with their noun.
func Count(hosts []Ref) string {
	if len(hosts) == 0 || slices.ContainsFunc(hosts, func(host Ref) bool { return host.Kind != hosts[0].Kind }) {
		return AnyHost.Count(len(hosts))
	}
	return Noun(hosts[0].Noun()).Count(len(hosts))
}

// allows reports whether the view leaves room for a kind of host.
func (v View) allows(target classify.Target) bool {
	return v.Target == "" || v.Target == target.String()
}

// wantsBareMetal reports whether BareMetalHosts are in view, once the Agents and some other parts have been read. Beside
// Agents they are mostly the same machines again, so then something has to ask for them.
func (p *Picture) wantsBareMetal(parts Parts) bool {
	targets := func(rule *classify.Rule) bool { return rule.Target == classify.BareMetalHosts }
	return p.View.allows(classify.BareMetalHosts) && (p.View.BareMetal ||
		!slices.ContainsFunc(p.Hosts, func(host *Host) bool { return host.Target == classify.Agents }) ||
		parts&Rules != 0 && slices.ContainsFunc(p.SortedRules(), targets) || parts&Pools != 0 && p.PoolSet.Takes(classify.BareMetalHosts))
}

// TargetsBareMetal reports whether the files have a rule or a pool for BareMetalHosts.
func (m *Manifests) TargetsBareMetal() bool {
	return m.PoolSet.Takes(classify.BareMetalHosts) || slices.ContainsFunc(m.Written, func(r *classify.Rule) bool { return r.Target == classify.BareMetalHosts })
}
