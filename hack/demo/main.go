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

	"github.com/agent-classifier/agent-classifier/internal/playground"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

func main() {
	keep := flag.Bool("keep", false, "leave the hub running until Ctrl-C")
	t := targets[0]
	flag.Func("target", "Agent (the default) or BareMetalHost", t.set)
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	err := run(ctx, t, *keep)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, t target, keep bool) (err error) {
	fmt.Println("Starting kube-apiserver and etcd...")
	hub, err := testhub.Start(testhub.Options{CRDs: t.crds, Webhook: keep})
	if err != nil {
		return err
	}
	defer func() {
		fmt.Println("\nCleaning up...")
		err = errors.Join(err, hub.Stop())
	}()

	fmt.Printf("Loading %d %ss and starting agent-classifier...\n", playground.TourSize, t.kind)
	hosts, cluster := t.fleet()
	if err := hub.Load(ctx, hosts[:playground.TourSize]...); err != nil {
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

	if err := tour(ctx, hub, t); ctx.Err() != nil {
		return errors.New("interrupted")
	} else if err != nil {
		return fmt.Errorf("%w\nThe controller's log:\n%s", err, controller.Log())
	}
	if !keep {
		return nil
	}
	fmt.Printf("\nLoading %d more %ss, and a cluster with its pools...\n", len(hosts)-playground.TourSize, t.kind)
	if err := playground.Load(ctx, hub, hosts[playground.TourSize:], cluster); err != nil {
		return err
	}
	return stay(ctx, hub, t, controller)
}

func stay(ctx context.Context, hub *testhub.Hub, t target, controller *testhub.Process) error {
	tools := strings.Join([]string{testhub.Path("bin"), os.Getenv("KUBEBUILDER_ASSETS"), "$PATH"}, string(filepath.ListSeparator))
	fmt.Printf(`
The hub runs until you press Ctrl-C. In another terminal:

  export KUBECONFIG=%s
  export PATH="%s"
  kubectl get clusteragentclassifications
  agent-classifier groups
  agent-classifier pools
  agent-classifier pools %s
  agent-classifier report

Nothing acts on the pools here, so they claim no further hosts.
The controller's log is %s
`, hub.Kubeconfig, tools, t.shortPool, controller.LogPath())
	select {
	case <-ctx.Done():
		return nil
	case <-controller.Done():
		return fmt.Errorf("the controller ended:\n%s", controller.Log())
	}
}
