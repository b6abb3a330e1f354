package testhub

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Output is what a command printed.
type Output struct{ Stdout, Stderr string }

// Command prepares a program to run as the administrator. The name "kubectl" stands for the hub's own.
func (h *Hub) Command(ctx context.Context, name string, args ...string) *exec.Cmd {
	if name == "kubectl" {
		name = h.env.ControlPlane.KubectlPath
	}
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env = append(os.Environ(), "KUBECONFIG="+h.Kubeconfig, "KUBECACHEDIR="+filepath.Join(h.Dir, "cache"), "KUBERC=off")
	return cmd
}

// Run runs a Command to its end. An error wraps *exec.ExitError and quotes the standard error.
func (h *Hub) Run(ctx context.Context, stdin, name string, args ...string) (Output, error) {
	var stdout, stderr strings.Builder
	cmd := h.Command(ctx, name, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	err := cmd.Run()
	if err != nil {
		err = fmt.Errorf("%s %s: %w: %s", name, strings.Join(args, " "), err, stderr.String())
	}
	return Output{stdout.String(), stderr.String()}, err
}

// Kubectl runs the real kubectl as the administrator.
func (h *Hub) Kubectl(ctx context.Context, stdin string, args ...string) (Output, error) {
	return h.Run(ctx, stdin, "kubectl", args...)
}

// Manifest returns objects as a stream of documents for `kubectl -f`. It panics on one that has no JSON form.
func Manifest(objects ...*unstructured.Unstructured) string {
	var text strings.Builder
	for _, object := range objects {
		data, err := object.MarshalJSON()
		if err != nil {
			panic(err)
		}
		text.Write(data)
	}
	return text.String()
}
