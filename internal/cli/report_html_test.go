package cli

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/chromedp/chromedp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("The HTML report, in a browser and by keyboard,", Ordered, ContinueOnFailure, func() {
	const hosts = 250
	var (
		browser context.Context
		html    string
		sheet   []map[string]string
	)
	BeforeAll(func(ctx SpecContext) {
		browser = startBrowser() //nolint:fatcontext // It runs once.
		hub := syntheticHub(hosts)
		html, sheet = reportOf(ctx, "--agents FILE -o html", hub), sheetOf(reportOf(ctx, "--agents FILE -o csv", hub))
	})
	number := func(text string) float64 {
		n, err := strconv.ParseFloat(text, 64)
		Expect(err).NotTo(HaveOccurred())
		return n
	}
	namesWhere := func(test func(row map[string]string) bool) (names []string) {
		for _, row := range sheet {
			if test(row) {
				names = append(names, row["name"])
			}
		}
		Expect(names).NotTo(BeEmpty())
		return slices.Sorted(slices.Values(names))
	}
	everyPage := func(t *tab, column string) []string {
		cells := t.column(column)
		for evaluate[string](t, `document.getElementById("next").ariaDisabled`) != "true" {
			t.press("#next")
			cells = append(cells, t.column(column)...)
		}
		return cells
	}
	namesIn := func(t *tab) []string { return slices.Sorted(slices.Values(everyPage(t, "name"))) }

	It("leads with the verdict, and draws supply against demand to scale", func() {
		t := openTab(browser, html)
		free := len(namesWhere(func(row map[string]string) bool { return row["state"] == "claimable" }))
		Expect(t.texts("h1")).To(ConsistOf(ContainSubstring("short")))
		Expect(t.texts("header")).To(ConsistOf(ContainSubstring("%d Agents, %d claimable", hosts, free)))
		share := evaluate[float64](t, `const width = (s) => document.querySelector(s).getBoundingClientRect().width;
			width("#supply td .free") / width("#supply td svg")`)
		Expect(share).To(BeNumerically("~", float64(free)/hosts, 0.01))
	})

	It("pages through every host", func() {
		t := openTab(browser, html)
		Expect(t.texts("#status")).To(ConsistOf("Hosts: 1–100 of 250"))
		Expect(namesIn(t)).To(Equal(namesWhere(func(map[string]string) bool { return true })))
		t.press("#previous")
		Expect(t.texts("#status")).To(ConsistOf("Hosts: 101–200 of 250"))
	})

	It("sorts numbers as numbers, both ways, with the unknown last", func() {
		t := openTab(browser, html)
		for _, order := range []string{"<=", ">="} {
			t.sortBy("nics.maxGbps")
			cells := everyPage(t, "nics.maxGbps")
			known := slices.Index(cells, "")
			Expect(cells[:known]).To(ContainElements("1", "25", "100"))
			Expect(cells[known:]).To(HaveEach(""))
			for i := 1; i < known; i++ {
				Expect(number(cells[i-1])).To(BeNumerically(order, number(cells[i])))
			}
		}
	})

	It("filters by text, value and number", func() {
		t := openTab(browser, html)
		for terms, test := range map[string]func(map[string]string) bool{
			"POWEREDGE fra-": func(r map[string]string) bool {
				return strings.Contains(r["system.model"], "PowerEdge") && strings.HasPrefix(r["hostname"], "fra-")
			},
			`state="not approved"`:       func(r map[string]string) bool { return r["state"] == "not approved" },
			"cpu.count>=64 size!=medium": func(r map[string]string) bool { return number(r["cpu.count"]) >= 64 && r["size"] != "medium" },
		} {
			t.filter(terms)
			Expect(namesIn(t)).To(Equal(namesWhere(test)), terms)
		}
		t.filter("nothing-has-this")
		Expect(t.texts("#status, #rows tr")).To(ConsistOf("No host matches"))
	})

	It("leads from a class to its hosts", func() {
		t := openTab(browser, html)
		t.press(`a[data-column="size"][data-value="small"]`)
		Expect(namesIn(t)).To(Equal(namesWhere(func(r map[string]string) bool { return r["size"] == "small" })))
	})

	It("leads to the odd hosts", func() {
		t := openTab(browser, html)
		t.press("#odd .legend a")
		Expect(namesIn(t)).To(Equal(namesWhere(func(r map[string]string) bool { return r["differences"] != "" })))
		Expect(t.texts("#odd tbody a")).To(ContainElement(t.column("differences")[0]))
	})

	It("shows a host with no hostname by its name", func(ctx SpecContext) {
		Expect(openTab(browser, reportOf(ctx, "HUB -o html", "")).column("hostname")).To(ContainElement("(new)"))
	})

	It("fits a narrow screen, and prints more than one page of hosts", func() {
		t := openTab(browser, html)
		t.do(chromedp.EmulateViewport(360, 700))
		Expect(evaluate[int](t, "document.documentElement.scrollWidth")).To(BeNumerically("<=", 360))
		evaluate[bool](t, `addEventListener("beforeprint", () => window.rowsPrinted = document.querySelectorAll("#rows tr").length), true`)
		Expect(chromedp.Run(t.ctx, chromedp.PrintToPDF())).NotTo(BeEmpty())
		Expect(evaluate[int](t, "rowsPrinted")).To(Equal(hosts))
		Expect(t.column("name")).To(HaveLen(100))
	})

	It("keeps users' text as text", func(ctx SpecContext) {
		t := openTab(browser, reportOf(ctx, "--agents FILE -o html", trickyHub()))
		Expect(t.texts("b, img")).To(BeEmpty())
		Expect(t.texts("script")).To(HaveLen(2))
		for _, text := range trickyTexts {
			Expect(t.column("hostname")).To(ContainElement(asShown(text)))
			Expect(t.column("team")).To(ContainElement(asShown(text)))
			Expect(t.texts("#attention")).To(ConsistOf(ContainSubstring("/%s: ", asShown(text))))
		}
		for _, text := range []string{"<b>x", `"><img src=x>`, "=1+1", "a\n=1+1"} {
			t.press(fmt.Sprintf("a[data-column=team][data-value=%q]", asShown(text)))
			Expect(t.column("hostname")).To(ConsistOf(asShown(text)))
		}
	})

	It("opens with no host", func(ctx SpecContext) {
		Expect(openTab(browser, reportOf(ctx, "HUB -n empty -o html", "")).texts("#status")).To(ConsistOf("No host matches"))
	})

	It("has a policy under which no other script runs and nothing loads", func() {
		t := openTab(browser, strings.Replace(html, "</main>", `<script>window.ran = true</script><img src="other.png"></main>`, 1))
		Expect(evaluate[bool](t, `"ran" in window`)).To(BeFalse())
		Expect(t.takeIncidents()).To(ContainElements(MatchRegexp("inline script.*Content Security Policy"),
			MatchRegexp("other.png.*Content Security Policy")))
	})
})
