// Package cli is the command line. It turns flags into calls of the root package, and their results into output.
package cli

import (
	"runtime/debug"

	"github.com/spf13/cobra"
)

// commands lists the commands in the order of the help text.
func commands() []*command {
	return []*command{
		// What is probably missing, or wrong.
		suggestCommand(),
		suspectCommand(),

		// What is proved.
		typesCommand(),
		classifyCommand(),
		queryCommand(),
		explainCommand(),
		checkCommand(),

		// Learning from labels.
		learnCommand(),
		predictCommand(),
		evaluateCommand(),

		// What is alike.
		similarCommand(),
		matchCommand(),
		embedCommand(),
		clusterCommand(),
		kernelCommand(),

		// Review.
		serveCommand(),
		applyCommand(),
		diffCommand(),
	}
}

// version is set by the linker in a release.
var version string

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

func newRoot(r *run, commands []*command, arguments []string) *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "ontokern",
		Short: "What an ontology proves, what is probably missing, and what is alike",
		Long: `ontokern tells what an OWL or OBO ontology proves, what is probably missing
from it, and what is alike.

Exit status: 0 done, 1 a check failed, 2 bad input or usage, 3 something
stayed undecided.`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(c *cobra.Command, err error) error { return usageError(c, err) })
	for _, c := range commands {
		root.AddCommand(c.bind(r, arguments))
	}
	return root
}
