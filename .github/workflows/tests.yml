name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  rust:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      # Embedded files and snapshots must have the same bytes on Windows.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
      - run: cargo fmt --check
      - run: cargo clippy --locked --all-targets -- -D warnings
      - run: cargo test --locked

  browser:
    runs-on: ubuntu-latest
    env:
      SHIFTREPORT_BROWSER: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
      - run: sudo apt-get update && sudo apt-get install --yes poppler-utils
      - run: cargo build --locked --release
      - run: examples/fetch.sh moby-dick && examples/fetch.sh state-of-the-union
      - run: examples/fetch.sh two-devices && examples/coin-toss/toss.py
      - run: npm --prefix tests/browser ci
      - run: npm --prefix tests/browser test -- "$PWD/target/release/shiftreport"
