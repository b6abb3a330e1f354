package subsystem

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/playground"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

var (
	guideBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	guideFile  = regexp.MustCompile("Save this as `(.+?)`")
)

var _ = It("The guide's commands work on the playground, and print what it shows", func(ctx SpecContext) {
	h := privateHub(testhub.Options{CRDs: playground.CRDs, Webhook: true})
	agents, cluster := playground.Fleet()
	Expect(playground.Load(ctx, h.Hub, agents, cluster)).To(Succeed())
	h.run(h.WebhookFlags()...)
	recipes := testhub.Path("config/samples")
	Eventually(func() error {
		_, err := h.Kubectl(ctx, "", "apply", "-k", recipes)
		return err
	}).Should(Succeed(), "the webhook comes up")
	h.kubectl("wait", "--for=condition=Ready", "--timeout=2m", "--all", "clusteragentclassifications")

	// The reader is in a clone, with the two programs on the PATH.
	clone := GinkgoT().TempDir()
	Expect(os.CopyFS(filepath.Join(clone, "config/samples"), os.DirFS(recipes))).To(Succeed())
	Expect(os.Symlink(binary, filepath.Join(clone, "agent-classifier"))).To(Succeed())
	Expect(os.Symlink(h.Command(ctx, "kubectl").Path, filepath.Join(clone, "kubectl"))).To(Succeed())
	try := func(g Gomega, command, shown string) {
		shell := h.Command(ctx, "sh", "-c", command)
		shell.Dir, shell.Env = clone, append(shell.Env, "PATH="+clone+string(filepath.ListSeparator)+os.Getenv("PATH"))
		output, err := shell.CombinedOutput()
		g.Expect(err != nil).To(Equal(strings.Contains(shown, "Error: ")), "%v: %s", err, output)
		g.Expect(string(output)).To(MatchRegexp(linesInOrder(shown)))
	}

	guide := string(must(os.ReadFile(testhub.Path("docs/guide.md"))))
	blocks, files := guideBlock.FindAllStringSubmatch(guide, -1), guideFile.FindAllStringSubmatch(guide, -1)
	Expect(blocks).NotTo(BeEmpty())
	for _, block := range blocks {
		if block[1] == "yaml" {
			Expect(files).NotTo(BeEmpty(), "a manifest needs a name")
			Expect(os.WriteFile(filepath.Join(clone, files[0][1]), []byte(block[2]), 0o600)).To(Succeed())
			files = files[1:]
			continue
		}
		Expect(block[0]).To(HavePrefix("```console\n$ "))
		for _, step := range strings.Split("\n"+block[2], "\n$ ")[1:] {
			command, shown, _ := strings.Cut(step, "\n")
			By(command)
			if strings.HasPrefix(command, "agent-classifier pools") || strings.HasPrefix(command, "kubectl wait") {
				// The API server's cache can be a moment behind a write, and a busy machine can outlast one wait.
				Eventually(try).WithArguments(command, shown).Should(Succeed())
			} else {
				try(Default, command, shown)
			}
		}
	}
})

// linesInOrder is a pattern for text that has some whole lines, with any others between them.
func linesInOrder(lines string) string {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(lines), "\n", "$.*^")
	return "(?ms)^" + strings.TrimSuffix(pattern, "^")
}
