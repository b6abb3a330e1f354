package cli

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// tab is a report that is open in a browser.
type tab struct {
	ctx context.Context

	mu sync.Mutex
	// incidents are requests for anything but the file, dialogs, exceptions and all that reaches the console.
	incidents []string
}

func startBrowser() context.Context {
	path, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	if err != nil && os.Getenv("CI") != "true" && os.Getenv("CHROMIUM") == "" {
		Skip("there is no browser: install chromium, or set CHROMIUM to its path")
	}
	Expect(err).NotTo(HaveOccurred(), "these specs need a browser")
	ctx, stop := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path),
		chromedp.DisableGPU, chromedp.Flag("disable-component-update", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"))...)
	DeferCleanup(stop)
	ctx, _ = chromedp.NewContext(ctx)
	Expect(chromedp.Do(ctx)).To(Succeed())
	return ctx
}

// openTab shows a page from a file, and fails the spec if there has been an incident by its end.
func openTab(browser context.Context, html string) *tab {
	GinkgoHelper()
	path := filepath.Join(GinkgoT().TempDir(), "report.html")
	Expect(os.WriteFile(path, []byte(html), 0o600)).To(Succeed())
	address := (&url.URL{Scheme: "file", Path: path}).String()

	ctx, closeTab := chromedp.NewContext(browser)
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	t := &tab{ctx: ctx}
	DeferCleanup(func() {
		defer closeTab()
		defer cancel()
		Expect(t.takeIncidents()).To(BeEmpty())
	})
	Expect(chromedp.Listen(ctx, func(event any) { t.note(address, event) })).To(Succeed())
	t.do(chromedp.EmulateViewport(1280, 900), chromedp.Navigate(address))
	return t
}

func (t *tab) note(address string, event any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if e.Request.URL != address {
			t.incidents = append(t.incidents, "request: "+e.Request.URL)
		}
	case *log.EventEntryAdded:
		t.incidents = append(t.incidents, e.Entry.Text)
	case *runtime.EventExceptionThrown:
		t.incidents = append(t.incidents, e.ExceptionDetails.Exception.Description)
	case *runtime.EventConsoleAPICalled, *page.EventJavascriptDialogOpening:
		t.incidents = append(t.incidents, fmt.Sprintf("%+v", e))
	}
}

func (t *tab) takeIncidents() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	incidents := t.incidents
	t.incidents = nil
	return incidents
}

func (t *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	GinkgoHelper()
	Expect(chromedp.Do(t.ctx, steps...)).To(Succeed())
}

func evaluate[T any](t *tab, script string) T {
	GinkgoHelper()
	value, err := chromedp.Run(t.ctx, chromedp.Evaluate[T](script))
	Expect(err).NotTo(HaveOccurred())
	return value
}

func (t *tab) texts(selector string) []string {
	GinkgoHelper()
	return evaluate[[]string](t, fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.textContent)", selector))
}

func (t *tab) place(column string) string {
	return ":nth-child(" + strconv.Itoa(slices.Index(t.texts("#header th"), column)+1) + ")"
}

// column gives the cells that the table shows under a heading.
func (t *tab) column(name string) []string { return t.texts("#rows tr > " + t.place(name)) }

func (t *tab) press(selector string) {
	GinkgoHelper()
	Expect(t.texts(selector)).To(HaveLen(1), selector)
	t.do(chromedp.Focus(chromedp.CSS(selector)), chromedp.KeyEvent(kb.Enter))
}

func (t *tab) sortBy(column string) { t.press("#header th" + t.place(column) + " button") }

// filter types over what is in the box.
func (t *tab) filter(text string) {
	GinkgoHelper()
	t.do(chromedp.Focus(chromedp.CSS("#filter")))
	evaluate[bool](t, `document.activeElement.select(), true`)
	t.do(chromedp.KeyEvent(kb.Backspace + text))
}
