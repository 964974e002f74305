#!/bin/sh
# finish-release.sh FOLDER REPOSITORY_URL TAG
# Adds SHA256SUMS and the install scripts, pointed at that release, to a folder of archives.
set -eu
scripts=$(cd "$(dirname "$0")" && pwd)
cd "$1"
for script in install.sh install.ps1; do
  sed -e "s|repository\( *= *\)''|repository\1'$2'|" -e "s|tag\( *= *\)''|tag\1'$3'|" "$scripts/$script" >"$script"
done
if command -v sha256sum >/dev/null; then sha256sum obs-*; else shasum -a 256 obs-*; fi >SHA256SUMS
