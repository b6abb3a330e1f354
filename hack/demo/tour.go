package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// A step is a remark and the kubectl command that shows it.
type step struct {
	remark string
	args   []string
	quiet  bool // its output would only repeat the names of the rules
}

func (t target) steps() []step {
	shown := strings.ReplaceAll(" size nvme tier-1-gold tier-3-bronze", " ", " "+t.rulePrefix)
	return []step{
		{remark: "Apply all the recipes.", args: []string{"apply", "-k", t.recipes}, quiet: true},
		{remark: "Ready means that every label is in place.", args: strings.Fields("wait --for=condition=Ready --all clusteragentclassifications"), quiet: true},
		{remark: "Each rule counts its hosts.", args: strings.Fields("get clusteragentclassifications" + shown)},
		{remark: "The hosts now carry labels.", args: t.withLabels("size", "arch", "vendor")},
		{remark: "Pick hosts by label, as a pool does.", args: append(t.withLabels("memory-gib", "disks", "rack"), "-l", testhub.LabelPrefix+"size=large")},
	}
}

func (t target) withLabels(keys ...string) []string {
	args := []string{"get", t.resource}
	for _, key := range keys {
		args = append(args, "-L", testhub.LabelPrefix+key)
	}
	return args
}

func tour(ctx context.Context, hub *testhub.Hub, t target) error {
	if err := os.Chdir(testhub.Path(".")); err != nil {
		return err
	}
	const example = "config/samples/size.yaml"
	rule, err := os.ReadFile(example)
	if err != nil {
		return err
	}
	fmt.Printf("\n# A rule is a jq query on a host's hardware.\n$ cat %s\n%s", example, rule)

	// Printed commands stay short, and still work when pasted after this line.
	fmt.Printf("\n$ P=%s\n", strings.TrimSuffix(testhub.LabelPrefix, "/"))
	for _, s := range t.steps() {
		fmt.Printf("\n# %s\n$ kubectl %s\n", s.remark, strings.ReplaceAll(strings.Join(s.args, " "), testhub.LabelPrefix, "$P/"))
		output, err := hub.Kubectl(ctx, "", s.args...)
		if err != nil {
			return err
		}
		if s.quiet {
			output.Stdout = fmt.Sprintf("(%d rules)\n", strings.Count(output.Stdout, "\n"))
		}
		fmt.Print(output.Stdout, output.Stderr)
	}
	return nil
}
