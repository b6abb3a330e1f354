package main

import (
	"errors"
	"fmt"
	"log"
	"maps"
	"slices"
	"strings"

	"github.com/operator-framework/api/pkg/manifests"
	"github.com/operator-framework/api/pkg/validation"
)

var bundleAnnotations = map[string]string{
	"operators.operatorframework.io.bundle.mediatype.v1":       "registry+v1",
	"operators.operatorframework.io.bundle.manifests.v1":       "manifests/",
	"operators.operatorframework.io.bundle.metadata.v1":        "metadata/",
	"operators.operatorframework.io.bundle.package.v1":         product,
	"operators.operatorframework.io.bundle.channels.v1":        "stable",
	"operators.operatorframework.io.bundle.channel.default.v1": "stable",
}

// writeBundle turns what an overlay renders into a bundle, and validates what it wrote.
func writeBundle(image, version, overlay, folder string) error {
	objects, err := render(overlay)
	if err != nil {
		return err
	}
	csv, others, err := fold(objects, image, version)
	if err != nil {
		return err
	}
	err = errors.Join(
		writeYAML(folder, "metadata/annotations.yaml", map[string]map[string]string{"annotations": bundleAnnotations}),
		writeYAML(folder, "manifests/"+product+".clusterserviceversion.yaml", csv),
		writeFile(folder, "bundle.Dockerfile", dockerfile()),
	)
	for _, object := range others {
		err = errors.Join(err, writeYAML(folder, "manifests/"+object.GetName()+"."+strings.ToLower(object.GetKind())+".yaml", object))
	}
	if err != nil {
		return err
	}
	return validate(folder)
}

func dockerfile() []byte {
	text := []byte("FROM scratch\n")
	for _, key := range slices.Sorted(maps.Keys(bundleAnnotations)) {
		text = fmt.Appendf(text, "LABEL %s=%s\n", key, bundleAnnotations[key])
	}
	return append(text, "COPY manifests /manifests/\nCOPY metadata /metadata/\n"...)
}

// validate leaves out the validator of architectures, which pulls the image with Docker, and the deprecated ones.
func validate(folder string) error {
	bundle, err := manifests.GetBundleFromDir(folder)
	if err != nil {
		return err
	}
	validators := validation.DefaultBundleValidators.WithValidators(
		validation.ObjectValidator, validation.OperatorHubV2Validator, validation.StandardCapabilitiesValidator,
		validation.StandardCategoriesValidator, validation.AlphaDeprecatedAPIsValidator, validation.GoodPracticesValidator,
	)
	for _, result := range validators.Validate(bundle.ObjectsToValidate()...) {
		for _, warning := range result.Warnings {
			log.Print(warning)
		}
		for _, fault := range result.Errors {
			err = errors.Join(err, fault)
		}
	}
	return err
}
