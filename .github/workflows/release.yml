name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  binary:
    strategy:
      matrix:
        include:
          # An older Ubuntu links to an older C library, so its binary runs on more systems.
          - {os: ubuntu-22.04, target: x86_64-unknown-linux-gnu}
          - {os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu}
          - {os: macos-latest, target: aarch64-apple-darwin}
          - {os: macos-15-intel, target: x86_64-apple-darwin}
          - {os: windows-latest, target: x86_64-pc-windows-msvc}
    runs-on: ${{ matrix.os }}
    env:
      NAME: shiftreport-${{ github.ref_name }}-${{ matrix.target }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
      - run: cargo build --locked --release
      - name: Check that it has the tag's version and builds a study
        run: |
          test "$(target/release/shiftreport --version)" = "shiftreport ${GITHUB_REF_NAME#v}"
          target/release/shiftreport build examples/presidents -o "$RUNNER_TEMP/site"
      - name: Pack it with its licences
        run: |
          mkdir "$NAME" dist
          cp README.md CREDITS.md LICENSE-* lexicons/*.notice.txt lemmas/*.notice.txt themes/default/fonts/OFL.txt "$NAME"
          python .github/notices.py > "$NAME/crates.notice.txt"
          if [ "$RUNNER_OS" = Windows ]; then
            cp target/release/shiftreport.exe "$NAME"
            7z a "dist/$NAME.zip" "$NAME"
          else
            cp target/release/shiftreport "$NAME"
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  release:
    needs: binary
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: |
          sha256sum shiftreport-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes shiftreport-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
