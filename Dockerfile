# Go cross-compiles, so this stage runs natively whatever the image is for.
FROM --platform=$BUILDPLATFORM golang:1.26-alpine AS build
# The image pins its own toolchain; let go.mod ask for a newer patch release.
ENV CGO_ENABLED=0 GOTOOLCHAIN=auto
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH
RUN GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath -ldflags="-s -w" -o bin/ ./cmd/skillsteward ./cmd/skillsteward-app

FROM alpine:3.23
# Reviews need "git merge-tree --write-tree", which came with git 2.38.
# A mounted repository belongs to another user, and git refuses to read such a
# repository unless it is declared safe.
RUN apk add --no-cache ca-certificates "git>=2.38" tini \
    && adduser -D -u 10001 skillsteward \
    && install -d -o 10001 -g 10001 -m 0700 /data \
    && git config --system --add safe.directory /repo
COPY --from=build /src/bin/ /usr/local/bin/
COPY LICENSE /usr/share/licenses/skillsteward/
ENV SKILLSTEWARD_DATA_DIR=/data SKILLSTEWARD_LISTEN=:8080
USER 10001:10001
WORKDIR /repo
VOLUME /data
EXPOSE 8080
# A git that is stopped in mid-fetch orphans its helpers, and only an init reaps them.
ENTRYPOINT ["/sbin/tini", "--"]
CMD ["skillsteward-app", "serve"]
