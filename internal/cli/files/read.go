// Package files reads Kubernetes objects from local files with kubectl's own library, and says in plain words why
// one cannot be read. It contacts no cluster and fetches no URL.
package files

import (
	"errors"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/cli-runtime/pkg/resource"

	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// NotTheRESTAPI is advice for a file that lacks the Agents that it was meant to hold.
const NotTheRESTAPI = "a host or an inventory from the REST API will not do, as queries never see its snake_case fields: " +
	"save Agents with `kubectl get agents -o json`"

const maxCause = 300

// Read visits each object in a file, in a folder and those below it, or on standard input, with its file's name.
// It gives an error for each file or document that it could not read, and goes on with the others.
func Read(path string, visit func(source string, object *unstructured.Unstructured)) []error {
	builder := resource.NewLocalBuilder().Unstructured().ContinueOnError().Flatten()
	switch {
	case path == Stdin:
		builder.Stdin()
	case strings.Contains(path, "://"):
		return []error{fmt.Errorf("%s is a URL: give a local path, or - for standard input", path)}
	default:
		builder.Path(true, path)
	}
	err := builder.Do().Visit(func(info *resource.Info, err error) error {
		if err != nil {
			return err
		}
		if object, ok := info.Object.(*unstructured.Unstructured); ok {
			visit(info.Source, object)
		}
		return nil
	})
	if err == nil {
		return nil
	}
	errs := utilerrors.Flatten(utilerrors.NewAggregate([]error{err})).Errors()
	for i, err := range errs {
		errs[i] = reword(path, err.Error())
	}
	return errs
}

// reword names the cause. The library gives only text, which for a missing kind quotes the whole document.
func reword(path, message string) error {
	before, document, kindless := strings.Cut(message, "Object 'Kind' is missing in")
	advice := ""
	switch {
	case kindless || strings.Contains(message, "unstructured.detector"):
		message, _, _ = strings.Cut(before, "json: ")
		message += "it is not a Kubernetes object, with an apiVersion and a kind"
		if !kindless || strings.Contains(document, `"cpu"`) {
			advice = "; " + NotTheRESTAPI
		}
	case strings.HasSuffix(message, "of type string"):
		advice = "; put the value in quotes"
	case strings.Contains(message, "yaml: line"):
		advice = "; lines count from the last ---, and a query that starts with [ or { or holds ': ' needs quotes"
	}
	if path != Stdin && !strings.Contains(message, strings.Trim(path, "./")) {
		message = path + ": " + message
	}
	return errors.New(printable.Line(message, maxCause+len(path)) + advice)
}
