# shellcheck shell=bash
# Sourced by every script: installs the pinned toolchain and the npm packages, and puts them on PATH.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/../.."
cache=${GYNRISK_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/gynrisk}

fail() {
  echo "gynrisk: $1" >&2
  exit 1
}

fingerprint() { cksum <"$1" | cut -d' ' -f1; }

# install_environment FILE PREFIX
install_environment() {
  [ -e "$2/.complete" ] && return
  local installer
  installer=$(type -P micromamba || type -P mamba || type -P conda || echo "${MAMBA_EXE:-${CONDA_EXE:-}}")
  [ -n "$installer" ] ||
    fail "micromamba, mamba or conda is needed: see https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
  echo "Installing $1 into $2" >&2
  rm -rf "$2"
  "$installer" env create --quiet --yes --prefix "$2" --file "$1" >&2
  touch "$2/.complete"
}

can_use_apt() { [ "$(id -u)" = 0 ] && type -P apt-get >/dev/null; }

# need_from_debian PROGRAM PACKAGE...
need_from_debian() {
  type -P "$1" >/dev/null && return
  can_use_apt || fail "$1 is needed: sudo apt-get install ${*:2}"
  echo "Installing ${*:2}" >&2
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${@:2}" >/dev/null
}

GYNRISK_TOOLCHAIN=$cache/toolchain-$(fingerprint environment.yml)
EM_BINARYEN_ROOT=$cache/optimiser-$(fingerprint scripts/lib/optimiser.yml)
install_environment environment.yml "$GYNRISK_TOOLCHAIN"
install_environment scripts/lib/optimiser.yml "$EM_BINARYEN_ROOT"
export GYNRISK_TOOLCHAIN EM_BINARYEN_ROOT
export PATH=$GYNRISK_TOOLCHAIN/bin:$PWD/node_modules/.bin:$PATH

# With paths relative to the checkout, every checkout shares the compiled objects.
export GYNRISK_COMPILER_CACHE=ccache CCACHE_DIR=$cache/objects CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1

packages=node_modules/.installed-$(fingerprint package-lock.json)
if [ ! -e "$packages" ]; then
  npm ci --ignore-scripts >&2
  touch "$packages"
fi
