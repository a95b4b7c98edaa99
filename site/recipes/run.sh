#!/bin/sh
# Builds a real site with each generator and reads it in Chromium. It needs Go, Python 3,
# Node 22, Hugo (extended), Dart Sass 1, mdBook and site/node_modules; it installs the other generators.
# Arguments go to Node's test runner, such as --test-name-pattern=vitepress.
# RECIPES is where the generators are kept, and SCREENSHOTS a folder for pictures of each site.
# PACKAGE is the absolute path of a tarball to test in place of the working tree.
set -eu
cd "$(dirname "$0")/../.."
export RECIPES="${RECIPES:-${XDG_CACHE_HOME:-$HOME/.cache}/quoth-recipes}"

[ -n "${PACKAGE:-}" ] || ./build.sh package -here
tarball=${PACKAGE:-"$PWD/dist/release/quoth-$(node -p "require('./package.json').version").tgz"}

# install FOLDER PACKAGE...
install() (
	mkdir -p "$RECIPES/$1"
	cd "$RECIPES/$1"
	shift
	[ -f package.json ] || echo '{"private": true}' >package.json
	npm install --no-audit --no-fund --prefer-offline --loglevel=error "$tarball" "$@"
)
install static @docsy/theme@0.17.0 jquery@3.7.1 lunr@2.3.9
install vitepress vitepress@1.6.4
install starlight astro@7.4.1 @astrojs/starlight@0.43.3
install docusaurus @docusaurus/core@3.10.2 @docusaurus/preset-classic@3.10.2 @docusaurus/faster@3.10.2 react@19 react-dom@19

[ -d "$RECIPES/py" ] || python3 -m venv "$RECIPES/py"
"$RECIPES/py/bin/pip" install --quiet --disable-pip-version-check mkdocs-material==9.8.3 sphinx==9.0.4 furo==2025.12.19 \
	sphinx-rtd-theme==3.1.1 pydata-sphinx-theme==0.20.0 sphinx-book-theme==1.4.0

cd site
exec node --import tsx --test --test-reporter=spec "$@" recipes/recipes.test.ts
