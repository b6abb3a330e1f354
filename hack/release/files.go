package main

import (
	"errors"
	"os"
	"path/filepath"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/yaml"
)

func render(overlay string) ([]*resource.Resource, error) {
	objects, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), overlay)
	if err != nil {
		return nil, err
	}
	return objects.Resources(), nil
}

func writeYAML(folder, name string, value any) error {
	content, err := yaml.Marshal(value)
	if err != nil {
		return err
	}
	return writeFile(folder, name, content)
}

func writeFile(folder, name string, content []byte) error {
	path := filepath.Join(folder, name)
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, 0o644))
}
