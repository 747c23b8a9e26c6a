# Sourced by the scripts that build for other targets, from the repository's root.

declare -r target=${CARGO_TARGET_DIR:-$PWD/target}
declare -r cross=$target/cross
declare -r arm=aarch64-unknown-linux-gnu wasm=wasm32-unknown-unknown
declare -r rust_version=1.94.0 binaryen_version=121

has_rust_targets() {
    for triple; do [ -d "$(rustc --print target-libdir --target "$triple")" ] || return 1; done
}

# Its arguments are the targets.
use_rust_with_targets() {
    has_rust_targets "$@" && return
    if command -v micromamba >/dev/null; then
        [ -x "$cross/rust/bin/rustc" ] || micromamba create -y -q -p "$cross/rust" -c conda-forge \
            rust=$rust_version rust-std-$arm=$rust_version rust-std-$wasm=$rust_version
        PATH=$cross/rust/bin:$PATH
    else
        rustup target add "$@"
    fi
    has_rust_targets "$@" || { echo "There is no Rust standard library for $*." >&2; exit 2; }
}

# The tool must be of the library's own version. Unoptimised and with no TLS, it builds far sooner.
use_wasm_bindgen() {
    local version
    version=$(cargo pkgid --locked wasm-bindgen | sed 's/.*@//')
    PATH=$cross/tools/bin:$PATH
    [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] ||
        CARGO_PROFILE_DEV_DEBUG=false cargo install --locked --debug --no-default-features \
            --root "$cross/tools" --bin wasm-bindgen "wasm-bindgen-cli@$version"
}

has_wasm_opt() {
    [[ $(wasm-opt --help 2>/dev/null) == *--reorder-functions-by-name* ]]
}

# Debian 12's and Ubuntu 24.04's is too old.
use_wasm_opt() {
    PATH=$cross/binaryen/bin:$cross/binaryen/node_modules/.bin:$PATH
    has_wasm_opt && return
    if command -v micromamba >/dev/null; then
        micromamba create -y -q -p "$cross/binaryen" -c conda-forge binaryen=$binaryen_version
    elif command -v npm >/dev/null; then
        npm install --silent --no-audit --no-fund --prefix "$cross/binaryen" binaryen@$binaryen_version.0.0
    fi
    has_wasm_opt || { echo "Install binaryen $binaryen_version or later, or npm, then try again." >&2; exit 2; }
}
