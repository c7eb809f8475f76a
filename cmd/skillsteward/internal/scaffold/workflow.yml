name: Skills

on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  merge_group:
  schedule:
    - cron: "17 6 * * 1"
  workflow_dispatch:

permissions: {}

concurrency:
  group: skillsteward-${{ github.event.pull_request.number || github.event.merge_group.head_sha || 'report' }}
  cancel-in-progress: ${{ github.event.action == 'synchronize' }}

jobs:
  review:
    if: github.event_name == 'pull_request' || github.event_name == 'merge_group'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      checks: write
      pull-requests: write
      issues: write # to create the label; after that, read is enough
    steps:
      - uses: OWNER/skillsteward@main

  report:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      issues: write
    steps:
      - uses: OWNER/skillsteward@main
