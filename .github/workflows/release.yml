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

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  site:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: scripts/build-web
      - run: tar -czf "wingmate-web-${GITHUB_REF_NAME//\//-}.tar.gz" -C target web
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: wingmate-web-*.tar.gz
          if-no-files-found: error

  package:
    needs: site
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program needs the C library that it was built with or a later one, so that is an old one.
          - { os: ubuntu-24.04, container: "ubuntu:22.04" }
          - { os: windows-2025, container: "" }
          - { os: macos-26, container: "" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    env:
      # Where the `pages` job puts the site, so that a host's invite is a link with no set-up.
      WINGMATE_RELEASE_SITE: https://${{ github.repository_owner }}.github.io/${{ github.event.repository.name }}/
      DEB_MAINTAINER: ${{ github.repository_owner }} <${{ github.repository_owner_id }}+${{ github.repository_owner }}@users.noreply.github.com>
    steps:
      - name: Install what a bare container lacks
        if: matrix.container
        run: |
          apt-get update -qq
          DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ca-certificates curl git python3 dpkg-dev desktop-file-utils systemd
          curl --proto '=https' -fsS https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
          git config --global --add safe.directory '*'
      - uses: actions/checkout@v7
      - name: Check that the tag names this version, and that its replays are fixed
        if: github.ref_type == 'tag'
        run: |
          grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
          grep -Fx "${GITHUB_REF_NAME#v}" tests/releases/released.txt
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - uses: actions/download-artifact@v8
        with:
          name: site
      - run: tar -xzf wingmate-web-*.tar.gz && python3 scripts/package --site web
      - run: packaging/try-installs archive
      - if: runner.os == 'Linux'
        run: packaging/try-installs deb cargo
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: target/dist
          if-no-files-found: error

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - run: docker build -f packaging/Dockerfile -t wingmate-server .
      - run: docker run --rm wingmate-server --version

  # A draft, so that someone looks before it is public.
  draft:
    if: github.ref_type == 'tag'
    needs: [package, image]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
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
      - uses: actions/download-artifact@v8
        with:
          name: site
      - run: tar -xzf wingmate-web-*.tar.gz
      - uses: actions/upload-pages-artifact@v5
        with:
          path: web
      - uses: actions/deploy-pages@v5
