package subsystem

import (
	"fmt"
	"maps"
	"path/filepath"
	"strconv"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

var _ = Describe("The recipes", Ordered, ContinueOnFailure, func() {
	var (
		h       testHub
		ns      string
		samples = testhub.Path("config/samples")
		fleet   = synthetic.Fleet(4, 63)
	)

	BeforeAll(func() {
		h = sharedHub()
		ns = h.namespace()
		h.loadFleet(ns, fleet)
		for name, odd := range recipeOddities {
			h.load(synthetic.TinyAgent(ns, name, odd.inventory))
		}
		h.run()
		h.kubectl("apply", "-n", ns, "-k", samples)
		h.kubectl("wait", "-n", ns, "--for=condition=Ready", "--timeout=2m", "--all", "agentclassifications,clusteragentclassifications")
	})

	It("give each host of a varied fleet the labels that its facts call for", func() {
		seen := map[string]bool{}
		for _, host := range fleet {
			want := recipeLabels(host)
			Expect(h.labels(ns, host.Name)).To(Equal(want), host.Hostname)
			for key, value := range want {
				seen[key+"="+value] = true
			}
		}
		Expect(seen).To(And(HaveKey("size=large"), HaveKey("accelerator=amd"), HaveKey("disks=mixed"), HaveKey("role=storage")))
	})

	It("claim nothing that an incomplete or odd inventory does not say", func() {
		for name, odd := range recipeOddities {
			want := map[string]string{"tier": "bronze"}
			maps.Copy(want, odd.labels)
			Expect(h.labels(ns, name)).To(Equal(want), name)
		}
	})

	It("draw no error, warning or conflict from the controller", func() {
		raised := h.kubectl("get", "-n", ns, "-k", samples, "-o", `jsonpath={.items[*].status.conditions[?(@.status=="True")].type}`)
		Expect(raised).To(MatchRegexp(`^Ready( Ready)+$`))
	})

	It("pass a strict check", func(ctx SpecContext) {
		must(h.Run(ctx, "", binary, "check", "--strict", "-f", samples))
	})

	It("are all in the kustomization", func() {
		applied := h.kubectl("get", "-n", ns, "-k", samples, "-o", "name")
		args := []string{"get", "-n", ns, "-o", "name"}
		for _, file := range must(filepath.Glob(filepath.Join(samples, "*.yaml"))) {
			if filepath.Base(file) != "kustomization.yaml" {
				args = append(args, "-f", file)
			}
		}
		Expect(h.kubectl(args...)).To(HaveLen(len(applied)))
	})
})

var recipeOddities = map[string]struct {
	inventory string
	labels    map[string]string
}{
	"only-a-name":    {inventory: `{"hostname":"localhost","cpu":{},"memory":{},"systemVendor":{},"boot":{}}`},
	"no-memory":      {inventory: `{"cpu":{"count":8}}`},
	"blank-firmware": {`{"systemVendor":{"manufacturer":"--","productName":" "}}`, map[string]string{"machine": "physical"}},
	"no-flags":       {`{"cpu":{"architecture":"x86_64"}}`, map[string]string{"arch": "x86_64"}},
	"bare-devices":   {inventory: `{"disks":[{"id":"a"}],"gpus":[{}],"interfaces":[{"flags":[],"ipV4Addresses":[],"ipV6Addresses":[]}]}`},
	"no-local-disk":  {inventory: `{"disks":[{"id":"a","driveType":"ODD"},{"id":"b","driveType":"FC","sizeBytes":900000000000}]}`},
	"unsized-disk":   {`{"disks":[{"id":"a","driveType":"SSD"}]}`, map[string]string{"disks": "all-flash", "storage-tb": "0"}},
	"intel-display":  {inventory: `{"gpus":[{"vendorID":"8086","name":"HD Graphics 630"}]}`},
	"intel-card":     {`{"gpus":[{"vendorID":"8086","name":"Data Center GPU Flex 170"}]}`, map[string]string{"accelerator": "intel"}},
	"rack-in-domain": {inventory: `{"hostname":"node.dc-r01-a.example.com"}`},
}

// recipeNames are the fleet's makers and models as label values.
var recipeNames = map[string][2]string{
	"PowerEdge R650":                   {"Dell-Inc", "PowerEdge-R650"},
	"KVM":                              {"Red-Hat", "KVM"},
	"ProLiant DL385 Gen10 Plus":        {"HPE", "ProLiant-DL385-Gen10-Plus"},
	"R272-P30-00":                      {"GIGABYTE", "R272-P30-00"},
	"SSG-620P-ACR12H":                  {"Supermicro", "SSG-620P-ACR12H"},
	"VMware7,1":                        {"VMware-Inc", "VMware7-1"},
	"ThinkSystem SR650 -[7X06CTO1WW]-": {"Lenovo", "ThinkSystem-SR650---7X06CTO1WW"},
}

// recipeLabels works out in Go what the recipes should give a host. Of several values for a key, the last that holds wins.
func recipeLabels(h synthetic.Host) map[string]string {
	gib := (h.Memory.PhysicalBytes + synthetic.GiB/2) / synthetic.GiB
	names := recipeNames[h.SystemVendor.ProductName]
	labels := map[string]string{
		"size": "small", "tier": "bronze", "machine": "physical",
		"memory-gib": fmt.Sprint(gib), "arch": h.CPU.Architecture, "vendor": names[0], "model": names[1],
	}
	set := func(key, value string, holds bool) {
		if holds {
			labels[key] = value
		}
	}
	flash := h.CountDisks(func(d synthetic.Disk) bool { return d.DriveType == "SSD" })
	spinning := h.CountDisks(func(d synthetic.Disk) bool { return d.DriveType == "HDD" })
	installable := h.CountDisks(func(d synthetic.Disk) bool { return d.Eligibility.Eligible }) > 0

	set("size", "medium", h.CPU.Count >= 16 && gib >= 64)
	set("size", "large", h.CPU.Count >= 64 && gib >= 256)
	set("tier", "silver", h.CPU.Count >= 32)
	set("tier", "gold", h.CPU.Count >= 128)
	set("machine", "virtual", h.SystemVendor.Virtual)
	set("virtualization", strconv.FormatBool(h.CanVirtualize()), h.CPU.Architecture == "x86_64")
	set("disks", "all-flash", flash > 0)
	set("disks", "spinning", spinning > 0)
	set("disks", "mixed", flash > 0 && spinning > 0)
	set("storage-tb", fmt.Sprint(h.StorageBytes()/synthetic.TB), flash+spinning > 0)
	set("nvme", "true", h.CountDisks(func(d synthetic.Disk) bool { return d.NVMe }) > 0)
	set("role", "storage", h.CountDisks(func(d synthetic.Disk) bool { return d.SizeBytes > synthetic.TB }) > 5)
	set("fast-nic", "true", h.FastestLinkMbps() >= 25000)
	set("uefi", "true", h.Boot.CurrentBootMode == "uefi")
	set("rack", h.Rack, h.Rack != "")
	set("control-plane", "true", h.CPU.Count >= 4 && h.Memory.PhysicalBytes >= 16*synthetic.GiB-100*synthetic.MiB && installable)
	for _, card := range h.Accelerators() {
		labels["accelerator"] = map[string]string{"10de": "nvidia", "1002": "amd"}[card.VendorID]
	}
	return labels
}
