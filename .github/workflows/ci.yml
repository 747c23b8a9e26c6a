name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

# Pinned, so that a new Rust with new lints fails nobody's unrelated change. release.yml has the same.
env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  # Lints, tests, the determinism fuzzer and the cross-build check.
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: .ci/run
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: replays
          path: |
            fuzz-failures
            target/cross/replays
          if-no-files-found: ignore

  fuzz-bytes:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        target: [replay, wire, snapshot, pack]
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo install --locked cargo-fuzz
      - run: scripts/fuzz-bytes 600 ${{ matrix.target }}
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: finds-${{ matrix.target }}
          path: fuzz/artifacts
