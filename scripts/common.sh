# What the scripts share. Everything here writes to standard error, and leaves standard input alone.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(
  g++ cmake ninja-build pkg-config
  libembree-dev libtbb-dev libhwy-dev libsleef-dev libfmt-dev libfast-float-dev libcli11-dev nlohmann-json3-dev
  libpng-dev zlib1g-dev libisal-dev libjpeg-dev libgif-dev libtiff-dev libfreetype-dev liblua5.4-dev libtinygltf-dev
  libcpp-httplib-dev libopenimageio-dev libopenmpi-dev openmpi-bin
  libgtest-dev libgmock-dev locales povray-includes
)

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# install_packages NAME...: installs those that are missing. Without apt-get it leaves that to the user.
install_packages() {
  command -v apt-get >/dev/null || return 0
  local installed name missing=()
  installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n')
  for name in "$@"; do
    grep -qxF "installed $name" <<<"$installed" || missing+=("$name")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}"
  as_root apt-get update -qq || echo "Some package lists could not be updated; trying with what there is."
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
} >&2 </dev/null

# configure FOLDER [CMAKE-OPTION...]: with the preset NAME for the folder build-NAME, and `default` for build.
configure() {
  local preset=default
  [[ $1 == build ]] || preset=${1#build-}
  shift
  cmake -S "$root" --preset "$preset" --log-level=NOTICE "$@"
} >&2 </dev/null

# use_python FOLDER: puts python/requirements.txt into build/venv, and adds the Python package to the folder's build.
use_python() {
  install_packages "${build_packages[@]}" python3-dev python3-venv
  local venv=$root/build/venv
  if ! cmp --silent "$root/python/requirements.txt" "$venv/requirements.txt"; then
    echo "Installing python/requirements.txt into build/venv"
    python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check --no-compile -r "$root/python/requirements.txt"
    cp "$root/python/requirements.txt" "$venv"
  fi
  grep -qs '^WFRT_PYTHON:BOOL=ON' "$root/$1/CMakeCache.txt" || configure "$1" -DWFRT_PYTHON=ON -DPython_EXECUTABLE="$venv/bin/python"
} >&2 </dev/null

# build [CMAKE-BUILD-OPTION...]: installs what is missing, and builds in build/.
build() {
  install_packages "${build_packages[@]}"
  [[ -f $root/build/build.ninja || -f $root/build/Makefile ]] || configure build
  cmake --build "$root/build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" "$@"
} >&2 </dev/null
