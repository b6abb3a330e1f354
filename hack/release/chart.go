package main

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/resource"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"
)

// handWritten is what the chart adds to config/: its values, and the templates that put them in.
//
//go:embed all:chart
var handWritten embed.FS

// chartOverlays are the folders of config/ that the templates choose from.
var chartOverlays = []string{"default", "external-certs", "monitoring", "crd/hub", "crd/standalone"}

// writeChart writes a Helm chart into a new folder.
func writeChart(image, version, config, folder string) error {
	if _, err := parseVersion(version); err != nil {
		return err
	}
	files, err := fs.Sub(handWritten, "chart")
	if err != nil {
		return err
	}
	if err := os.CopyFS(folder, files); err != nil {
		return err
	}
	for _, overlay := range chartOverlays {
		objects, err := render(filepath.Join(config, overlay))
		if err != nil {
			return err
		}
		// The release's namespace is the user's, and must outlive the release.
		objects = slices.DeleteFunc(objects, func(object *resource.Resource) bool { return object.GetKind() == "Namespace" })
		if err := writeYAML(folder, "config/"+overlay+".yaml", map[string][]*resource.Resource{"items": objects}); err != nil {
			return err
		}
	}
	return setDefaults(image, version, config, folder)
}

func setDefaults(image, version, config, folder string) error {
	deployment, err := kyaml.ReadFile(filepath.Join(config, "manager/deployment.yaml"))
	if err != nil {
		return err
	}
	resources, err := deployment.Pipe(kyaml.Lookup("spec", "template", "spec", "containers", "0", "resources"))
	if err != nil {
		return err
	}
	set := func(file, field string, value *kyaml.RNode) error {
		return kyaml.UpdateFile(kyaml.Tee(kyaml.FieldSetter{Name: field, Value: value, OverrideStyle: true}), filepath.Join(folder, file))
	}
	return errors.Join(
		set("Chart.yaml", "version", kyaml.NewStringRNode(version)),
		set("Chart.yaml", "appVersion", kyaml.NewStringRNode(version)),
		set("values.yaml", "image", kyaml.NewStringRNode(image)),
		set("values.yaml", "resources", resources),
	)
}
