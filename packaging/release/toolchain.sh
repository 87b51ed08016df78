#!/bin/sh
# Runs a command with a Rust that can build for TARGET, and with zig, fetching them into $TOOLS the first time.
#
#   toolchain.sh TARGET COMMAND...
set -eu
target=$1
shift
here=$(dirname "$0")

if [ ! -x "$TOOLS/zig/bin/cargo-zigbuild" ]; then
    sh "$here/need.sh" python3
    python3 -m venv "$TOOLS/zig"
    "$TOOLS/zig/bin/pip" install --quiet ziglang==0.17.1 cargo-zigbuild==0.24.1
fi
PATH=$TOOLS/zig/bin:$PATH

case $RUST_FROM in
rustup)
    sh "$here/need.sh" rustup
    case $target in
    # Nobody publishes a standard library for a console.
    *-vita-*) rustup component add rust-src ;;
    *) rustup target add "$target" ;;
    esac
    ;;
conda-forge)
    [ -x "$TOOLS/rust/bin/cargo" ] || micromamba create --yes --quiet --prefix "$TOOLS/rust" --channel conda-forge \
        rust=1.94.0 rust-src=1.94.0 rust-std-aarch64-unknown-linux-gnu=1.94.0 rust-std-x86_64-unknown-linux-gnu=1.94.0
    PATH=$TOOLS/rust/bin:$PATH
    ;;
*)
    echo "RUST_FROM must be rustup or conda-forge." >&2
    exit 2
    ;;
esac

if [ ! -d "$(rustc --print target-libdir --target "$target")" ]; then
    export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_abort
fi
# The SDL2 that goes inside the Windows build asks for CMake 3.0, which CMake 4 refuses to imitate.
export CMAKE_POLICY_VERSION_MINIMUM=3.5
case $target in
# With NEON, the physics' SIMD crates do not compile for the Vita.
*-vita-*) export RUSTFLAGS="-C target-feature=-neon" ;;
esac
exec "$@"
