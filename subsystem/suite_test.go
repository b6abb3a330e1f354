// Package subsystem tests the product from outside: the real binary and real kubectl against a real API server.
package subsystem

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

func TestSubsystem(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(time.Minute)
	SetDefaultEventuallyPollingInterval(50 * time.Millisecond)
	SetDefaultConsistentlyDuration(time.Second)
	SetDefaultConsistentlyPollingInterval(100 * time.Millisecond)
	RunSpecs(t, "Subsystem")
}

var (
	// binary is the path of agent-classifier, built from this tree unless AGENT_CLASSIFIER_BINARY names another build.
	binary string
	// shared is started by the first spec that asks for it.
	shared *testhub.Hub
)

var _ = BeforeSuite(func(ctx SpecContext) {
	if prebuilt := os.Getenv("AGENT_CLASSIFIER_BINARY"); prebuilt != "" {
		Expect(filepath.IsAbs(prebuilt)).To(BeTrue(), "AGENT_CLASSIFIER_BINARY must be an absolute path: specs run in their own folder")
		binary = prebuilt
		return
	}
	binary = filepath.Join(GinkgoT().TempDir(), "agent-classifier")
	build := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-o", binary)
	build.Dir = testhub.Path(".")
	if racing() {
		build.Args = append(build.Args, "-race")
		// The race runtime otherwise sleeps for a second before each exit.
		GinkgoT().Setenv("GORACE", "atexit_sleep_ms=0")
	} else {
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
	}
	output, err := build.CombinedOutput()
	Expect(err).NotTo(HaveOccurred(), "%s", output)
})

var _ = AfterSuite(func() {
	if shared != nil {
		Expect(shared.Stop()).To(Succeed())
	}
})

// racing reports whether the tests run with the race detector.
func racing() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// sharedHub returns the hub that most specs use: our CRDs, no webhook, no controller. Its Agents and rules are removed
// when the spec ends, or the Ordered container if BeforeAll asked for it.
func sharedHub() testHub {
	GinkgoHelper()
	if shared == nil {
		shared = must(testhub.Start(testhub.Options{}))
	}
	h := testHub{shared}
	h.resetWrites()
	DeferCleanup(h.wipe)
	return h
}

// privateHub starts a hub for one spec, or for an Ordered container if BeforeAll asks for it. That takes seconds.
func privateHub(opts testhub.Options) testHub {
	GinkgoHelper()
	hub := must(testhub.Start(opts))
	DeferCleanup(hub.Stop)
	return testHub{hub}
}

func must[T any](value T, err error) T {
	GinkgoHelper()
	Expect(err).NotTo(HaveOccurred())
	return value
}

var clusterRuleCRD = testhub.Path("config/crd/bases/agent-install.openshift.io_clusteragentclassifications.yaml")

func noCRDs() ([]*testhub.CRD, error) { return nil, nil }
