name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  site:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable
      - run: scripts/build-web
      - run: tar -czf "wingmate-web-${GITHUB_REF_NAME//\//-}.tar.gz" -C target web
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: wingmate-web-*.tar.gz
          if-no-files-found: error

  package:
    needs: site
    strategy:
      fail-fast: false
      matrix:
        # An older Ubuntu, since a program needs the C library that it was built with, or a later one.
        os: [ubuntu-22.04, windows-2022, macos-14]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag names this version, and that its replays are fixed
        if: github.ref_type == 'tag'
        run: |
          grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
          grep -Fx "${GITHUB_REF_NAME#v}" tests/releases/released.txt
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup update --no-self-update stable
      - uses: actions/download-artifact@v4
        with:
          name: site
      - run: tar -xzf wingmate-web-*.tar.gz && python scripts/package --site web
      - run: packaging/try-installs archive
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get install -y -qq desktop-file-utils
          packaging/try-installs deb cargo
          docker build -f packaging/Dockerfile -t wingmate-server .
          docker run --rm wingmate-server --version
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/dist
          if-no-files-found: error

  # A draft, so that someone looks before it is public.
  draft:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          sha256sum wingmate* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes wingmate* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  # The site, on GitHub Pages. A rule on this environment can make it wait until the draft is public.
  pages:
    needs: draft
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    environment: github-pages
    permissions:
      pages: write
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: site
      - run: tar -xzf wingmate-web-*.tar.gz
      - uses: actions/upload-pages-artifact@v3
        with:
          path: web
      - uses: actions/deploy-pages@v4
