name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    # The host tests use Debian's packages.
    container: rust:bookworm
    steps:
      - uses: actions/checkout@v5
      - run: rustup component add clippy rustfmt
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/run
      - uses: actions/upload-artifact@v7
        with:
          name: wuxiang-npm
          path: target/wasm/wuxiang-*.tgz
          if-no-files-found: error

  oldest-rust:
    runs-on: ubuntu-latest
    # The `rust-version` of Cargo.toml.
    container: rust:1.93-bookworm
    steps:
      - uses: actions/checkout@v5
      - run: cargo build --locked

  binary:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: cargo test --locked
      - run: cargo build --locked --release
      - name: Pack the archive
        env:
          NAME: wuxiang-${{ github.ref_type == 'tag' && github.ref_name || 'snapshot' }}-${{ runner.os }}-${{ runner.arch }}
        run: .ci/pack "$NAME"
      - uses: actions/upload-artifact@v7
        with:
          name: wuxiang-${{ runner.os }}-${{ runner.arch }}
          path: target/archives/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [checks, oldest-rust, binary]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum wuxiang-* > SHA256SUMS
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes wuxiang-* SHA256SUMS
