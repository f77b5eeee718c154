# The tests and the determinism check on real Windows, macOS and Arm machines, each with its own C
# compiler. .ci/run reaches those only through Wine, qemu or a linker.
name: platforms

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner:
          - ubuntu-24.04
          - ubuntu-24.04-arm
          - windows-2025
          - windows-11-arm
          - macos-15
          - macos-15-intel
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust
        run: rustup toolchain install stable --profile minimal && rustup default stable
      - name: Check the laws and the committed digests
        run: cargo run --locked --package boxlock-matrix -- 1 2 4
      - name: Check them on the baseline build
        if: ${{ !cancelled() && runner.arch == 'X64' }}
        run: cargo run --locked --package boxlock-matrix -- 1
        env:
          BOXLOCK_SIMD: baseline
      - name: Run the tests
        if: ${{ !cancelled() }}
        run: cargo test --locked --all-features --no-fail-fast
