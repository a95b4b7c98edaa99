#!/bin/sh
# Unpacks the manuals that the trainers read, from Debian 12's packages and the public question sets.
# Usage: manuals.sh FOLDER DATA
set -eu
usage="usage: manuals.sh FOLDER DATA"
manuals=${1:?$usage} data=${2:?$usage}
mkdir -p "$manuals"
unpacked=$(mktemp -d)
trap 'rm -rf "$unpacked"' EXIT

# take NAME PATH PACKAGE... makes a manual of one folder of the packages.
take() {
	name=$1 path=$2
	shift 2
	mkdir "$unpacked/$name"
	(cd "$unpacked/$name" && apt-get -qq download "$@" && for package in *.deb; do dpkg -x "$package" .; done)
	mv -T "$unpacked/$name/usr/share/$path" "$manuals/$name"
}

take man man at bash bsdextrautils bzip2 coreutils cron curl diffutils e2fsprogs file findutils gawk grep gzip \
	hostname iputils-ping less login lsof make man-db manpages mount openssh-client passwd patch procps psmisc \
	rsync screen sed sudo tar unzip util-linux wget xz-utils zip
take postgres doc/postgresql-doc-15/html postgresql-doc-15
take python doc/python3.11/html python3.11-doc
take sqlite doc/sqlite3 sqlite3-doc
take apache doc/apache2-doc/manual/en apache2-doc
take nodejs doc/nodejs/api nodejs-doc
take sphinx doc/sphinx-doc/html sphinx-doc
take postfix doc/postfix/html postfix-doc
take debref debian-reference debian-reference-en
take handbook doc/debian-handbook/html/en-US debian-handbook

for name in aws emanual-s10 selqa squad poetry prettier material; do
	mkdir "$manuals/$name"
	tar -xzf "$data/qa/$name/docs.tar.gz" --strip-components=1 -C "$manuals/$name"
done

# site NAME PATH unpacks a whole project, since its settings lie above its docs, and links to those.
site() {
	mkdir -p "$manuals/projects/$1"
	tar -xzf "$data/sites/$1.tar.gz" -C "$manuals/projects/$1"
	ln -s "projects/$1/$2" "$manuals/$1"
}

site hono .
site astro src/content/docs/en
site openebs docs/main
site meilisearch .
site polars docs/source
site rust-book src
site navidrome content/en
site foam docs
site logseq pages
site openrefine docs
site gopass docs

# Leave out translations, programming references, and second copies of the same text.
cd "$manuals"
find man -mindepth 1 -maxdepth 1 ! -name 'man[1578]' -exec rm -r {} +
find nodejs debref ! -type d ! -name '*.html' -delete
rm nodejs/all.html nodejs/index.html
grep -rlZ '<html lang="pt-br"' apache | xargs -0 rm
