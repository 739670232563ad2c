# A tag such as v0.2.0 becomes a release, with a wheel and an archive for each platform.
# Started by hand, the workflow builds and tries them, and publishes nothing.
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
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04, program: perfpress }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm, program: perfpress }
          - { target: x86_64-apple-darwin, runner: macos-15-intel, program: perfpress }
          - { target: aarch64-apple-darwin, runner: macos-15, program: perfpress }
          - { target: x86_64-pc-windows-msvc, runner: windows-2022, program: perfpress.exe }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - name: Hold the tag against Cargo.toml
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(bash scripts/version)"
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - name: Drop the flags that trade the program's speed for a short build
        run: rm .cargo/config.toml
      # On Linux it builds in a container with an old C library, so that the program runs on old systems too.
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: stable
          manylinux: "2014"
          args: --release --out wheels
      - name: Try the wheel
        run: |
          python -m pip install --no-index wheels/*.whl
          perfpress demo
      - name: Pack the same program as an archive
        env:
          TARGET: ${{ matrix.target }}
          PROGRAM: ${{ matrix.program }}
        run: |
          bash scripts/make-archive "target/$TARGET/release/$PROGRAM" "$TARGET" dist
          cp wheels/*.whl dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  publish:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum -- *.whl *.tar.gz > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes -- *
