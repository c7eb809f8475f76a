name: release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+", "v[0-9]+.[0-9]+.[0-9]+-*"]

permissions:
  contents: read

concurrency: release-${{ github.ref }}

jobs:
  test:
    uses: ./.github/workflows/test.yml

  release:
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: write
      packages: write
    env:
      # It is given the workflow's token, so it must be this GitHub's own. With none, no image is made.
      REGISTRY: ${{ vars.CONTAINER_REGISTRY }}
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # for the changelog
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
          cache: false # a release takes nothing from earlier jobs
      - if: env.REGISTRY != ''
        uses: docker/setup-qemu-action@v4
      - if: env.REGISTRY != ''
        uses: docker/login-action@v4
        with:
          registry: ${{ env.REGISTRY }}
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - uses: goreleaser/goreleaser-action@v7
        with:
          version: "~> v2"
          args: release --clean ${{ env.REGISTRY == '' && '--skip=docker' || '' }}
        env:
          GITHUB_TOKEN: ${{ github.token }}
          IMAGE: ${{ env.REGISTRY }}/${{ github.repository }}
