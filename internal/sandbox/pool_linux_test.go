package sandbox_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/query"
	"github.com/agent-classifier/agent-classifier/internal/sandbox"
)

// workers gives the ids of this process's children.
func workers() []int {
	paths, _ := filepath.Glob("/proc/[0-9]*/status")
	var ids []int
	for _, path := range paths {
		id, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
		if procNumber(id, "status", "PPid") == os.Getpid() {
			ids = append(ids, id)
		}
	}
	return ids
}

// procNumber reads a field of a file under /proc, and gives 0 for a process that is gone.
func procNumber(id int, file, field string) int {
	content, _ := os.ReadFile(filepath.Join("/proc", strconv.Itoa(id), file))
	_, rest, _ := strings.Cut(string(content), field+":")
	n, _ := strconv.Atoi(strings.Fields(rest + " 0")[0])
	return n
}

var _ = Describe("A worker", func() {
	var (
		pool   *sandbox.Pool
		worker int
	)
	BeforeEach(func() {
		pool = newPool(2)
		Expect(workers()).To(BeEmpty())
		run(pool, host, "true")
		Expect(workers()).To(HaveLen(1))
		worker = workers()[0]
	})
	send := func(signal syscall.Signal) { Expect(syscall.Kill(worker, signal)).To(Succeed()) }
	// pause waits for the signal to take effect, before which the worker could still answer.
	pause := func() {
		send(syscall.SIGSTOP)
		Eventually(func() (int, error) {
			var status syscall.WaitStatus
			return syscall.Wait4(worker, &status, syscall.WUNTRACED, nil)
		}, time.Minute).Should(Equal(worker))
	}

	// whileBusy does something once the worker has read a long batch of sound queries.
	whileBusy := func(ctx context.Context, act func()) ([]query.Result, error) {
		var acted sync.WaitGroup
		defer acted.Wait()
		read := procNumber(worker, "io", "rchar")
		acted.Go(func() {
			defer GinkgoRecover()
			Eventually(procNumber, time.Minute).WithArguments(worker, "io", "rchar").Should(BeNumerically(">", read+1000))
			act()
		})
		return runAll(ctx, pool, host, slices.Repeat([]string{`all(range(5e3); . >= 0)`}, 100))
	}

	DescribeTable("that gets a signal fails no query",
		func(ctx SpecContext, signal syscall.Signal) {
			Expect(whileBusy(ctx, func() { send(signal) })).To(And(HaveLen(100), HaveEach(yes)))
		},
		EntryDescription("%v"),
		Entry(nil, syscall.SIGKILL), Entry(nil, syscall.SIGTERM), Entry(nil, syscall.SIGINT), Entry(nil, syscall.SIGSEGV),
	)

	It("that is paused for longer than the budget fails no query", func(ctx SpecContext) {
		Expect(whileBusy(ctx, func() {
			pause()
			time.Sleep(2 * time.Second)
			send(syscall.SIGCONT)
		})).To(HaveEach(yes))
	})

	It("that stays stopped is replaced", func() {
		pause()
		Expect(run(pool, host, "true")).To(HaveExactElements(yes))
		Expect(workers()).To(And(HaveLen(1), Not(ContainElement(worker))))
	})

	It("is ended with its call", func() {
		pause()
		ctx, cancel := context.WithTimeout(context.Background(), 100*time.Millisecond)
		defer cancel()
		Expect(pool.Run(ctx, query.Input{}, []string{"true"})).Error().To(MatchError(context.DeadlineExceeded))
		Expect(run(pool, host, "true")).To(HaveExactElements(yes))
	})

	It("is ended with its pool", func(ctx SpecContext) {
		pool.Close()
		Expect(workers()).To(BeEmpty())
		Expect(pool.Run(ctx, query.Input{}, []string{"true"})).Error().To(MatchError(ContainSubstring("closed")))
	})

	It("gives back the memory that a query used", func() {
		Expect(run(pool, host, `"x" * 4e7 | utf8bytelength > 0`)).To(HaveExactElements(yes))
		peak := procNumber(workers()[0], "status", "VmHWM")
		Eventually(procNumber, time.Minute).WithArguments(workers()[0], "status", "VmRSS").Should(BeNumerically("<", peak-30<<10))
	})

	It("is shared by many callers, within the pool's size", func() {
		var callers sync.WaitGroup
		for caller := range 8 {
			callers.Go(func() {
				defer GinkgoRecover()
				id := strconv.Itoa(caller)
				for range 20 {
					Expect(run(pool, id, ".")).To(HaveExactElements(number(id)))
				}
				Expect(run(pool, id, greedy, ".")).To(HaveExactElements(overBudget, number(id)))
			})
		}
		callers.Wait()
		Expect(len(workers())).To(BeNumerically("<=", 2))
	})
})
