package groups

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/hardware"
	"github.com/agent-classifier/agent-classifier/internal/synthetic"
)

func TestGroups(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Groups")
}

// change makes a host differ from the standard one.
type change = func(*hardware.Host)

func memory(gib float64) change  { return func(h *hardware.Host) { h.Memory.GiB = &gib } }
func threads(n int) change       { return func(h *hardware.Host) { h.CPU.Count = &n } }
func model(name string) change   { return func(h *hardware.Host) { h.System.Model = &name } }
func virtual(h *hardware.Host)   { h.System.Virtual = new(true) }
func truncated(h *hardware.Host) { h.Disks = nil }

// disks replaces those of a kind.
func disks(kind string, n int, gb int64) change {
	return func(h *hardware.Host) {
		h.Disks = slices.DeleteFunc(h.Disks, func(d hardware.Disk) bool { return *d.Kind == kind })
		h.Disks = append(h.Disks, slices.Repeat([]hardware.Disk{{Kind: &kind, GB: &gb}}, n)...)
	}
}

// links gives a port for each speed, where 0 is no link.
func links(speeds ...float64) change {
	return func(h *hardware.Host) {
		h.NICs = make([]hardware.NIC, len(speeds))
		for i, gbps := range speeds {
			if h.NICs[i].Name = new(fmt.Sprint("ens1f", i)); gbps != 0 {
				h.NICs[i].Gbps = &gbps
			}
		}
	}
}

func cards(n int, name string) change {
	return func(h *hardware.Host) { h.Accelerators = slices.Repeat([]hardware.Accelerator{{Model: &name}}, n) }
}

// batch makes n hosts, named as in a-0, which differ from each other only in noise.
func batch(name string, n int, changes ...change) (hosts []*fleet.Host) {
	for i := range n {
		id := fmt.Sprint(name, "-", i)
		h := hardware.Host{
			Hostname: &id, Addresses: []string{fmt.Sprint("2001:db8::", i)}, Boot: hardware.Boot{UEFI: new(i%2 == 0)},
			CPU:    hardware.CPU{Arch: new("x86_64"), Model: new("Intel(R) Xeon(R) Gold 6338 CPU @ 2.00GHz")},
			System: hardware.System{Vendor: new("Dell Inc."), Serial: &id, Virtual: new(false)},
		}
		if i%3 == 1 { // Only the annotation tells these.
			h.TPM, h.Accelerators = new("2.0"), []hardware.Accelerator{}
		}
		standard := []change{model("R650"), threads(64), memory(256), disks("nvme", 4, 1920), disks("ssd", 1, 480), links(25, 25)}
		for _, apply := range append(standard, changes...) {
			apply(&h)
		}
		hosts = append(hosts, &fleet.Host{
			Ref:  fleet.Ref{Namespace: "lab", Name: id},
			Host: &classify.Host{Namespace: "lab", Name: id, Inventory: []byte(`{"cpu":{"count":1}}`), Hardware: h.JSON()},
		})
	}
	return hosts
}

func save(name string, data []byte) []string {
	path := filepath.Join(GinkgoT().TempDir(), name)
	Expect(os.WriteFile(path, data, 0o600)).To(Succeed())
	return []string{path}
}

func read(agents ...*unstructured.Unstructured) []*fleet.Host {
	data, err := json.Marshal(map[string]any{"apiVersion": "v1", "kind": "List", "items": agents})
	Expect(err).NotTo(HaveOccurred())
	picture, err := fleet.FromDump(save("agents.json", data), "lab", fleet.View{Selector: labels.Everything()}, fleet.Agents)
	Expect(err).NotTo(HaveOccurred())
	return picture.Hosts
}

func varied(n int) []*fleet.Host {
	return read(each(synthetic.Fleet(1, n), func(h synthetic.Host) *unstructured.Unstructured { return h.Agent("lab") })...)
}

func censusOf(ctx context.Context, batches ...[]*fleet.Host) *Census {
	GinkgoHelper()
	census, err := Of(ctx, slices.Concat(batches...))
	Expect(err).NotTo(HaveOccurred())
	return census
}

// planted is a fleet of several purchases, with a few faults.
func planted() []*fleet.Host {
	return slices.Concat(
		batch("a", 100), batch("a-other-ssd", 14, disks("ssd", 1, 500)), batch("a-one-cable", 6, links(0, 25)),
		batch("b", 80, memory(512)),
		batch("c", 12, model("R750xa"), cards(4, "L40S")),
		batch("d", 4, model("R740xd"), disks("hdd", 12, 8002)),
		batch("e", 2, model("KVM"), virtual, threads(8), memory(16), links(0)),
		batch("f", 1, model("R940"), threads(224), memory(3072)),
		batch("dimm", 3, memory(240)), batch("big-dimm", 1, memory(480)), batch("disk", 1, disks("nvme", 3, 1920)),
		batch("slow", 1, links(1, 0)), batch("card", 1, model("R750xa"), cards(3, "L40S")))
}
