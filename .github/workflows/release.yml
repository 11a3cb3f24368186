name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    runs-on: ubuntu-24.04
    container: rust:1.95-bookworm
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag names this version
        run: grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: mamba-org/setup-micromamba@v2
      - run: apt-get update && apt-get install --yes python3-venv
      - run: cargo xtask cross
      - run: cargo xtask dist --all --strict
      - run: cargo xtask check-dist
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist

  # The very files that will be published, on the systems that the build could only imitate.
  try:
    needs: build
    strategy:
      matrix:
        system: [windows-2025, macos-15]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/desktop-tools
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - run: cargo xtask check-dist godot sdk dotnet

  try-windows-arm64:
    needs: build
    runs-on: windows-11-arm
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - run: cargo xtask check-dist sdk

  android:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest whose adb reports an exit status.
          - { api-level: 24, target: default }
          # With 16 KB pages.
          - { api-level: 35, target: google_apis_ps16k }
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - name: Let the emulator use KVM
        run: sudo chmod a+rw /dev/kvm
      - uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: ${{ matrix.api-level }}
          target: ${{ matrix.target }}
          arch: x86_64
          script: tests/packages/android/emulator.sh

  publish:
    needs: [test, try, try-windows-arm64, android]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - run: sha256sum --check SHA256SUMS
        working-directory: dist
      # Each release is one commit with no parent, which its tag keeps once the branch has moved on.
      - name: Publish the Unity branch
        run: |
          git fetch --tags dist/tally-unity.git upm:upm
          git push --atomic origin +upm "upm-${GITHUB_REF_NAME#v}"
      - name: Publish the archives
        run: |
          rm --recursive dist/tally-unity.git
          gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
