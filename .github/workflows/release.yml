name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    strategy:
      matrix:
        include:
          # The Linux runner's glibc is the oldest that the binary accepts.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, rustflags: -Ctarget-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.rustflags }}
      # Not in Cargo.toml, where everyone who installs from source would wait for it.
      CARGO_PROFILE_RELEASE_LTO: fat
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo build --locked --release --target "$TARGET"
      - name: Check the version, and build a vault
        run: |
          test "$("target/$TARGET/release/obs" --version)" = "obs ${GITHUB_REF_NAME#v}"
          "target/$TARGET/release/obs" wiki build tests/shop
      - name: Pack
        run: |
          cp LICENSE "target/$TARGET/release"
          cd "target/$TARGET/release"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "../../obs-$TARGET.zip" obs.exe LICENSE
          else
            tar -czf "../../obs-$TARGET.tar.gz" obs LICENSE
          fi
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.target }}
          path: target/obs-*
          if-no-files-found: error

  publish:
    needs: [test, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          path: release
          merge-multiple: true
      - run: .github/finish-release.sh release "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$GITHUB_REF_NAME"
      - run: gh release create "$GITHUB_REF_NAME" release/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
