package fleet

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/go-json-experiment/json"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
	"github.com/agent-classifier/agent-classifier/internal/metal3"
)

// Ref names a host in a result.
type Ref struct {
	// Kind is empty for an Agent.
	Kind      string `json:"kind,omitempty"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// Hostname is spec.hostname, or else the inventory's.
	Hostname string `json:"hostname,omitempty"`

	short string
}

func (r Ref) String() string { return r.Namespace + "/" + r.Name }

// Noun is the host's kind.
func (r Ref) Noun() string { return cmp.Or(r.Kind, v1beta1.AgentKind) }

// Shorts gives for each Agent the handiest name that finds only it: its host name, its name, or namespace/name.
func Shorts(refs []Ref) []string {
	names := make([]string, len(refs))
	for i, ref := range refs {
		names[i] = ref.short
	}
	return names
}

// Host is a host in a picture.
type Host struct {
	*classify.Host

	Ref Ref
	// WritersUnknown says that it came without managedFields or a record, so that there is no telling who wrote its labels.
	WritersUnknown bool

	// ControlPlane is the namespace of the cluster that has taken it, if it says.
	ControlPlane string

	// Waits says why it has no $host, if it has been described.
	Waits error

	reportedHostname string
	// agent is trimmed, and kept until the host has been described.
	agent *v1beta1.Agent
	// bareMetal is trimmed.
	bareMetal *metal3.BareMetalHost
}

func hostOf(agent *v1beta1.Agent) *Host {
	host := &Host{Host: classify.HostOf(agent), agent: agent}
	host.ControlPlane = cmp.Or(agent.Annotations[v1beta1.MachineRefNamespaceAnnotation], agent.Spec.ClusterDeploymentName.Namespace)
	return host.named()
}

func (h *Host) named() *Host {
	var reported struct {
		Hostname string `json:"hostname"`
	}
	// With no inventory, or an odd one, there is no host name.
	_ = json.Unmarshal(h.Inventory, &reported)
	h.reportedHostname = reported.Hostname
	h.Ref = Ref{Namespace: h.Namespace, Name: h.Name, Hostname: cmp.Or(h.RequestedHostname, reported.Hostname)}
	if h.Target != classify.Agents {
		h.Ref.Kind = h.Target.String()
	}
	return h
}

// Names are all that the Agent answers to.
func (h *Host) Names() []string {
	names := []string{h.Ref.Hostname, h.reportedHostname, h.Name, h.Ref.String()}
	return slices.Compact(slices.DeleteFunc(names, func(name string) bool { return name == "" }))
}

// arrangeHosts sorts the hosts, keeps the last of any that was read twice, and finds their short names.
func (p *Picture) arrangeHosts() {
	slices.Reverse(p.Hosts)
	slices.SortStableFunc(p.Hosts, func(a, b *Host) int { return a.compare(b.Target, b.ID()) })
	p.Hosts = slices.CompactFunc(p.Hosts, func(a, b *Host) bool { return a.compare(b.Target, b.ID()) == 0 })
	p.Noun = NounOf(p.Hosts)

	bearers := make(map[string]int, len(p.Hosts))
	for _, host := range p.Hosts {
		for _, name := range host.Names() {
			bearers[name]++
		}
	}
	for _, host := range p.Hosts {
		for _, name := range host.Names() {
			if host.Ref.short = name; bearers[name] == 1 {
				break
			}
		}
	}
}

func (h *Host) compare(target classify.Target, id types.NamespacedName) int {
	return cmp.Or(cmp.Compare(h.Target, target), classify.CompareIDs(h.ID(), id))
}

// Ref names the host of a kind with an ID, which has to be in the picture.
func (p *Picture) Ref(target classify.Target, id types.NamespacedName) Ref {
	i, _ := slices.BinarySearchFunc(p.Hosts, id, func(host *Host, id types.NamespacedName) int { return host.compare(target, id) })
	return p.Hosts[i].Ref
}

// Find gives the Agent with a name, a namespace/name or, failing those, a host name.
func (p *Picture) Find(name string) (*Host, error) {
	const shown = 5
	var named, nicknamed []*Host
	for _, host := range p.Hosts {
		if host.Name == name || host.Ref.String() == name {
			named = append(named, host)
		} else if slices.Contains(host.Names(), name) {
			nicknamed = append(nicknamed, host)
		}
	}
	if len(named) == 0 {
		named = nicknamed
	}
	switch len(named) {
	case 0:
		hint := ""
		if p.Noun == v1beta1.AgentKind && p.View.Target == "" {
			hint = "; a BareMetalHost takes --target BareMetalHost"
		}
		return nil, fmt.Errorf("no %s in %s has the name or host name %q%s", p.Noun, p.View, name, hint)
	case 1:
		return named[0], nil
	}
	if named[0].Target != named[len(named)-1].Target {
		return nil, fmt.Errorf("both an Agent and a BareMetalHost answer to %q: choose with --target", name)
	}
	var ids []string
	for _, host := range named[:min(len(named), shown)] {
		ids = append(ids, host.Ref.String())
	}
	return nil, fmt.Errorf("%s answer to %q: name one as in %s", named[0].Target.Count(len(named)), name, strings.Join(ids, ", "))
}

// Describe gives each host its $host, which only some queries need.
func Describe(ctx context.Context, hosts []*Host) error {
	return EachHost(ctx, hosts, func(_ context.Context, _ int, host *Host) error {
		if host.agent != nil {
			host.Waits, host.agent, host.Shape = host.Describe(host.agent.Annotations), nil, inventory.Shape{}
		} else if host.bareMetal != nil {
			host.Waits, host.bareMetal, host.Shape = host.Describe(nil), nil, inventory.Shape{}
		}
		return nil
	})
}

// EachHost calls do for every host, with its place in the list, on all cores. It stops at the first error.
func EachHost(ctx context.Context, hosts []*Host, do func(ctx context.Context, i int, host *Host) error) error {
	group, working := errgroup.WithContext(ctx)
	// A goroutine for each host would grow its stack anew.
	var taken atomic.Int64
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() error {
			for i := int(taken.Add(1)) - 1; i < len(hosts) && working.Err() == nil; i = int(taken.Add(1)) - 1 {
				if err := do(working, i, hosts[i]); err != nil {
					return fmt.Errorf("on %s %s: %w", hosts[i].Target, hosts[i].Ref, err)
				}
			}
			return nil
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
