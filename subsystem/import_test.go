package subsystem

import (
	"context"
	"errors"
	"os"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/agent-classifier/agent-classifier/controllers"
	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

func addClassifier(mgr ctrl.Manager) error {
	state, err := controllers.NewState(mgr)
	if err != nil {
		return err
	}
	return errors.Join(
		(&controllers.AgentLabelReconciler{State: state}).SetupWithManager(mgr),
		(&controllers.AgentClassificationReconciler{State: state}).SetupWithManager(mgr),
		mgr.AddReadyzCheck("agent-classifier", state.Ready),
	)
}

var _ = Describe("Importing the reconcilers", func() {
	It("is documented with the function above", func() {
		_, example, _ := strings.Cut(string(must(os.ReadFile(testhub.Path("docs/importing.md")))), "\nfunc addClassifier")
		example, _, found := strings.Cut(example, "```")
		Expect(found).To(BeTrue())
		Expect(os.ReadFile("import_test.go")).To(ContainSubstring(example))
	})

	It("labels from a manager whose scheme knows none of our kinds", func() {
		h := sharedHub()
		ns := h.namespace()
		mgr := must(ctrl.NewManager(h.Config, ctrl.Options{Scheme: runtime.NewScheme(), Metrics: metricsserver.Options{BindAddress: "0"}}))
		Expect(addClassifier(mgr)).To(Succeed())
		ctx, stop := context.WithCancel(context.Background())
		ended := make(chan error, 1)
		go func() { ended <- mgr.Start(ctx) }()
		DeferCleanup(func() {
			stop()
			Eventually(ended).Should(Receive(Succeed()))
		})

		h.load(synthetic.TinyAgent(ns, "host", `{"cpu":{"count":64}}`))
		h.apply(newRule(ns, "large", "size", "large", ".cpu.count >= 32"))
		h.awaitReady(ns, "large")
		Expect(h.labels(ns, "host")).To(HaveKeyWithValue("size", "large"))
	})
})
