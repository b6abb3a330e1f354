// Command release makes the image, the OLM bundle and the Helm chart, for hack/release.mk. It is a module of its own, to
// keep its libraries out of the product. It needs no Docker daemon, and only push uses the network.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/blang/semver/v4"
)

const usage = `usage:
  release image IMAGE FOLDER BINARY-linux-ARCH...
  release push IMAGE FOLDER
  release bundle IMAGE VERSION OVERLAY FOLDER
  release chart IMAGE VERSION CONFIG FOLDER`

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(args []string) error {
	switch {
	case len(args) >= 4 && args[0] == "image":
		return writeImage(args[1], args[2], args[3:])
	case len(args) == 3 && args[0] == "push":
		return pushImage(args[1], args[2])
	case len(args) == 5 && args[0] == "bundle":
		return writeBundle(args[1], args[2], args[3], args[4])
	case len(args) == 5 && args[0] == "chart":
		return writeChart(args[1], args[2], args[3], args[4])
	default:
		return errors.New(usage)
	}
}

func parseVersion(text string) (semver.Version, error) {
	version, err := semver.Parse(text)
	if err != nil {
		err = fmt.Errorf("the version %q is not like 1.2.3: %w", text, err)
	}
	return version, err
}
