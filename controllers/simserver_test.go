package controllers

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	jsonpatch "github.com/evanphx/json-patch/v5"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/apiserver/pkg/endpoints/request"
)

const (
	agents       = "agents"
	plainRules   = "agentclassifications"
	clusterRules = "clusteragentclassifications"
	namespaces   = "namespaces"
	definitions  = "customresourcedefinitions"
)

type (
	object = unstructured.Unstructured
	ref    struct{ resource, namespace, name string }
	// contents is never changed, nor is an object in it.
	contents map[ref]*object
)

type change struct {
	version int
	kind    watch.EventType
	ref     ref
	object  *object
	after   contents
}

// simServer stands in for an API server where no real one can: on synctest's clock, with its faults placed to the
// millisecond. It has only what the controller relies on: versions, watches, finalizers and patches. Like a restored one, it has no managedFields.
type simServer struct {
	// observe is told of each write of the controller's as it arrives, and then, with the lock held, of what it stored.
	observe func() func(at ref, before, after *object)

	mu      sync.Mutex
	now     contents
	version int
	// log begins with the state that the server started from.
	log     []change
	changed chan struct{}
	uids    int

	latency time.Duration
	lagging sets.Set[string]
	// failing has the status with which a resource's reads are answered.
	failing map[string]int
	cuts    map[string]int
	refused sets.Set[string]
}

func newSimServer() *simServer {
	return &simServer{
		now: contents{}, version: 1, log: []change{{version: 1}}, changed: make(chan struct{}),
		lagging: sets.New[string](), failing: map[string]int{}, cuts: map[string]int{}, refused: sets.New[string](),
	}
}

// do changes the server, and has its watches look again.
func (s *simServer) do(act func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	act()
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *simServer) contents() contents {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.now
}

// store keeps an object, or removes it if it is being deleted and has no finalizer.
func (s *simServer) store(at ref, o *object) {
	kind, old := watch.Modified, s.now[at]
	o.SetNamespace(at.namespace)
	o.SetName(at.name)
	if old == nil {
		s.uids++
		kind = watch.Added
		o.SetUID(types.UID(fmt.Sprint("uid", s.uids)))
		o.SetCreationTimestamp(metav1.Now())
	}
	if old == nil || fmt.Sprint(old.Object["spec"], old.GetDeletionTimestamp()) != fmt.Sprint(o.Object["spec"], o.GetDeletionTimestamp()) {
		o.SetGeneration(o.GetGeneration() + 1)
	}
	s.version++
	o.SetResourceVersion(strconv.Itoa(s.version))
	s.now = maps.Clone(s.now)
	if s.now[at] = o; o.GetDeletionTimestamp() != nil && len(o.GetFinalizers()) == 0 {
		kind = watch.Deleted
		delete(s.now, at)
	}
	s.log = append(s.log, change{s.version, kind, at, o, s.now})
}

// restore goes back as etcd does, with no memory of the versions before.
func (s *simServer) restore(to change) {
	s.now, s.version, s.log = to.after, to.version, []change{{version: to.version, after: to.after}}
}

var paths = request.RequestInfoFactory{APIPrefixes: sets.NewString("api", "apis"), GrouplessAPIPrefixes: sets.NewString("api")}

func (s *simServer) RoundTrip(r *http.Request) (*http.Response, error) {
	info, err := paths.NewRequestInfo(r)
	if err != nil {
		return nil, err
	}
	at := ref{info.Resource, info.Namespace, info.Name}
	var stored func(ref, *object, *object)
	var code int
	var body io.ReadCloser
	s.mu.Lock()
	latency := s.latency
	if info.Verb == "patch" {
		stored = s.observe()
	}
	s.mu.Unlock()

	time.Sleep(latency)
	s.do(func() {
		switch {
		case info.Resource == "events":
			code, body = answer(http.StatusCreated, map[string]string{"apiVersion": "events.k8s.io/v1", "kind": "Event"})
		case info.Verb == "patch":
			code, body = s.patch(at, r, stored)
		case s.failing[at.resource] != 0:
			code, body = failure(s.failing[at.resource])
		case info.Verb == "watch":
			code, body = s.watch(at, r)
		default:
			code, body = s.list(at, r)
		}
	})
	time.Sleep(latency)
	return &http.Response{StatusCode: code, Body: body, Header: http.Header{"Content-Type": {"application/json"}}, Request: r}, nil
}

func answer[T any](code int, content T) (int, io.ReadCloser) {
	return code, io.NopCloser(bytes.NewReader(must(json.Marshal(content))))
}

func failureStatus(code int) metav1.Status {
	reasons := map[int]metav1.StatusReason{404: "NotFound", 409: "Conflict", 410: "Expired"}
	return metav1.Status{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}, Status: metav1.StatusFailure,
		Code: int32(code), Reason: reasons[code], Message: http.StatusText(code),
	}
}

func failure(code int) (int, io.ReadCloser) { return answer(code, failureStatus(code)) }

func (want ref) has(at ref) bool {
	return want.resource == at.resource && (want.namespace == "" || want.namespace == at.namespace) && (want.name == "" || want.name == at.name)
}

func (c contents) matching(want ref) []*object {
	var found []*object
	for at, o := range c {
		if want.has(at) {
			found = append(found, o)
		}
	}
	slices.SortFunc(found, func(a, b *object) int {
		return strings.Compare(a.GetNamespace()+"/"+a.GetName(), b.GetNamespace()+"/"+b.GetName())
	})
	return found
}

func (s *simServer) list(want ref, r *http.Request) (int, io.ReadCloser) {
	state, version := s.now, s.version
	if r.URL.Query().Get("resourceVersionMatch") == "Exact" {
		if version = must(strconv.Atoi(r.URL.Query().Get("resourceVersion"))); version < s.log[0].version {
			return failure(http.StatusGone)
		}
		for _, c := range s.log {
			if c.version <= version {
				state = c.after
			}
		}
	}
	list := &unstructured.UnstructuredList{}
	list.SetResourceVersion(strconv.Itoa(version))
	for _, o := range state.matching(want) {
		list.Items = append(list.Items, *o)
	}
	return answer(http.StatusOK, list)
}

func (s *simServer) watch(want ref, r *http.Request) (int, io.ReadCloser) {
	type event struct {
		Type   watch.EventType `json:"type"`
		Object json.RawMessage `json:"object"`
	}
	var due []event
	position, err := strconv.Atoi(r.URL.Query().Get("resourceVersion"))
	if err != nil {
		position = s.version
		for _, o := range s.now.matching(want) {
			due = append(due, event{watch.Added, must(json.Marshal(o))})
		}
	} else if position < s.log[0].version {
		return answer(http.StatusOK, event{watch.Error, must(json.Marshal(failureStatus(http.StatusGone)))})
	}
	reader, writer := io.Pipe()
	next := func(cuts int) (changed <-chan struct{}) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.cuts[want.resource] != cuts {
			return nil
		}
		for _, c := range s.log {
			if c.version > position && want.has(c.ref) && !s.lagging.Has(want.resource) {
				due, position = append(due, event{c.kind, must(json.Marshal(c.object))}), c.version
			}
		}
		return s.changed
	}
	go func(cuts int) {
		defer writer.CloseWithError(io.ErrUnexpectedEOF)
		for changed := next(cuts); changed != nil; changed = next(cuts) {
			for ; len(due) > 0; due = due[1:] {
				_ = json.NewEncoder(writer).Encode(due[0])
			}
			select {
			case <-changed:
			case <-r.Context().Done():
				return
			}
		}
	}(s.cuts[want.resource])
	return http.StatusOK, reader
}

func (s *simServer) patch(at ref, r *http.Request, stored func(ref, *object, *object)) (int, io.ReadCloser) {
	before, after := s.now[at], &object{}
	if before == nil {
		return failure(http.StatusNotFound)
	}
	patch, apply := must(io.ReadAll(r.Body)), jsonpatch.MergePatch
	if r.Header.Get("Content-Type") == string(types.JSONPatchType) {
		apply = func(document, patch []byte) ([]byte, error) {
			return must(jsonpatch.DecodePatch(patch)).Apply(document)
		}
	}
	patched, err := apply(must(before.MarshalJSON()), patch)
	if err != nil {
		return failure(http.StatusUnprocessableEntity)
	}
	must(0, after.UnmarshalJSON(patched))
	if after.GetResourceVersion() != before.GetResourceVersion() {
		return failure(http.StatusConflict)
	} else if s.refused.Has(at.name) {
		return failure(http.StatusForbidden)
	}
	s.store(at, after)
	stored(at, before, after)
	return answer(http.StatusOK, after)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
