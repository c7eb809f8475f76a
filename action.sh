#!/usr/bin/env bash
# Puts skillsteward into $RUNNER_TEMP/skillsteward-bin for action.yml.
#
#   action.sh download   at a release tag, fetch its binary; otherwise set the output source-key
#   action.sh build      compile the sources in $GITHUB_ACTION_PATH
#
# It must run under macOS's bash 3.2 and under Git for Windows, where paths hold a drive
# and backslashes. So tar, unzip and the checksum tools are only given relative names.
set -euo pipefail
export LC_ALL=C

bin=$RUNNER_TEMP/skillsteward-bin
work=$RUNNER_TEMP/skillsteward-work
mkdir -p "$bin" "$work"
# Go leaves downloaded folders read-only, which the runner cannot clear away.
trap 'cd "$RUNNER_TEMP" && chmod -R u+w skillsteward-work && rm -rf skillsteward-work' EXIT

if command -v sha256sum >/dev/null; then sha256=(sha256sum); else sha256=(shasum -a 256); fi

digest() { "${sha256[@]}" | cut -c 1-64; }

# fail exits as the program does when it could not check.
fail() {
  echo "::error title=skillsteward::$*"
  exit 3
}

# get FILE URL [OPTION...]. With --disable, no .curlrc can make a token follow a redirect.
get() {
  curl --disable --fail --silent --show-error --location --retry 3 \
    --connect-timeout 20 --max-time 120 --output "$@"
}

# api FILE PATH TYPE. The token goes through stdin, since anyone can read arguments.
api() {
  printf 'Authorization: Bearer %s\n' "$INPUT_TOKEN" |
    get "$1" "$GITHUB_API_URL/repos/$ACTION_REPOSITORY/releases/$2" --header @- --header "Accept: $3"
}

# A public release needs neither the token nor its quota.
public_asset() { get "$1" "$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$ACTION_REF/$1"; }

private_asset() {
  local id
  [[ -n $INPUT_TOKEN ]] || return
  [[ -s release.json ]] || api release.json "tags/$ACTION_REF" application/vnd.github+json || return
  id=$(jq --exit-status --join-output --arg name "$1" '.assets[] | select(.name == $name).id' release.json) &&
    api "$1" "assets/$id" application/octet-stream
}

# archive_name prints what .goreleaser.yml calls this runner's archive, if there is one.
archive_name() {
  local stem=skillsteward_${ACTION_REF#v} arch
  [[ $ACTION_REF =~ ^v[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?$ ]] || return 0
  case $RUNNER_ARCH in
    X64) arch=amd64 ;;
    ARM64) arch=arm64 ;;
    *) return 0 ;;
  esac
  case $RUNNER_OS in
    Linux) echo "${stem}_linux_$arch.tar.gz" ;;
    macOS) echo "${stem}_darwin_$arch.tar.gz" ;;
    Windows) echo "${stem}_windows_$arch.zip" ;;
  esac
}

unpack() {
  local archive=$1 want got
  want=$(awk -v name="$archive" '$2 == name { print $1 }' checksums.txt)
  got=$(digest <"$archive")
  [[ $got == "$want" ]] ||
    fail "$archive has the SHA-256 $got, which checksums.txt of $ACTION_REPOSITORY@$ACTION_REF does not give for it, so it was not run. Rerun the job; if this stays, tell that repository's owner, and pin the Action to a commit."
  case $archive in
    *.zip) unzip -q "$archive" skillsteward.exe && mv -f skillsteward.exe "$bin/" ;;
    *) tar -xzf "$archive" skillsteward && mv -f skillsteward "$bin/" ;;
  esac || fail "$archive could not be unpacked. Install tar (on Windows, unzip) on the runner, or pin the Action to a commit."
  echo "Downloaded $archive and verified its checksum."
}

# source_key names the binary that these sources give. hashFiles() sees only the caller's files.
source_key() {
  cd "$GITHUB_ACTION_PATH"
  find . \( -name .git -o -name testdata -o -path ./docs \) -prune -o -type f ! -name '*_test.go' \
    -exec "${sha256[@]}" {} + | sort | digest
}

# find_origin reads the folder into which the runner downloaded this Action, _actions/OWNER/REPO/REF.
# Inside another composite action, github.action_ref and github.action_repository name that one.
# A local action, or a ref with a slash, leaves both empty: neither is a release.
find_origin() {
  local pattern='/_actions/([^/]+/[^/]+)/([^/]+)[/.]*$'
  ACTION_REPOSITORY='' ACTION_REF=''
  if [[ ${GITHUB_ACTION_PATH//\\//} =~ $pattern ]]; then
    ACTION_REPOSITORY=${BASH_REMATCH[1]} ACTION_REF=${BASH_REMATCH[2]}
  fi
}

download() {
  local archive asset key
  find_origin
  cd "$work"
  archive=$(archive_name)
  if [[ -n $archive ]]; then
    for asset in public_asset private_asset; do
      if "$asset" "$archive" && "$asset" checksums.txt; then
        unpack "$archive"
        return
      fi
    done
    echo "::notice title=skillsteward::$archive could not be downloaded from $ACTION_REPOSITORY, so the Action is built from source. A private release needs jq, and a token that can read that repository."
  fi
  key=$(source_key)
  echo "source-key=skillsteward-$RUNNER_OS-$RUNNER_ARCH-$key" >>"$GITHUB_OUTPUT"
}

# find_go prints a Go that can fetch the toolchain that go.mod names: 1.21 or later.
# actions/setup-go would change PATH and GOTOOLCHAIN for the rest of the caller's job.
find_go() {
  local go
  for go in go "${RUNNER_TOOL_CACHE:-}"/go/*/*/bin/go{,.exe}; do
    if [[ $(GOTOOLCHAIN=local "$go" version 2>/dev/null) =~ go1\.([0-9]+) ]] && ((BASH_REMATCH[1] >= 21)); then
      echo "$go"
      return
    fi
  done
  return 1
}

# The job waits for the compiler far longer than for the review. So nothing is made for a debugger,
# and only the packages in which a review spends its time are inlined. The last matching pattern wins.
build_flags=(-trimpath '-ldflags=-s -w' '-gcflags=all=-dwarf=false -l')
for package in runtime internal/... sync/... bytes strings unicode/... regexp/...; do
  build_flags+=("-gcflags=$package=-dwarf=false")
done

build() {
  local go suffix=''
  # The job's Go settings are meant for its own code. Only those for downloading apply here.
  unset GOROOT GOEXPERIMENT GOCACHEPROG GOFIPS140 GOAMD64 GOARM64
  export CGO_ENABLED=0 GO111MODULE=on GOFLAGS=-buildvcs=false GOTOOLCHAIN=auto GOWORK=off
  export GOCACHE=$work/cache GOMODCACHE=$work/modules GOPATH=$work/path
  export GOGC=off GOMEMLIMIT=512MiB # Most packages then compile without a collection.
  go=$(find_go) ||
    fail "Building the Action needs Go 1.21 or later, and this runner has none. Use the Action at a release tag, or put an actions/setup-go step before it."
  cd "$GITHUB_ACTION_PATH"
  # Without a toolchain these fail too, and the build then says why.
  GOOS=$("$go" env GOHOSTOS) GOARCH=$("$go" env GOHOSTARCH) || true
  export GOOS GOARCH
  if [[ $GOOS == windows ]]; then suffix=.exe; fi
  "$go" build "${build_flags[@]}" -o "$bin/skillsteward$suffix" ./cmd/skillsteward-action ||
    fail "The Action could not be built. Let the runner reach a Go module proxy (GOPROXY), or use the Action at a release tag."
}

case ${1:-} in
  download) download ;;
  build) build ;;
  *) fail "usage: action.sh download|build" ;;
esac
