SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.DEFAULT_GOAL := help
.DELETE_ON_ERROR:

CONTROLLER_GEN_VERSION := v0.23.0
GOLANGCI_LINT_VERSION  := 2.12.2
SETUP_ENVTEST_VERSION  := v0.25.3
KUBERNETES_VERSION     := 1.34

export CGO_ENABLED := 0

CONTROLLER_GEN := bin/controller-gen-$(CONTROLLER_GEN_VERSION)/controller-gen
GOLANGCI_LINT  := bin/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint
SETUP_ENVTEST  := bin/setup-envtest-$(SETUP_ENVTEST_VERSION)/setup-envtest

ifeq ($(KUBEBUILDER_ASSETS),)
HUB := bin/kubernetes-$(KUBERNETES_VERSION)/assets
override KUBEBUILDER_ASSETS := $(CURDIR)/$(HUB)
endif
export KUBEBUILDER_ASSETS

# The browser in which the HTML report is tested.
CHROMIUM ?= $(firstword $(shell command -v chromium chromium-browser google-chrome))
export CHROMIUM

.PHONY: help build generate verify lint test demo playground bench

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-12s%s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: ## Build bin/agent-classifier
	go build -o bin/agent-classifier .

generate: $(CONTROLLER_GEN) ## Generate deep copies, CRDs, RBAC and the webhook's configuration
	hack/generate.sh $(CONTROLLER_GEN)

verify: $(CONTROLLER_GEN) ## Fail if generated files are stale or go.mod is untidy
	hack/generate.sh $(CONTROLLER_GEN) --check
	go mod tidy -diff

lint: $(GOLANGCI_LINT) ## Run the linters
	$(GOLANGCI_LINT) run --allow-serial-runners ./...

test: $(HUB) ## Run every test, with the race detector (PACKAGES FOCUS)
	CGO_ENABLED=1 RAPID_SEED=1 go test -race -timeout 75m $(or $(PACKAGES),$(if $(FOCUS),./subsystem,./...)) \
		$(if $(FOCUS),-ginkgo.focus='$(FOCUS)')
	@$(if $(CHROMIUM),,echo 'SKIPPED: the HTML report was not tested in a browser. Install chromium, or set CHROMIUM to its path.')

demo: build bin/demo $(HUB) ## Classify a sample fleet on a real API server, then clean up (TARGET)
	@bin/demo $(call flag,TARGET,target)

playground: build bin/demo $(HUB) ## The same, but leave the hub running until Ctrl-C (TARGET)
	@bin/demo -keep $(call flag,TARGET,target)

# A variable that is given to make becomes a flag of the program, such as AGENTS=3500.
flag = $(if $(filter command line,$(origin $1)),-$2='$($1)')

bench: build bin/bench $(HUB) ## Benchmark (AGENTS TARGET SHAPE RULES SEED SCENARIOS SOAK WEBHOOK BASELINE CONTROLLER CRDS)
	@bin/bench $(call flag,AGENTS,agents) $(call flag,SHAPE,shape) $(call flag,RULES,rules) $(call flag,SEED,seed) \
		$(call flag,SCENARIOS,scenarios) $(call flag,SOAK,soak) $(call flag,CONTROLLER,controller) $(call flag,CRDS,crds) \
		$(call flag,WEBHOOK,webhook) $(call flag,BASELINE,baseline) $(call flag,TARGET,target)

# Built first, because `go run` would not pass on a signal.
.PHONY: bin/demo bin/bench
bin/demo bin/bench:
	go build -o $@ ./hack/$(@F)

# Each tool has a folder with its version in the name. Its target appears last, so that an install that was cut short is
# simply done again.
go-install = rm -rf $(@D) && GOBIN='$(CURDIR)/$(@D)/new' go install $1 && mv $(@D)/new/$(@F) $@
conda-install = rm -rf $(@D) && micromamba create -q -y -p '$(CURDIR)/$(@D)/env' --override-channels -c conda-forge $1

$(CONTROLLER_GEN):
	$(call go-install,sigs.k8s.io/controller-tools/cmd/controller-gen@$(CONTROLLER_GEN_VERSION))

$(SETUP_ENVTEST):
	$(call go-install,sigs.k8s.io/controller-runtime/tools/setup-envtest@$(SETUP_ENVTEST_VERSION))

ifneq ($(shell command -v micromamba),)
$(GOLANGCI_LINT):
	$(call conda-install,golangci-lint=$(GOLANGCI_LINT_VERSION))
	ln -s env/bin/golangci-lint $@

bin/kubernetes-$(KUBERNETES_VERSION)/assets:
	$(call conda-install,kubernetes-server=$(KUBERNETES_VERSION).3 kubernetes-client=$(KUBERNETES_VERSION).3 etcd)
	ln -s env/bin $@
else
$(GOLANGCI_LINT):
	$(call go-install,github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_LINT_VERSION))

bin/kubernetes-$(KUBERNETES_VERSION)/assets: | $(SETUP_ENVTEST)
	mkdir -p $(@D)
	assets=$$($(SETUP_ENVTEST) use $(KUBERNETES_VERSION).x -p path) && ln -sfn "$$assets" $@
endif

include hack/release.mk
