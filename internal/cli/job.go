package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/agent-classifier/agent-classifier/internal/cli/check"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/forecast"
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
	"github.com/agent-classifier/agent-classifier/internal/printable"
	"github.com/agent-classifier/agent-classifier/internal/sandbox"
)

// job is one run of a command that reads a hub.
type job struct {
	*source

	pool     *sandbox.Pool
	progress *screen.Progress
	// noted is the picture whose notes the user has to see.
	noted *fleet.Picture
}

// work gives a result, an error, or both if the result is a failure.
type work func(ctx context.Context, j *job, args []string) (screen.Result, error)

// addWork has a command do some work and print its result. It adds the flags of a source, and -o.
func addWork(cmd *cobra.Command, do work, moreFormats ...string) *source {
	return addWorkIn(cmd, append([]string{string(screen.Table), string(screen.Wide), string(screen.JSON), string(screen.YAML)}, moreFormats...), do)
}

func addWorkIn(cmd *cobra.Command, formats []string, do work) *source {
	s := addSource(cmd)
	format := cmd.Flags().StringP("output", "o", "", "One of "+strings.Join(formats, ", "))
	completeFlag(cmd, "output", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *format != "" && !slices.Contains(formats, *format) {
			return fmt.Errorf("--output is %q: use one of %s", *format, strings.Join(formats, ", "))
		}
		j := &job{source: s, pool: sandbox.NewPool(runtime.GOMAXPROCS(0)), progress: screen.NewProgress(cmd.ErrOrStderr(), "Reading")}
		result, err := j.run(cmd.Context(), do, args)
		if cmd.Context().Err() != nil {
			return errors.New("interrupted")
		}
		if result != nil {
			err = cmp.Or(screen.Write(cmd.OutOrStdout(), screen.Format(*format), result), err)
		}
		if j.noted != nil {
			page := screen.NewPage(cmd.ErrOrStderr(), screen.Table)
			page.Warnings(j.noted.Notes)
			err = cmp.Or(err, page.Flush())
		}
		return err
	}
	return s
}

// withUsage adds to a complaint about the number of arguments what they should be.
func withUsage(count cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if count(cmd, args) != nil {
			return fmt.Errorf("got %s, but the usage is: %s", printable.Count(len(args), "argument"), cmd.UseLine())
		}
		return nil
	}
}

// run does not wait for the work once it is interrupted, since nothing can cancel the reading of a file.
func (j *job) run(ctx context.Context, do work, args []string) (screen.Result, error) {
	defer j.progress.Stop()
	defer j.pool.Close()
	var result screen.Result
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = do(ctx, j, args)
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// look reads the hub, and notes if it has no Agent in view.
func (j *job) look(ctx context.Context, parts fleet.Parts) (*fleet.Picture, error) {
	live, err := j.picture(ctx, parts)
	if err == nil && len(live.Hosts) == 0 {
		live.Notef("there is no %s in %s; -n, -A and -l choose where to look", cmp.Or(j.target, string(live.Noun)), live.View)
	}
	j.noted = live
	return live, err
}

// soundManifests reads -f, and fails where kubectl apply would.
func (j *job) soundManifests() (*fleet.Manifests, error) {
	manifests, err := j.manifests(j.offline())
	if err != nil {
		return nil, err
	}
	for _, repeat := range manifests.Repeats {
		manifests.Notef("%v", repeat)
	}
	if manifests.Empty() && len(manifests.Ruleless) > 0 {
		manifests.Notef("no rule in %s", strings.Join(manifests.Ruleless, ", "))
	}
	var errs []error
	for _, problem := range manifests.Problems {
		errs = append(errs, problem)
	}
	return manifests, errors.Join(errs...)
}

// forecast reads the hub, and works out its labels once the manifests are applied.
func (j *job) forecast(ctx context.Context, manifests *fleet.Manifests, prune bool) (*forecast.Forecast, error) {
	live, err := j.look(ctx, fleet.Agents|fleet.Rules|fleet.Pools|fleet.Schema)
	if err != nil {
		return nil, err
	}
	for _, rule := range manifests.SortedRules() {
		check.NoteUnknownFields(live, rule.Target, rule.Title(), rule.Query)
		check.NoteUnknownFields(live, rule.Target, rule.Title(), rule.ValueQuery)
	}
	return j.evaluate(ctx, live, manifests, prune)
}

func (j *job) evaluate(ctx context.Context, live *fleet.Picture, manifests *fleet.Manifests, prune bool) (*forecast.Forecast, error) {
	f, err := forecast.Plan(live, manifests, prune)
	if err != nil {
		return nil, err
	}
	j.noted = f.After
	return f, f.Run(ctx, j.pool, j.progress.Stage("Evaluating", len(live.Hosts)))
}
