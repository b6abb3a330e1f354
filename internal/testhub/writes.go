package testhub

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// auditPolicy logs each request as it arrives, so a write is on record before anyone can see its effect.
const auditPolicy = `
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [ResponseStarted, ResponseComplete, Panic]
rules:
- level: None
  resources: [{group: coordination.k8s.io}, {group: authorization.k8s.io}, {group: authentication.k8s.io}]
- level: Metadata
  users: [` + ControllerUser + `]
  verbs: [create, update, patch, delete, deletecollection]
`

// Write is a request to change something, whether or not it succeeded.
type Write struct {
	Verb string
	// Resource is such as "agents" or "agentclassifications/status".
	Resource string
	// Name is empty for a create.
	Namespace, Name string
}

// Writes are in the order of their arrival.
type Writes []Write

// To returns the writes to one resource or subresource.
func (ws Writes) To(resource string) Writes {
	return slices.DeleteFunc(slices.Clone(ws), func(w Write) bool { return w.Resource != resource })
}

// Named returns the writes to objects of one name.
func (ws Writes) Named(name string) Writes {
	return slices.DeleteFunc(slices.Clone(ws), func(w Write) bool { return w.Name != name })
}

// Writes returns what ControllerUser has sent since the last ResetWrites, leader election and access reviews aside.
func (h *Hub) Writes() (Writes, error) {
	log, err := os.Open(h.auditLog())
	if err != nil {
		return nil, err
	}
	defer log.Close()
	var writes Writes
	for events := json.NewDecoder(log); ; {
		var event struct {
			Verb      string
			ObjectRef struct{ Resource, Subresource, Namespace, Name string }
		}
		if err := events.Decode(&event); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return writes, nil // the last line may still be on its way
		} else if err != nil {
			return nil, err
		}
		ref := event.ObjectRef
		writes = append(writes, Write{event.Verb, path.Join(ref.Resource, ref.Subresource), ref.Namespace, ref.Name})
	}
}

// ResetWrites forgets the writes so far.
func (h *Hub) ResetWrites() error {
	return os.Truncate(h.auditLog(), 0) // the API server appends, so it carries on at the new end
}

func (h *Hub) auditLog() string { return filepath.Join(h.Dir, "audit.log") }

func (h *Hub) configureAudit(flags *envtest.Arguments) error {
	policy := filepath.Join(h.Dir, "audit-policy.yaml")
	flags.Set("audit-policy-file", policy).Set("audit-log-path", h.auditLog()).Set("audit-log-maxsize", "100000")
	return os.WriteFile(policy, []byte(auditPolicy), 0o600)
}
