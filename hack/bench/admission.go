package main

import (
	"context"
	"fmt"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/internal/synthetic"
)

// setAdmission puts the registration of our webhook on the hub, or takes it off.
func (b *bench) setAdmission(ctx context.Context, on bool) error {
	switch registered := b.registration == nil; {
	case on == registered:
		return nil
	case on:
		registration := b.registration
		b.registration, registration.ResourceVersion = nil, ""
		return b.hub.Client.Create(ctx, registration)
	default:
		b.registration = &admissionv1.ValidatingWebhookConfiguration{}
		if err := b.hub.Client.Get(ctx, client.ObjectKey{Name: "agent-classifier"}, b.registration); err != nil {
			return err
		}
		return b.hub.Client.Delete(ctx, b.registration)
	}
}

// measureAdmission times server-side dry runs, which have every check of a real request and start no rollout.
func (b *bench) measureAdmission(ctx context.Context) error {
	if err := b.setAdmission(ctx, true); err != nil {
		return err
	}
	dryRun := func(r synthetic.Rule) error {
		r.Name, r.Key = "candidate", "candidate"
		return b.hub.Client.Create(ctx, r.Object(b.ruleNamespaces()[0]), client.DryRunAll)
	}
	// The failure policy is Ignore, so only a refusal proves that the webhook is being asked.
	err := wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, time.Minute, true, func(context.Context) (bool, error) {
		err := dryRun(synthetic.Rule{Query: "no_such_function"})
		return apierrors.IsForbidden(err) || apierrors.IsInvalid(err), nil
	})
	if err != nil {
		return fmt.Errorf("waiting for the webhook to refuse a broken rule: %w", err)
	}
	var times []time.Duration
	var slowest time.Duration
	for _, r := range synthetic.Rules(20) {
		took, err := timed(func() error { return dryRun(r.Reworded()) })
		if err != nil {
			return err
		}
		times, slowest = append(times, took), max(slowest, took)
	}
	row("Admit a sound rule (median of 20)", median(times), "")
	row("The slowest of them", slowest, "")
	b.controller.printPeak()
	return b.setAdmission(ctx, b.webhook)
}
