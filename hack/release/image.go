package main

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

const product = "agent-classifier"

// writeImage writes an OCI layout of all the binaries' images and, beside it, an archive of each for `docker load`.
func writeImage(reference, folder string, binaries []string) error {
	tag, err := name.NewTag(reference)
	if err != nil {
		return err
	}
	var index v1.ImageIndex = empty.Index
	for _, binary := range binaries {
		platform := &v1.Platform{OS: "linux", Architecture: binary[strings.LastIndex(binary, "-")+1:]}
		image, err := imageOf(binary, platform)
		if err != nil {
			return err
		}
		if err := tarball.WriteToFile(folder+"-"+platform.Architecture+".tar", tag, image); err != nil {
			return err
		}
		index = mutate.AppendManifests(index, mutate.IndexAddendum{Add: image, Descriptor: v1.Descriptor{Platform: platform}})
	}
	_, err = layout.Write(folder, index)
	return err
}

// imageOf needs no base image, since the binary is static and trusts only the cluster's CA.
func imageOf(binary string, platform *v1.Platform) (v1.Image, error) {
	layer, err := layerOf(binary)
	if err != nil {
		return nil, err
	}
	base := mutate.ConfigMediaType(mutate.MediaType(empty.Image, types.OCIManifestSchema1), types.OCIConfigJSON)
	image, err := mutate.ConfigFile(base, &v1.ConfigFile{
		OS: platform.OS, Architecture: platform.Architecture, RootFS: v1.RootFS{Type: "layers"},
		Config: v1.Config{
			Entrypoint: []string{"/" + product},
			User:       "65532:65532", // a number, so that the kubelet can tell that it is not root
			Labels:     map[string]string{"org.opencontainers.image.title": product, "org.opencontainers.image.licenses": "Apache-2.0"},
		},
	})
	if err != nil {
		return nil, err
	}
	return mutate.AppendLayers(image, layer)
}

// layerOf holds the binary alone, which any user may run.
func layerOf(binary string) (v1.Layer, error) {
	content, err := os.ReadFile(binary)
	if err != nil {
		return nil, err
	}
	var archive bytes.Buffer
	writer := tar.NewWriter(&archive)
	if err := writer.WriteHeader(&tar.Header{Name: product, Mode: 0o555, Size: int64(len(content))}); err != nil {
		return nil, err
	}
	_, err = writer.Write(content)
	if err = errors.Join(err, writer.Close()); err != nil {
		return nil, err
	}
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(archive.Bytes())), nil }
	return tarball.LayerFromOpener(open, tarball.WithMediaType(types.OCILayer), tarball.WithCompressedCaching)
}

// pushImage uses the credentials of `docker login` or `podman login`. It assumes no registry.
func pushImage(reference, folder string) error {
	tag, err := name.NewTag(reference, name.StrictValidation)
	if err != nil {
		return errors.Join(errors.New("set IMAGE to REGISTRY/NAME:TAG"), err)
	}
	index, err := layout.ImageIndexFromPath(folder)
	if err != nil {
		return err
	}
	return remote.WriteIndex(tag, index, remote.WithAuthFromKeychain(authn.DefaultKeychain))
}
