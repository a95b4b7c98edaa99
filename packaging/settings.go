package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
)

var pinned = regexp.MustCompile(`(?m)^export GOTOOLCHAIN=(\S+) GOEXPERIMENT=(\S+)`)

// pinToolchain makes every go command use the compiler that build.sh names. npm
// starts this program without that script, since Windows has no shell to run it.
func pinToolchain(script string) error {
	text, err := os.ReadFile(script)
	if err != nil {
		return err
	}
	pin := pinned.FindStringSubmatch(string(text))
	if pin == nil {
		return fmt.Errorf("%s does not export GOTOOLCHAIN and GOEXPERIMENT", script)
	}
	return errors.Join(os.Setenv("GOTOOLCHAIN", pin[1]), os.Setenv("GOEXPERIMENT", pin[2]))
}

// writeManifest copies a package.json without its scripts, which need Go and the sources, and returns its version.
func writeManifest(from, to string) (version string, err error) {
	data, err := os.ReadFile(from)
	if err != nil {
		return "", err
	}
	// Raw values keep the order of the export conditions, which matters.
	var fields map[string]json.RawMessage
	if err = json.Unmarshal(data, &fields); err == nil {
		err = json.Unmarshal(fields["version"], &version)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", from, err)
	}
	delete(fields, "scripts")
	if data, err = json.MarshalIndent(fields, "", "  "); err != nil {
		return "", err
	}
	return version, os.WriteFile(to, append(data, '\n'), 0o644)
}
