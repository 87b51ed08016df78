#!/bin/sh
# Builds for Linux or Windows, and leaves the binary and its licence notices in a new folder.
#
#   build.sh TARGET FOLDER [CARGO FEATURE OPTIONS]
set -eu
target=$1 folder=$2
shift 2
here=$(dirname "$0")
# libopus asks for NEON with a flag that zig ignores. This is the Pi 2's processor, which has it.
export CFLAGS_armv7_unknown_linux_gnueabihf=-mcpu=cortex_a7

sh "$here/need.sh" cc cmake
case $target in
*-linux-*)
    stubs=$TOOLS/stubs/$target
    python3 "$here/stub-libraries.py" "$(echo "$target" | sed 's/-unknown//; s/^armv7/arm/')" "$stubs"
    # Zig offers only that glibc's symbols, so a newer one fails to link. The two settings take the place of
    # libudev-sys's build script, which would ask pkg-config.
    cargo-zigbuild zigbuild --locked --profile dist --target "$target.$GLIBC" "$@" \
        --config "target.$target.libudev.rustc-link-lib = ['udev']" \
        --config "target.$target.libudev.rustc-link-search = ['$stubs']"
    binary=target/$target/dist/beanfeast largest=8000000
    ;;
*)
    cargo-zigbuild zigbuild --locked --profile dist --target "$target" "$@"
    # It carries SDL2, which Linux has as a library.
    binary=target/$target/dist/beanfeast.exe largest=9500000
    ;;
esac

size=$(wc -c <"$binary")
[ "$size" -le $largest ] || {
    echo "$binary is $size bytes, and may be $largest at most." >&2
    exit 1
}
rm -rf "$folder"
python3 "$here/notices.py" "$folder/licenses" "$target" "$@"
cp "$binary" "$folder"
