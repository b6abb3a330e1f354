# The image, the command line's binaries, the OLM bundle and the Helm chart, and the checks on what they are made from.

IMAGE           ?= agent-classifier:dev
VERSION         ?= 0.1.0
IMAGE_PLATFORMS ?= linux-amd64 linux-arm64
DIST_PLATFORMS  ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64
RELEASE_FLAGS   ?= -trimpath -ldflags='-s -w'

# The oldest kustomize that the overlays support.
KUSTOMIZE_VERSION := v4.5.7
KUSTOMIZE         := bin/kustomize-$(KUSTOMIZE_VERSION)/kustomize

HELM_VERSION := 4.2.0
PINNED_HELM  := bin/helm-$(HELM_VERSION)/helm

# Set HELM to use a Helm of your own.
ifeq ($(HELM),)
override HELM := $(CURDIR)/$(PINNED_HELM)
chart test: $(PINNED_HELM)
endif
export HELM

binaries = $(foreach platform,$1,dist/agent-classifier-$(platform)$(if $(filter windows-%,$(platform)),.exe))

.PHONY: image push dist chart bundle bin/release verify-config verify-platforms lint-release test-release FORCE

image: bin/release $(call binaries,$(IMAGE_PLATFORMS)) ## Build the image with no Docker daemon; docker load takes dist/image-ARCH.tar (IMAGE IMAGE_PLATFORMS)
	rm -rf dist/image dist/image-*.tar
	bin/release image '$(IMAGE)' dist/image $(filter dist/%,$^)

push: image ## Push the image (IMAGE)
	bin/release push '$(IMAGE)' dist/image

dist: chart $(call binaries,$(DIST_PLATFORMS)) ## Build the command line and the chart into dist/, with checksums (DIST_PLATFORMS)
	cd dist && shasum -a 256 $(notdir $(filter dist/%,$^)) 'agent-classifier-$(VERSION).tgz' > SHA256SUMS

chart: bin/release ## Generate the Helm chart in dist/chart, and package it (IMAGE VERSION)
	rm -rf dist/chart
	bin/release chart '$(IMAGE)' '$(VERSION)' config dist/chart
	'$(HELM)' package dist/chart --destination dist

bundle: bin/release ## Generate and validate the OLM bundle in dist/bundle (IMAGE VERSION)
	rm -rf dist/bundle
	bin/release bundle '$(IMAGE)' '$(VERSION)' config/bundle dist/bundle

dist/agent-classifier-%: platform = $(subst -, ,$(basename $*))
dist/agent-classifier-%: FORCE
	GOOS=$(word 1,$(platform)) GOARCH=$(word 2,$(platform)) go build $(RELEASE_FLAGS) -o $@ .

bin/release:
	go build -C hack/release -o '$(CURDIR)/$@' .

$(KUSTOMIZE):
	$(call go-install,sigs.k8s.io/kustomize/kustomize/v4@$(KUSTOMIZE_VERSION))

$(PINNED_HELM):
ifneq ($(shell command -v micromamba),)
	$(call conda-install,kubernetes-helm=$(HELM_VERSION))
	ln -s env/bin/helm $@
else
	$(call go-install,helm.sh/helm/v4/cmd/helm@v$(HELM_VERSION))
endif

verify: verify-config verify-platforms
lint: lint-release
test: $(if $(PACKAGES)$(FOCUS),,test-release)

# The CRDs still serve what each release stored, and kubectl's kustomize v5 renders each overlay as v4 does.
verify-config: $(KUSTOMIZE) $(HUB)
	go test ./config
	for overlay in $(sort $(dir $(shell find config -name kustomization.yaml))); do \
		old=$$($(KUSTOMIZE) build $$overlay); \
		'$(KUBEBUILDER_ASSETS)/kubectl' kustomize $$overlay | diff -u <(echo "$$old") -; \
	done

# Only this package has files for each system, and macOS has none of its own. The whole binary would take minutes.
verify-platforms:
	GOOS=windows go build ./internal/sandbox

lint-release: $(GOLANGCI_LINT)
	cd hack/release && '$(CURDIR)/$(GOLANGCI_LINT)' run --allow-serial-runners ./...

test-release:
	go test -C hack/release ./...
