package cli

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"
)

type commandCase struct {
	Name, Args, File string
	// Out and Lacks are about standard output, Warns about standard error, and Fails about the error.
	Out, Lacks, Warns []string
	Fails             string
	// First is how standard output starts.
	First string
}

var (
	shorthand = strings.NewReplacer(
		"CLUSTERRULE", "apiVersion: agent-install.openshift.io/v1beta1, kind: ClusterAgentClassification",
		"RULE", "apiVersion: agent-install.openshift.io/v1beta1, kind: AgentClassification",
		"HUB", "--agents testdata/agents.yaml,testdata/live.yaml,testdata/pools.yaml")
	spaces = regexp.MustCompile(` +`)
)

// execute runs a command line. Its kubeconfig is broken, so a command that so much as reads it fails.
func execute(ctx context.Context, line, file string) (stdout, stderr string, err error) {
	GinkgoHelper()
	dir := GinkgoT().TempDir()
	path, kubeconfig := filepath.Join(dir, "file.yaml"), filepath.Join(dir, "kubeconfig")
	Expect(os.WriteFile(path, []byte(file), 0o600)).To(Succeed())
	Expect(os.WriteFile(kubeconfig, []byte("{"), 0o600)).To(Succeed())
	GinkgoT().Setenv("KUBECONFIG", kubeconfig)

	args := strings.Fields(shorthand.Replace(line))
	for i := range args {
		args[i] = strings.NewReplacer("FILE", path, `""`, "").Replace(args[i])
	}
	var out, errOut bytes.Buffer
	root := newRootCommand()
	root.SetOut(&out)
	root.SetErr(&errOut)
	root.SetArgs(args)
	err = root.ExecuteContext(ctx)
	return out.String(), errOut.String(), err
}

func readTestdata(name string) string {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	Expect(err).NotTo(HaveOccurred())
	return string(data)
}

var _ = Describe("A command without a cluster", func() {
	var cases []commandCase
	Expect(yaml.UnmarshalStrict([]byte(readTestdata("cases.yaml")), &cases)).To(Succeed())
	for _, c := range cases {
		It(c.Name, func(ctx SpecContext) {
			stdout, stderr, err := execute(ctx, c.Args, shorthand.Replace(c.File))
			if c.Fails == "" {
				Expect(err).NotTo(HaveOccurred(), stdout)
			} else {
				Expect(err).To(MatchError(ContainSubstring(c.Fails)))
			}
			Expect(stdout).To(HavePrefix(c.First))
			for _, text := range c.Out {
				Expect(spaces.ReplaceAllString(stdout, " ")).To(ContainSubstring(text))
			}
			for _, text := range c.Lacks {
				Expect(stdout).NotTo(ContainSubstring(text))
			}
			for _, text := range c.Warns {
				Expect(stderr).To(ContainSubstring(text))
			}
			Expect(fmt.Sprint(stdout, stderr, err)).NotTo(MatchRegexp("SECRET|[\x1b\u009b]"))
		})
	}

	DescribeTable("reads a dump the same", func(ctx SpecContext, save func(string) (string, error)) {
		const line = "preview -f testdata/live.yaml --agents FILE -o json"
		want, _, err := execute(ctx, line, readTestdata("agents.yaml"))
		Expect(err).NotTo(HaveOccurred())
		saved, err := save(readTestdata("agents.yaml"))
		Expect(err).NotTo(HaveOccurred())
		got, _, err := execute(ctx, line, saved)
		Expect(got, err).To(Equal(want))
	},
		Entry("with CRLF", func(s string) (string, error) { return strings.ReplaceAll(s, "\n", "\r\n"), nil }),
		Entry("with CR", func(s string) (string, error) { return strings.ReplaceAll(s, "\n", "\r"), nil }),
		Entry("with a byte-order mark", unicode.UTF8BOM.NewEncoder().String),
		Entry("in PowerShell's UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String),
	)

	It("has examples in its help", func() {
		for _, name := range []string{"check", "eval", "preview", "explain", "report"} {
			cmd, _, err := newRootCommand().Find([]string{name})
			Expect(cmd.Example, err).To(ContainSubstring("agent-classifier " + name))
		}
	})
})
