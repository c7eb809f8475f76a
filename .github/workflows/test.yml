name: test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@d23441a48e516b6c34aea4fa41551a30e30af803 # v6.1.0
        with:
          persist-credentials: false
      - uses: actions/setup-go@924ae3a1cded613372ab5595356fb5720e22ba16 # v6.5.0
        with:
          go-version-file: go.mod
      - run: .ci/run

  example:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@d23441a48e516b6c34aea4fa41551a30e30af803 # v6.1.0
        with:
          persist-credentials: false
      - name: Build as the Action does
        run: GITHUB_ACTION_PATH=$GITHUB_WORKSPACE bash action.sh build
      - name: Review the example library
        # The example's change breaks a dependency, so a review that passes is wrong.
        run: |
          status=0
          "$RUNNER_TEMP/skillsteward-bin/skillsteward" review --format markdown \
            --base testdata/example/before --head testdata/example/after >>"$GITHUB_STEP_SUMMARY" || status=$?
          test "$status" = 1
          grep reference-missing "$GITHUB_STEP_SUMMARY"
