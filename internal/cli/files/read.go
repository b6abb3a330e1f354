// Package files reads Kubernetes objects from local files. It gives the values that kubectl would, refuses what kubectl
// would drop in silence, and says in plain words why. It contacts no cluster and fetches no URL.
package files

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// readSize spares system calls: the decoder of encodings asks for 4 KiB at a time.
const readSize = 64 << 10

// extensions are those of the files that are read in a folder.
var extensions = []string{".json", ".yaml", ".yml"}

// Read visits each object in a file, in a folder and those below it, or on standard input, with its file's name.
// It gives an error for each file or document that it could not read, and goes on with the others.
// With keep, most Agents go to that instead, which takes a fraction of the time.
func Read(path string, visit func(source string, object *unstructured.Unstructured), keep KeepAgent) []error {
	if path == Stdin {
		return readStream("STDIN", os.Stdin, visit, keep)
	}
	names, errs := filesIn(path)
	for _, name := range names {
		file, err := os.Open(name)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		errs = append(errs, readStream(name, file, visit, keep)...)
		_ = file.Close()
	}
	return errs
}

// filesIn gives the files in and below a folder, and any other path as it is.
func filesIn(path string) (names []string, errs []error) {
	switch info, err := os.Stat(path); {
	case strings.Contains(path, "://"):
		return nil, []error{fmt.Errorf("%s is a URL: give a local path, or - for standard input", path)}
	case errors.Is(err, fs.ErrNotExist):
		return nil, []error{fmt.Errorf("the path %q does not exist", path)}
	case err != nil || !info.IsDir():
		return []string{path}, nil
	}
	// The separator makes the walk enter a link to a folder.
	_ = filepath.WalkDir(path+string(filepath.Separator), func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			errs = append(errs, err)
		} else if !entry.IsDir() && slices.Contains(extensions, filepath.Ext(name)) {
			names = append(names, name)
		}
		return nil
	})
	if len(names)+len(errs) == 0 {
		errs = append(errs, fmt.Errorf("the folder %s has no file that ends in %s", path, strings.Join(extensions, ", ")))
	}
	return names, errs
}

func readStream(source string, stream io.Reader, visit func(string, *unstructured.Unstructured), keep KeepAgent) (errs []error) {
	docs, err := documents(transform.NewReader(bufio.NewReaderSize(stream, readSize), unicode.BOMOverride(transform.Nop)), keep)
	if err != nil {
		return []error{fmt.Errorf("%s: %w", source, err)}
	}
	for doc, err := range docs {
		if err == nil {
			err = doc.eachObject(func(object *unstructured.Unstructured) { visit(source, object) })
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", source, err))
		}
	}
	return errs
}
