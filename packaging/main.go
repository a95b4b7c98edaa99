// Command packaging builds the release: an archive for each platform and an npm
// tarball, in dist/release. It needs Go alone, and the same sources always give
// the same bytes. Run it from the repository's root, or as ./build.sh package.
//
// With -here it builds only this machine's platform. With -install it only lays out the
// npm package for this machine, in dist/npm. npm runs that when it installs Quoth from git.
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

const (
	npmDir     = "dist/npm"
	releaseDir = "dist/release"
	// releasedManifest is the tarball's package.json.
	releasedManifest = "dist/package.release.json"
	launcher         = "packaging/quoth.cjs"
	command          = "./pack/cmd/quoth"
)

type platform struct{ os, arch string }

var platforms = []platform{
	{"linux", "amd64"}, {"linux", "arm64"}, {"darwin", "amd64"}, {"darwin", "arm64"}, {"windows", "amd64"},
}

func (p platform) program() string {
	if p.os == "windows" {
		return "quoth.exe"
	}
	return "quoth"
}

// binary is where the launcher looks for the program, by Node's names for the platform.
func (p platform) binary() string {
	folder := strings.NewReplacer("windows", "win32", "amd64", "x64").Replace(p.os + "-" + p.arch)
	return npmDir + "/bin/" + folder + "/" + p.program()
}

func main() {
	install := flag.Bool("install", false, "only lay out the npm package for this machine")
	here := flag.Bool("here", false, "build the release for this machine's platform alone")
	flag.Parse()
	targets := platforms
	if *install || *here {
		targets = []platform{{runtime.GOOS, runtime.GOARCH}}
	}
	err := build(targets)
	if err == nil && !*install {
		err = release(targets)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "packaging:", err)
		os.Exit(1)
	}
}

// build fills npmDir with the JavaScript API and the programs.
func build(targets []platform) error {
	if err := pinToolchain("build.sh"); err != nil {
		return err
	}
	if err := os.RemoveAll(npmDir); err != nil {
		return err
	}
	if _, err := goTool(nil, "run", "./site/build", "-npm", npmDir); err != nil {
		return err
	}
	for _, p := range targets {
		fmt.Fprintf(os.Stderr, "Building for %s/%s\n", p.os, p.arch)
		_, err := goTool([]string{"CGO_ENABLED=0", "GOOS=" + p.os, "GOARCH=" + p.arch},
			"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", p.binary(), command)
		if err != nil {
			return err
		}
	}
	licences, err := libraryLicences()
	if err != nil {
		return err
	}
	return os.WriteFile(npmDir+"/LIBRARY-LICENSES", licences, 0o644)
}

// libraryLicences collects the notices that must go with the program's libraries.
func libraryLicences() ([]byte, error) {
	listed, err := goTool(nil, "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", command)
	if err != nil {
		return nil, err
	}
	goRoot, err := goTool(nil, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	listed += "Go " + goRoot
	var text bytes.Buffer
	for _, module := range slices.Compact(slices.Sorted(strings.Lines(listed))) {
		name, dir, _ := strings.Cut(strings.TrimSpace(module), " ")
		var notices []string
		for _, pattern := range []string{"LICEN[SC]E*", "COPYING*", "NOTICE*"} {
			matches, _ := fs.Glob(os.DirFS(dir), pattern)
			notices = append(notices, matches...)
		}
		if len(notices) == 0 {
			return nil, fmt.Errorf("%s has no licence file", name)
		}
		for _, notice := range notices {
			content, err := os.ReadFile(filepath.Join(dir, notice))
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(&text, "==== %s\n\n%s\n", name, content)
		}
	}
	return text.Bytes(), nil
}

func release(targets []platform) error {
	version, err := writeManifest("package.json", releasedManifest)
	if err != nil {
		return err
	}
	notices := []string{"LICENSE", "NOTICE", "README.md"}

	archives := map[string]contents{}
	for _, p := range targets {
		stem := fmt.Sprintf("quoth-%s-%s-%s", version, p.os, p.arch)
		files := under(stem, notices)
		files[stem+"/"+p.program()] = p.binary()
		files[stem+"/LIBRARY-LICENSES"] = npmDir + "/LIBRARY-LICENSES"
		if p.os == "windows" {
			archives[stem+".zip"] = files
		} else {
			archives[stem+".tar.gz"] = files
		}
	}
	npmFiles := append([]string{launcher}, notices...)
	err = fs.WalkDir(os.DirFS("."), npmDir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			npmFiles = append(npmFiles, name)
		}
		return err
	})
	if err != nil {
		return err
	}
	tarball := under("package", npmFiles)
	tarball["package/package.json"] = releasedManifest
	archives["quoth-"+version+".tgz"] = tarball
	return writeArchives(archives)
}

func writeArchives(archives map[string]contents) error {
	if err := os.MkdirAll(releaseDir, 0o755); err != nil {
		return err
	}
	var sums []byte
	for _, name := range slices.Sorted(maps.Keys(archives)) {
		encode := archives[name].tarGzip
		if filepath.Ext(name) == ".zip" {
			encode = archives[name].zip
		}
		var archive bytes.Buffer
		if err := encode(&archive); err != nil {
			return err
		}
		if err := os.WriteFile(releaseDir+"/"+name, archive.Bytes(), 0o644); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name)
		fmt.Printf("%s/%s (%.1f MB)\n", releaseDir, name, float64(archive.Len())/1e6)
	}
	return os.WriteFile(releaseDir+"/SHA256SUMS", sums, 0o644)
}

// goTool runs the go command and returns what it prints.
func goTool(env []string, args ...string) (string, error) {
	tool := exec.Command("go", args...)
	tool.Env, tool.Stderr = append(os.Environ(), env...), os.Stderr
	printed, err := tool.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return string(printed), nil
}
