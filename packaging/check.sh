#!/bin/sh
# Installs Quoth outside the checkout in each way that it ships, then has each
# installation pack a site and answer a question. Run "./build.sh package" first.
# The install from git takes the last commit, not the working tree.
set -eu
checkout=$(cd "$(dirname "$0")/.." && pwd)
release="$checkout/dist/release"
version=$(node -p "require('$checkout/package.json').version")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export QUOTH_CACHE="$scratch/cache"

question="Which port does the server listen on?"
answer="The server listens on port 7070."

new_project() {
	echo "== $1"
	mkdir -p "$scratch/$1/docs"
	cd "$scratch/$1"
	printf '# Server\n\nLogs are kept for a week. %s\n' "$answer" >docs/server.md
}

check_program() {
	"$1" pack docs
	"$1" ask -b docs/quoth -n 1 "$question" | grep -F "$answer"
}

check_npm() {
	echo '{"private": true, "type": "module"}' >package.json
	npm install --no-audit --no-fund --loglevel=error "$1"
	check_program node_modules/.bin/quoth
	cat >ask.ts <<TEXT
import { open } from "quoth";
const docs = await open({ bundle: "docs/quoth" });
const reply = await docs.ask("$question", { limit: 1 });
console.log(reply.results[0]?.text);
TEXT
	# Compiling checks the types; "./build.sh test" installs the compiler.
	"$checkout/site/node_modules/.bin/tsc" --strict --module nodenext --target es2022 ask.ts
	node ask.js | grep -F "$answer"
}

new_project archive
name="quoth-$version-$(go env GOOS)-$(go env GOARCH)"
tar -xzf "$release/$name.tar.gz"
check_program "./$name/quoth"

new_project tarball
check_npm "$release/quoth-$version.tgz"

new_project git
check_npm "git+file://$checkout"

echo "All three installations work."
