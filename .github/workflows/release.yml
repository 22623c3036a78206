name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux bundle needs the glibc that it was built on, so take the oldest supported.
          - system: ubuntu-latest
            container: ubuntu:22.04
          - system: windows-latest
          - system: macos-latest
          - system: macos-15-intel
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    steps:
      - name: Fill the bare container
        if: runner.os == 'Linux'
        env:
          DEBIAN_FRONTEND: noninteractive
        run: >
          apt-get update && apt-get install -y --no-install-recommends
          binutils ca-certificates git xz-utils libsqlite3-0 libexpat1 libreadline8
          libegl1 libgl1 libdbus-1-3 libfontconfig1 libglib2.0-0 libxkbcommon-x11-0
          libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: runner.os == 'Windows'
        run: choco install nsis --no-progress -y
      - run: python packaging/run.py test
      - name: Freeze, self-test and wrap
        run: python packaging/build.py
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/*
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum campaign-companion-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes campaign-companion-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
