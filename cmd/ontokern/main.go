// Command ontokern tells what an OWL or OBO ontology proves, what is probably missing from it, and what is alike.
package main

import (
	"os"

	"github.com/ontokern/ontokern/internal/cli"
)

func main() { os.Exit(cli.Main()) }
