// Demo starts a real API server, loads a sample fleet, applies the recipes with kubectl and shows the result.
// It touches no other cluster, and removes all that it made when it ends. `make demo` and `make playground` run it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

const fleetSize = 14

func main() {
	keep := flag.Bool("keep", false, "leave the hub running until Ctrl-C")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	err := run(ctx, *keep)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, keep bool) (err error) {
	fmt.Println("Starting kube-apiserver and etcd...")
	hub, err := testhub.Start(testhub.Options{Webhook: keep})
	if err != nil {
		return err
	}
	defer func() {
		fmt.Println("\nCleaning up...")
		err = errors.Join(err, hub.Stop())
	}()

	fmt.Printf("Loading %d Agents and starting agent-classifier...\n", fleetSize)
	if err := hub.Load(ctx, fleet()...); err != nil {
		return err
	}
	args := []string{"run"}
	if keep { // those who write rules of their own should meet admission
		args = append(args, hub.WebhookFlags()...)
	}
	controller, err := hub.Launch(ctx, testhub.Path("bin/agent-classifier"), args...)
	if err != nil {
		return err
	}
	defer controller.Kill()

	if err := tour(ctx, hub); ctx.Err() != nil {
		return errors.New("interrupted")
	} else if err != nil {
		return fmt.Errorf("%w\nThe controller's log:\n%s", err, controller.Log())
	}
	if keep {
		return playground(ctx, hub, controller)
	}
	return nil
}

// fleet names each Agent after its host, which reads better than the usual UUID.
func fleet() []*unstructured.Unstructured {
	agents := make([]*unstructured.Unstructured, fleetSize)
	for i, host := range synthetic.Fleet(1, fleetSize) {
		host.Name, _, _ = strings.Cut(host.Hostname, ".")
		agents[i] = host.Agent("default")
	}
	return agents
}

func playground(ctx context.Context, hub *testhub.Hub, controller *testhub.Process) error {
	tools := strings.Join([]string{testhub.Path("bin"), os.Getenv("KUBEBUILDER_ASSETS"), "$PATH"}, string(filepath.ListSeparator))
	fmt.Printf(`
The hub runs until you press Ctrl-C. In another terminal:

  export KUBECONFIG=%s
  export PATH="%s"
  kubectl get clusteragentclassifications
  agent-classifier report

The controller's log is %s
`, hub.Kubeconfig, tools, controller.LogPath())
	select {
	case <-ctx.Done():
		return nil
	case <-controller.Done():
		return fmt.Errorf("the controller ended:\n%s", controller.Log())
	}
}
