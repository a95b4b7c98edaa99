// Quoth packs documentation into a bundle that answers questions, and asks it.
// Each command is a thin layer over one package; docs/cli.md describes them.
package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"quoth/core"
	"quoth/pack/internal/eval"
)

// version is the release that this source is, or is working towards.
const version = "0.1.0"

// The exit codes.
const (
	exitFailure = 1
	exitUsage   = 2
)

type commands struct {
	Pack      packCommand      `cmd:"" help:"Pack a folder of documentation into a bundle."`
	Ask       askCommand       `cmd:"" help:"Answer a question from a bundle."`
	MCP       mcpCommand       `cmd:"" name:"mcp" help:"Offer a bundle to a coding agent, as an MCP server on standard input and output."`
	Serve     serveCommand     `cmd:"" help:"Serve documentation with the question dialog, and repack it on change."`
	Worker    workerCommand    `cmd:"" help:"Write a Cloudflare Workers project that answers questions."`
	Eval      evalCommand      `cmd:"" help:"Score a bundle against questions with known answers."`
	Terms     termsCommand     `cmd:"" help:"List the multi-word terms of the documentation."`
	Sentences sentencesCommand `cmd:"" help:"Print every sentence that a pack would hold, as JSON Lines."`
	Parse     parseCommand     `cmd:"" help:"Show the tokens, tree and logical form of a text."`
	Fivew     fivewCommand     `cmd:"" help:"Extract the who, what, when, where and why of sentences."`

	Version kong.VersionFlag `help:"Print the version."`
}

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	parser := kong.Must(&commands{},
		kong.Name("quoth"),
		kong.Description("Quoth answers questions about documentation with the documentation's own sentences."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Vars{
			"version":   "quoth " + version,
			"max_limit": fmt.Sprint(core.MaxLimit),
			"threshold": fmt.Sprint(eval.DefaultThreshold),
			"port":      fmt.Sprint(defaultPort),
		},
	)
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		warn("%s (%s)", strings.TrimSpace(err.Error()), usageHint(args[0], err))
		return exitUsage
	}
	out := newOutput(os.Stdout)
	if err := cmp.Or(command.Run(out), out.Flush()); err != nil {
		warn("%v", err)
		return exitFailure
	}
	return 0
}

// usageHint helps with the commonest mistake: asking about a flag, as in "what does -v do".
func usageHint(command string, err error) string {
	if slices.Contains([]string{"ask", "parse", "fivew"}, command) && strings.HasPrefix(err.Error(), "unknown flag") {
		return "if it is part of the text, put -- before the text"
	}
	return "see --help"
}
