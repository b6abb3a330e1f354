package subsystem

import (
	"maps"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	conditionsv1 "github.com/openshift/custom-resource-status/conditions/v1"
	eventsv1 "k8s.io/api/events/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// sceneLull is how long a spec watches for what must not happen: longer than the controller puts off any write.
const sceneLull = 1200 * time.Millisecond

func (s *scene) emptyList() *metav1.PartialObjectMetadataList {
	list := &metav1.PartialObjectMetadataList{}
	list.SetGroupVersionKind(s.kind.GroupVersion().WithKind(s.kind.Kind + "List"))
	return list
}

func (s *scene) agents() *metav1.PartialObjectMetadataList {
	GinkgoHelper()
	list := s.emptyList()
	Expect(s.Client.List(s.ctx, list)).To(Succeed())
	return list
}

// labels covers every namespace.
func (s *scene) labels() labelsByAgent {
	GinkgoHelper()
	labels := labelsByAgent{}
	for _, agent := range s.agents().Items {
		labels[agent.Name] = testhub.Classification(&agent)
	}
	return labels
}

func (s *scene) expectLabels(want labelsByAgent) {
	GinkgoHelper()
	Eventually(s.labels).Should(Equal(want))
}

func (s *scene) stored(rule ruleSpec) v1beta1.Classification {
	GinkgoHelper()
	object := rule.object(s.namespace)
	Expect(s.Client.Get(s.ctx, client.ObjectKeyFromObject(object), object)).To(Succeed())
	return object
}

// status gives a rule's statusLine, or "gone".
func (s *scene) status(rule ruleSpec) (string, error) {
	object := rule.object(s.namespace)
	err := s.Client.Get(s.ctx, client.ObjectKeyFromObject(object), object)
	if apierrors.IsNotFound(err) {
		return "gone", nil
	}
	return statusLine(object), err
}

func (s *scene) expectStatus(rule ruleSpec, want string) {
	GinkgoHelper()
	Eventually(s.status).WithArguments(rule).Should(Equal(want), "the status of %s", rule.Name)
}

func (s *scene) message(rule ruleSpec, kind conditionsv1.ConditionType) string {
	GinkgoHelper()
	condition := conditionsv1.FindStatusCondition(s.stored(rule).GetStatus().Conditions, kind)
	Expect(condition).NotTo(BeNil())
	return condition.Message
}

// events gives the Events about an object in order, each as "Type Reason: note".
func (s *scene) events(object client.Object) []string {
	GinkgoHelper()
	Expect(s.Client.Get(s.ctx, client.ObjectKeyFromObject(object), object)).To(Succeed())
	var list eventsv1.EventList
	Expect(s.Client.List(s.ctx, &list, client.MatchingFields{"regarding.uid": string(object.GetUID())})).To(Succeed())
	slices.SortFunc(list.Items, func(a, b eventsv1.Event) int { return a.EventTime.Compare(b.EventTime.Time) })
	var lines []string
	for _, event := range list.Items {
		lines = append(lines, event.Type+" "+event.Reason+": "+event.Note)
	}
	return lines
}

// writes leaves out those that catchUp causes.
func (s *scene) writes() testhub.Writes {
	GinkgoHelper()
	return slices.DeleteFunc(s.hub.writes(), func(w testhub.Write) bool { return isMarker(w.Name) })
}

func isMarker(name string) bool { return strings.HasPrefix(name, "marker-") }

// catchUp returns once the controller has decided the namespace's Agents again, so that a lack of writes does not
// merely show a slow controller.
func (s *scene) catchUp() {
	GinkgoHelper()
	marker := ruleSpec{Name: "marker-" + rand.String(8), Key: "marker", Query: "false"}
	if s.kind.Kind != "Agent" {
		marker = marker.forMetal3()
	}
	s.apply(marker)
	s.expectStatus(marker, "Applied")
}

// expectNoWrites checks that nothing is written from the last reset on, but for Events, which may trail their cause.
func (s *scene) expectNoWrites() {
	GinkgoHelper()
	s.catchUp()
	Consistently(func() testhub.Writes {
		return slices.DeleteFunc(s.writes(), func(w testhub.Write) bool { return w.Resource == "events" })
	}, sceneLull).Should(BeEmpty())
}

// expectQuietRestart checks that a new controller writes nothing at all.
func (s *scene) expectQuietRestart() {
	GinkgoHelper()
	s.restart()
	s.expectNoWrites()
	Expect(s.writes()).To(BeEmpty())
}

// record marks the present. The function that it returns gives each set of labels that each Agent has had since.
// It replays a watch, so it misses no flicker however short.
func (s *scene) record() func() map[string][]labelSet {
	GinkgoHelper()
	start := s.agents()
	return func() map[string][]labelSet {
		GinkgoHelper()
		history, versions := map[string][]labelSet{}, map[string][]string{}
		see := func(agent metav1.Object) {
			name := agent.GetName()
			history[name] = slices.CompactFunc(append(history[name], testhub.Classification(agent)), maps.Equal)
			versions[name] = append(versions[name], agent.GetResourceVersion())
		}
		for _, agent := range start.Items {
			see(&agent)
		}
		changes, err := s.Client.Watch(s.ctx, s.emptyList(), &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: start.ResourceVersion}})
		Expect(err).NotTo(HaveOccurred())
		defer changes.Stop()
		for _, last := range s.agents().Items {
			for !slices.Contains(versions[last.Name], last.ResourceVersion) {
				change := <-changes.ResultChan()
				Expect(change.Type).To(BeElementOf(watch.Added, watch.Modified, watch.Deleted), "the watch gave %v", change.Object)
				see(change.Object.(metav1.Object))
			}
		}
		return history
	}
}
