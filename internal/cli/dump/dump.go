// Package dump lays out the objects of a picture as a List that diffs well. It chooses none of their fields.
package dump

import (
	"bytes"
	"io"
	"runtime"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/yaml"

	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
)

// atOnce is how many objects are held as text.
const atOnce = 128

// A layout is the text of a List around its items.
type layout struct {
	start, between, end string
	item                func(indented []byte) ([]byte, error)
}

var (
	inJSON = layout{
		start: "{\n  \"apiVersion\": \"v1\",\n  \"kind\": \"List\",\n  \"items\": [\n    ", between: ",\n    ", end: "\n  ]\n}\n",
		item: func(indented []byte) ([]byte, error) {
			return bytes.ReplaceAll(bytes.TrimSpace(indented), []byte("\n"), []byte("\n    ")), nil
		},
	}
	inYAML = layout{
		start: "apiVersion: v1\nkind: List\nitems:\n",
		item: func(indented []byte) ([]byte, error) {
			return yaml.JSONToYAML(slices.Concat([]byte("["), indented, []byte("]")))
		},
	}
)

// Write gives a picture as JSON, unless the format is YAML.
func Write(out io.Writer, format screen.Format, picture *fleet.Picture) error {
	l := inJSON
	if format == screen.YAML {
		l = inYAML
	}
	before := l.start
	for objects := range slices.Chunk(picture.Save(), atOnce) {
		items, err := l.items(objects)
		if err != nil {
			return err
		}
		if _, err := out.Write(append([]byte(before), bytes.Join(items, []byte(l.between))...)); err != nil {
			return err
		}
		before = l.between
	}
	_, err := io.WriteString(out, l.end)
	return err
}

func (l layout) items(objects []fleet.Saved) ([][]byte, error) {
	items := make([][]byte, len(objects))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, object := range objects {
		group.Go(func() error {
			text, err := object()
			if err == nil {
				text, err = screen.Encode[jsontext.Value](text)
			}
			if err == nil {
				items[i], err = l.item(text)
			}
			return err
		})
	}
	return items, group.Wait()
}
