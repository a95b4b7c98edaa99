#!/bin/sh
# Builds, shows, tests and packages Quoth. Run it with "help" for the commands.
set -eu
cd "$(dirname "$0")"
# Without C, the program is one static file.
export CGO_ENABLED=0
# The WebAssembly rewrite depends on the compiler's layout, so Go fetches this exact
# release. The experiment adds the simd package, which the encoder's kernels use.
export GOTOOLCHAIN=go1.27.3 GOEXPERIMENT=simd

usage() {
	cat <<'TEXT'
./build.sh           build dist/quoth (needs only Go)
./build.sh demo      build, then serve Quoth's own manual with the question box
./build.sh test      install what the tests need, then run the linters and all tests
./build.sh package   build the release archives and the npm tarball in dist/release (-here: for this platform only)
TEXT
}

require_go() {
	if ! command -v go >/dev/null; then
		echo "build.sh: Go is not installed; it is available at https://go.dev/dl/" >&2
		exit 1
	fi
}

build() {
	require_go
	go run ./site/build
	go build -ldflags='-s -w' -o "dist/quoth$(go env GOEXE)" ./pack/cmd/quoth
}

command=${1:-build}
[ $# -eq 0 ] || shift
case $command in
build)
	build
	echo "Built dist/quoth"
	;;
demo)
	build
	exec dist/quoth serve docs "$@"
	;;
test)
	build
	exec .ci/test.sh
	;;
package)
	require_go
	exec go run ./packaging "$@"
	;;
help | -h | --help)
	usage
	;;
*)
	usage >&2
	exit 2
	;;
esac
