#!/bin/sh
# Installs Quoth outside the checkout in each way that it ships, then has each
# installation pack a site and answer questions, also over MCP. It needs pdftotext.
# Run "./build.sh package" first.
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
	mkdir -p "$scratch/$1/docs" "$scratch/$1/site"
	cd "$scratch/$1"
	printf '# Server\n\nLogs are kept for a week. %s\n' "$answer" >docs/server.md
	cp "$checkout"/packaging/testdata/* docs
	printf '<title>Server</title><p>%s</p>' "$answer" >site/index.html
}

# expect PROGRAM QUESTION TEXT fails unless the first result has the text.
expect() {
	"$1" ask -b docs/quoth -n 1 "$2" | grep -F "$3"
}

check_program() {
	"$1" pack docs --strict
	expect "$1" "$question" "$answer"
	expect "$1" "What does retiring a kettle erase?" "erases its history."
	expect "$1" "How are charts drawn?" "in green ink."
	expect "$1" "When do backups run?" "every night at two."
	node "$checkout/packaging/mcp.cjs" "$1" docs/quoth "$question" | grep -F "$answer"
	"$1" pack site --add-dialog
	grep -c '<quoth-ask' site/index.html
	test -s site/quoth/quoth.js
}

# hide_go leaves on the PATH only what npm and the checks need.
hide_go() {
	mkdir "$scratch/bin"
	for program in node npm sh env grep cat pdftotext; do
		ln -s "$(command -v "$program")" "$scratch/bin/"
	done
	PATH="$scratch/bin"
}

check_npm() {
	echo '{"private": true, "type": "module"}' >package.json
	npm install --no-audit --no-fund --loglevel=error "$1"
	[ $# -eq 1 ] || npm "$2" --no-audit --no-fund --loglevel=error
	check_program node_modules/.bin/quoth
	cat >ask.ts <<TEXT
import { open } from "quoth";
import docusaurus from "quoth/docusaurus";
import starlight from "quoth/starlight";
import { withQuoth } from "quoth/vitepress";
// The plugins load, and one packs as it would after a build. site/recipes runs them in the generators.
if (typeof docusaurus !== "function" || starlight().name !== "quoth") throw new Error("a plugin is missing");
const config = withQuoth({ async buildEnd(_site: object) {} }, { flags: ["--output", "built"] });
await config.buildEnd({ root: ".", outDir: "site" });
const docs = await open({ bundle: "built" });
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
(
	hide_go
	check_npm "$release/quoth-$version.tgz" ci
)

new_project git
# As for a user, nothing but the package itself may choose the compiler.
unset GOTOOLCHAIN GOEXPERIMENT
check_npm "git+file://$checkout"
go version node_modules/quoth/dist/npm/bin/*/quoth | grep -F "$(grep -o 'GOTOOLCHAIN=go[0-9.]*' "$checkout/build.sh" | cut -d= -f2)"

echo "All three installations work."
