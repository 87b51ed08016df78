#!/bin/sh
# Installs the system packages that are missing for `play`, `test`, `lint` or `machines`, on Debian, Ubuntu and Raspberry Pi OS.
set -eu

wanted="gcc cmake make libc6-dev pkg-config libsdl2-dev libudev-dev libegl1 libgles2 libgl1-mesa-dri"
case $1 in
test) wanted="$wanted libgles-dev glslang-tools xvfb xdotool procps iproute2 sox libsox-fmt-mp3 ffmpeg" ;;
lint) wanted="$wanted shellcheck python3-venv" ;;
machines) wanted="$wanted mmdebstrap debian-archive-keyring e2fsprogs qemu-system-x86 qemu-user iproute2 python3-venv zip unzip" ;;
esac

if ! command -v dpkg-query >/dev/null; then
    pkg-config --exists sdl2 2>/dev/null && exit 0
    echo "SDL2's development files are missing. The README names the packages for this system." >&2
    exit 1
fi

missing=""
for package in $wanted; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing missing system packages:$missing"
as_root=""
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get update -qq
# shellcheck disable=SC2086 # The list is meant to split.
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
