name: Tests

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  tests:
    runs-on: ubuntu-24.04
    container:
      image: node:20-bookworm
      # The rigs make network and mount namespaces of their own, for pcscd and Samba.
      options: --init --privileged --shm-size=2g
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Trust the checkout
        run: git config --global --add safe.directory '*'
      # The set-up takes actionlint from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Install the rigs, then run the checks and the tests
        run: .ci/run
      - name: Package the console, and use it
        run: npm run test:installed -- packaged
      - uses: actions/upload-artifact@v5
        if: failure()
        with:
          name: test-results
          path: test-results
