# The tests on three systems, and for a tag such as v0.2.0, a draft release. `.ci/run` has the full checks.
name: CI

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup update stable --no-self-update
      - run: cargo test --locked --no-fail-fast
      - name: Build the binary
        if: github.ref_type == 'tag'
        run: |
          cargo install --locked --path . --root target/install
          host=$(rustc --print host-tuple)
          mv target/install/bin "boustro-$host"
          cp README.md LICENSE-* "boustro-$host"
          node web/licences.js "$host" >"boustro-$host/NOTICES.txt"
          tar -czf "boustro-$host.tar.gz" "boustro-$host"
      - uses: actions/upload-artifact@v5
        if: github.ref_type == 'tag'
        with:
          name: ${{ matrix.os }}
          path: boustro-*.tar.gz
          if-no-files-found: error

  playground-and-extension:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that the tag is the version
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid | sed 's/.*[#@]//')"
      - run: rustup update stable --no-self-update
      - run: rustup target add wasm32-unknown-unknown
      - run: npm run build --prefix web
      - run: npm ci --prefix editors/vscode
      - run: npm run package --prefix editors/vscode
      - run: mv web/dist/boustro.html editors/vscode/boustro.vsix .
      - uses: actions/upload-artifact@v5
        with:
          name: playground-and-extension
          path: boustro.*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [test, playground-and-extension]
    runs-on: ubuntu-latest
    # No code of the project or of its dependencies runs with this permission.
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./* --draft --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
