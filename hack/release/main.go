// Command release makes the image and the OLM bundle, for hack/release.mk. It is a module of its own, to keep its
// libraries out of the product. It needs no Docker daemon, and only push uses the network.
package main

import (
	"errors"
	"log"
	"os"
)

const usage = `usage:
  release image IMAGE FOLDER BINARY-linux-ARCH...
  release push IMAGE FOLDER
  release bundle IMAGE VERSION OVERLAY FOLDER`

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
	default:
		return errors.New(usage)
	}
}
