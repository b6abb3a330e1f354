// Command agent-classifier labels bare-metal hosts by their hardware.
package main

import (
	"os"

	"github.com/agent-classifier/agent-classifier/internal/cli"
	"github.com/agent-classifier/agent-classifier/internal/manager"
)

func main() { os.Exit(cli.Main(manager.Command(cli.Version()))) }
