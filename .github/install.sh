#!/bin/sh
# Installs a released obs on Linux or macOS, after checking its SHA-256.
#   OBS_INSTALL_DIR    where to put it; by default ~/.local/bin
#   OBS_DOWNLOAD_BASE  a URL or a folder that holds a release's files

# The release workflow fills these in.
repository=''
tag=''

fail() {
  printf 'error: %s\n  help: %s\n' "$1" "$2" >&2
  exit 1
}

has() {
  command -v "$1" >/dev/null
}

fetch() {
  case $base in
    *://*)
      if has curl; then
        curl --fail --silent --show-error --location --retry 2 --output "$work/$1" "$base/$1"
      elif has wget; then
        wget -q -O "$work/$1" "$base/$1"
      else
        fail 'neither curl nor wget is installed' 'install one of them'
      fi
      ;;
    *) cp -- "$base/$1" "$work/$1" ;;
  esac || fail "cannot fetch $base/$1" 'check the connection, and OBS_DOWNLOAD_BASE if you set it'
}

main() {
  set -eu
  from_source='build obs from source, with cargo install'
  base=${OBS_DOWNLOAD_BASE:-${repository:+$repository/releases/download/$tag}}
  [ -n "$base" ] || fail 'this copy of the script names no release' \
    'use the install.sh of a release, or set OBS_DOWNLOAD_BASE to a URL or a folder with its files'
  base=${base%/}
  folder=${OBS_INSTALL_DIR:-$HOME/.local/bin}

  case $(uname -s)-$(uname -m) in
    Linux-x86_64) target=x86_64-unknown-linux-gnu ;;
    Linux-aarch64) target=aarch64-unknown-linux-gnu ;;
    Darwin-x86_64) target=x86_64-apple-darwin ;;
    Darwin-arm64) target=aarch64-apple-darwin ;;
    *) fail "this script has no obs for $(uname -sm)" "on Windows use install.ps1; elsewhere $from_source" ;;
  esac
  archive=obs-$target.tar.gz

  work=$(mktemp -d)
  staged=$folder/.obs-install-$$
  trap 'rm -rf -- "$work" "$staged"' EXIT
  trap 'exit 1' HUP INT TERM
  fetch SHA256SUMS
  fetch "$archive"

  if has sha256sum; then
    actual=$(sha256sum <"$work/$archive")
  elif has shasum; then
    actual=$(shasum -a 256 <"$work/$archive")
  else
    fail 'neither sha256sum nor shasum is installed' 'install one of them, to check the download'
  fi
  grep -qxF "${actual%% *}  $archive" "$work/SHA256SUMS" ||
    fail "the checksum of $archive is not the one in SHA256SUMS" 'nothing was installed; try again'

  tar -xzf "$work/$archive" -C "$work" obs
  # Tried beside its place, since a temporary folder may forbid programs; then moved in one step.
  { mkdir -p -- "$folder" && install -m 755 -- "$work/obs" "$staged"; } ||
    fail "cannot write to $folder" 'set OBS_INSTALL_DIR to another folder'
  version=$("$staged" --version </dev/null) || fail 'the released obs does not run on this system' "$from_source"
  [ ! -d "$folder/obs" ] || fail "$folder/obs is a folder" 'set OBS_INSTALL_DIR to another folder'
  mv -f -- "$staged" "$folder/obs"

  printf 'Installed %s as %s\n' "$version" "$folder/obs"
  case :$PATH: in
    *:"$folder":*) ;;
    *) printf 'Add %s to your PATH to run it as obs.\n' "$folder" ;;
  esac
}

# Last, so that a download cut short runs nothing.
main
