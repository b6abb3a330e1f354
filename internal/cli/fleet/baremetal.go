package fleet

import (
	"cmp"
	"context"
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/files"
	"github.com/agent-classifier/agent-classifier/internal/metal3"
)

// bareMetal collects BareMetalHosts and their HardwareData, which come in any order.
type bareMetal struct {
	hosts       []*Host
	inspections map[types.NamespacedName]classify.Inspection
}

func (b *bareMetal) addHost(object *metal3.BareMetalHost) {
	b.hosts = append(b.hosts, &Host{Host: classify.BareMetalHostOf(object), bareMetal: object})
}

func (b *bareMetal) addData(data *metal3.HardwareData) {
	if b.inspections == nil {
		b.inspections = map[types.NamespacedName]classify.Inspection{}
	}
	found := classify.InspectionOf(data)
	b.inspections[found.ID] = found
}

// addObject takes one of Metal3's objects from a file, and ignores those of its other kinds.
func (b *bareMetal) addObject(object *unstructured.Unstructured, namespace string) (err error) {
	object.SetNamespace(cmp.Or(object.GetNamespace(), namespace))
	switch object.GetKind() {
	case apiclient.BareMetalHosts.Name:
		host := &metal3.BareMetalHost{}
		if err = files.Decode(object, host); err == nil {
			managed := host.ManagedFields != nil
			apiclient.BareMetalHosts.Trim(host)
			b.addHost(host)
			added := b.hosts[len(b.hosts)-1]
			added.WritersUnknown = !managed && added.Record == ""
		}
	case apiclient.HardwareData.Name:
		data := &metal3.HardwareData{}
		if err = files.Decode(object, data); err == nil {
			b.addData(data)
		}
	}
	return err
}

// addTo gives the picture the hosts that are in its view.
func (b *bareMetal) addTo(p *Picture) {
	for _, host := range b.hosts {
		if host.Host = host.Inspected(b.inspections[host.ID()]); p.View.holds(host.Host) {
			p.Hosts = append(p.Hosts, host.named())
		}
	}
}

func (c cluster) readBareMetal(ctx context.Context) error {
	var read bareMetal
	err := readHosts(ctx, c, apiclient.BareMetalHosts, c.View.Selector.String(), read.addHost)
	if len(read.hosts) > 0 && err == nil {
		// Older versions of Metal3 have no HardwareData.
		if err = readHosts(ctx, c, apiclient.HardwareData, "", read.addData); errors.Is(err, apiclient.ErrNotInstalled) {
			err = nil
		}
	}
	read.addTo(c.Picture)
	return err
}

// saveBareMetal gives a BareMetalHost, and its details as a HardwareData wherever they came from.
func (h *Host) saveBareMetal() []Saved {
	version := metal3.GroupVersion.String()
	saved := []Saved{save(version, apiclient.BareMetalHosts.Name, func() *metal3.BareMetalHost {
		host := &metal3.BareMetalHost{ObjectMeta: h.metadataToSave(h.bareMetal.Annotations), Spec: h.bareMetal.Spec, Status: h.bareMetal.Status}
		host.DeletionTimestamp, host.Status.Hardware.Raw = h.bareMetal.DeletionTimestamp, nil
		return host
	})}
	if h.Inventory == nil {
		return saved
	}
	return append(saved, save(version, apiclient.HardwareData.Name, func() *metal3.HardwareData {
		data := &metal3.HardwareData{ObjectMeta: metav1.ObjectMeta{Namespace: h.Namespace, Name: h.Name}}
		data.Spec.Hardware.Raw = h.Inventory
		return data
	}))
}
