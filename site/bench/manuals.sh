#!/bin/sh
# Unpacks the manuals of docs/performance.md from Debian 12's packages.
# Usage: manuals.sh FOLDER
set -eu
mkdir -p "${1:?usage: manuals.sh FOLDER}"
cd "$1"
packages=$(mktemp -d)
trap 'rm -rf "$packages"' EXIT
(
	cd "$packages"
	apt-get download postgresql-doc-15 python3.11-doc git-doc linux-doc-6.1
	for package in *.deb; do dpkg -x "$package" .; done
)

# copy_pages FROM TO takes the HTML alone, so that every tool gets the same files.
copy_pages() {
	mkdir -p "$2"
	(cd "$packages/usr/share/doc/$1" && find . -type f -name '*.html' | tar -cf - -T -) | tar -xf - -C "$2"
}

copy_pages postgresql-doc-15/html postgres
copy_pages python3.11/html python
copy_pages git-doc git
copy_pages linux-doc-6.1/html large/linux
cp -R postgres python large

mkdir -p ten-pages
for command in add branch clone commit init merge pull push stash tag; do cp "git/git-$command.html" ten-pages; done
