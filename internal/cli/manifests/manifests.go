// Package manifests renders the embedded folders of config with kustomize. It touches no disk and no cluster.
package manifests

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"regexp"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/agent-classifier/agent-classifier/config"
)

// imageReference holds the parts of name[:tag][@digest]. A colon before the last slash belongs to a registry's port.
var imageReference = regexp.MustCompile(`^((?:[\w.:\[\]-]+/)*[a-z0-9][a-z0-9._-]*)(?::(\w[\w.-]{0,127}))?(?:@(\w+:[0-9a-f]{32,}))?$`)

// Render gives a set of CRDs ("hub", "metal3" or "standalone") or, with none, the controller. Naming an image asks for the
// controller in either case.
func Render(crds, image string) ([]byte, error) {
	overlay, err := overlayFor(crds, image)
	if err != nil {
		return nil, err
	}
	files, err := filesWith(overlay)
	if err != nil {
		return nil, err
	}
	options := krusty.MakeDefaultOptions()
	options.Reorder = krusty.ReorderOptionLegacy // as kubectl does: Namespace and CRDs first, the webhook last
	objects, err := krusty.MakeKustomizer(options).Run(files, "/")
	if err != nil {
		return nil, err
	}
	return objects.AsYaml()
}

func overlayFor(crds, image string) (overlay types.Kustomization, err error) {
	switch crds {
	case "":
	case "hub", "metal3":
		overlay.Resources = []string{"crd/hub"}
	case "standalone":
		overlay.Resources = []string{"crd/standalone"}
	default:
		return overlay, fmt.Errorf("%q is not a set of CRDs: choose hub, metal3 or standalone", crds)
	}
	if crds == "" || image != "" {
		overlay.Resources = append(overlay.Resources, "default")
	}
	if image == "" {
		return overlay, nil
	}
	parts := imageReference.FindStringSubmatch(image)
	if parts == nil {
		return overlay, fmt.Errorf("%q is not an image: expected name[:tag][@digest]", image)
	}
	if parts[2]+parts[3] == "" {
		parts[2] = "latest" // or kustomize would keep the tag in the manifest
	}
	overlay.Images = []types.Image{{Name: "agent-classifier", NewName: parts[1], NewTag: parts[2], Digest: parts[3]}}
	return overlay, nil
}

func filesWith(overlay types.Kustomization) (filesys.FileSystem, error) {
	files := filesys.MakeFsInMemory()
	err := fs.WalkDir(config.Files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := config.Files.ReadFile(path)
		if err != nil {
			return err
		}
		return files.WriteFile("/"+path, content)
	})
	if err != nil {
		return nil, err
	}
	content, err := json.Marshal(overlay)
	if err != nil {
		return nil, err
	}
	return files, files.WriteFile("/kustomization.yaml", content)
}
