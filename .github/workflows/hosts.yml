name: hosts

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  ask:
    strategy:
      fail-fast: false
      matrix:
        # The newest versions show when a host has changed and the table must follow.
        versions: [pinned, latest]
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@d23441a48e516b6c34aea4fa41551a30e30af803 # v6.1.0
        with:
          persist-credentials: false
      - uses: actions/setup-go@924ae3a1cded613372ab5595356fb5720e22ba16 # v6.5.0
        with:
          go-version-file: go.mod
          # Other people's programs run here, so nothing is saved for other workflows.
          cache: false
      - uses: actions/setup-node@249970729cb0ef3589644e2896645e5dc5ba9c38 # v6.5.0
        with:
          node-version: 26
      - name: Allow the user namespace that cuts off the network
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - if: matrix.versions == 'pinned'
        run: .ci/hosts
      - if: matrix.versions == 'latest'
        run: .ci/hosts --latest
