version: 2
project_name: skillsteward

before:
  hooks:
    - >-
      sh -ec 'mkdir -p completions; for pair in bash:skillsteward.bash zsh:_skillsteward fish:skillsteward.fish powershell:skillsteward.ps1;
      do go run ./cmd/skillsteward completion "${pair%:*}" >"completions/${pair#*:}"; done'

builds:
  - &build
    id: skillsteward
    main: ./cmd/skillsteward
    binary: skillsteward
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags:
      - -s -w -X github.com/skillsteward/skillsteward/internal/build.version=v{{ .Version }}
      - -X github.com/skillsteward/skillsteward/internal/build.repository={{ envOrDefault "GITHUB_REPOSITORY" "" }}
    mod_timestamp: "{{ .CommitTimestamp }}"
  - <<: *build
    id: skillsteward-app
    main: ./cmd/skillsteward-app
    binary: skillsteward-app

# Each program has its own archive, so that the Action does not download the server.
# action.sh relies on these names, and on that of the checksums.
archives:
  - &archive
    id: skillsteward
    ids: [skillsteward]
    name_template: "{{ .Binary }}_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README*.md, CHANGELOG.md, docs, completions]
  - <<: *archive
    id: skillsteward-app
    ids: [skillsteward-app]
    files: [LICENSE]

checksum:
  name_template: checksums.txt
  algorithm: sha256

dockers:
  - &image
    id: amd64
    goarch: amd64
    use: buildx
    dockerfile: Dockerfile.release
    extra_files: [LICENSE]
    image_templates: ["{{ tolower .Env.IMAGE }}:{{ .Version }}-amd64"]
    # With provenance an image is itself a list, which "docker manifest" refuses.
    build_flag_templates: [--platform=linux/amd64, --provenance=false]
  - <<: *image
    id: arm64
    goarch: arm64
    image_templates: ["{{ tolower .Env.IMAGE }}:{{ .Version }}-arm64"]
    build_flag_templates: [--platform=linux/arm64, --provenance=false]

docker_manifests:
  - name_template: "{{ tolower .Env.IMAGE }}:{{ .Version }}"
    image_templates: &images
      - "{{ tolower .Env.IMAGE }}:{{ .Version }}-amd64"
      - "{{ tolower .Env.IMAGE }}:{{ .Version }}-arm64"
  - name_template: "{{ tolower .Env.IMAGE }}:latest"
    image_templates: *images
    # Not for a pre-release.
    skip_push: auto

changelog:
  use: git

release:
  prerelease: auto

# The release goes to the host that runs the workflow, which may be GitHub Enterprise Server.
github_urls:
  api: "{{ .Env.GITHUB_API_URL }}/"
  upload: '{{ if eq .Env.GITHUB_SERVER_URL "https://github.com" }}https://uploads.github.com/{{ else }}{{ .Env.GITHUB_SERVER_URL }}/api/uploads/{{ end }}'
  download: '{{ envOrDefault "GITHUB_SERVER_URL" "https://github.com" }}'
