#!/bin/sh
# Installs what the tests need, then runs every linter and test.
# "./build.sh test" builds dist/quoth and then runs this.
set -eu
cd "$(dirname "$0")/.."

lint_version=v2.15.0
ruff_version=0.16.9
mypy_version=1.20.0
# The packages that share work or state between goroutines.
race_packages="./pack/local ./pack/internal/publish ./pack/serve ./pack/internal/source"

started=$(date +%s)
step() { echo "== $1 ($(($(date +%s) - started)) s)"; }
has() { command -v "$1" >/dev/null; }

find_chromium() {
	for name in "${CHROMIUM:-}" chromium chromium-browser google-chrome \
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
		[ -n "$name" ] && command -v "$name" && return
	done
	return 1
}

# System packages are installed only for root, as in a CI container. Anyone else is told the command.
install_system_packages() {
	apt="" brew=""
	has mandoc || apt="$apt mandoc" brew="$brew mandoc"
	has pdftotext || apt="$apt poppler-utils" brew="$brew poppler"
	has shellcheck || apt="$apt shellcheck" brew="$brew shellcheck"
	has npm || apt="$apt nodejs npm" brew="$brew node"
	python3 -c 'import ensurepip' 2>/dev/null || apt="$apt python3-venv" brew="$brew python"
	has cc || apt="$apt gcc libc6-dev" brew="$brew gcc" # for the race detector
	find_chromium >/dev/null || apt="$apt chromium" brew="$brew google-chrome"
	[ -n "$apt" ] || return 0
	if has apt-get && [ "$(id -u)" = 0 ]; then
		apt-get update -qq
		# shellcheck disable=SC2086 # one argument a package
		DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $apt >/dev/null
		return
	fi
	if has apt-get; then
		echo "The tests need more programs. Run: sudo apt-get install$apt" >&2
	elif has brew; then
		echo "The tests need more programs. Run: brew install$brew" >&2
	else
		echo "The tests need more programs. Install these with your package manager:$apt" >&2
	fi
	return 1
}

# The encoder's trainer is checked without the large libraries that it imports.
lint_python() {
	tools="$PWD/.tools/python/bin"
	[ -x "$tools/pip" ] || python3 -m venv .tools/python
	"$tools/pip" install -q --disable-pip-version-check "ruff==$ruff_version" "mypy==$mypy_version"
	(cd pack/train/encoder && "$tools/ruff" check . ../proofs && "$tools/ruff" format --check . ../proofs && "$tools/mypy" . ../proofs)
}

install_linter() {
	if ! .tools/golangci-lint version 2>/dev/null | grep -qF "${lint_version#v}"; then
		GOBIN="$PWD/.tools" go install -ldflags='-s -w' \
			"github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$lint_version"
	fi
}

step "installing tools"
install_system_packages
CHROMIUM=$(find_chromium)
QUOTH="$PWD/dist/quoth"
# The property tests draw the same cases on every run.
RAPID_SEED=1
export CHROMIUM QUOTH RAPID_SEED
# These two mostly wait for downloads at first, so the Go tests run meanwhile.
(cd site && npm ci --no-audit --no-fund --loglevel=error) &
npm_install=$!
install_linter &
linter_install=$!
trap wait EXIT

step "Go tests"
go test -vet=off ./...

step "Go tests with the race detector"
# shellcheck disable=SC2086 # one argument a package
CGO_ENABLED=1 go test -vet=off -race -short $race_packages
# The encoder is too slow under the detector for all the tests that pack.
CGO_ENABLED=1 go test -vet=off -race -short -run 'Concurrent|SameBytes|Cancelled' ./pack ./pack/internal/enginetest

wait "$npm_install"
wait "$linter_install"
step "linting"
.tools/golangci-lint run ./...
GOOS=windows go vet ./pack/internal/publish
shellcheck build.sh .ci/run .ci/test.sh packaging/*.sh pack/train/manuals.sh pack/train/proofs/settings.sh site/bench/manuals.sh site/recipes/run.sh
(cd site && npm run --silent lint)
(cd packaging && ../site/node_modules/.bin/biome lint --error-on-warnings ./*.cjs)
lint_python

step "browser and edge tests"
(cd site && npm test --silent)

step "all passed"
