FROM golang:1.26-alpine AS build
# The image pins its own toolchain; let go.mod ask for a newer patch release.
ENV CGO_ENABLED=0 GOTOOLCHAIN=auto
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN go build -trimpath -ldflags="-s -w" -o /out/ ./cmd/...

FROM alpine:3.23
# Reviews need "git merge-tree --write-tree", which came with git 2.38.
# A mounted repository belongs to another user, and git refuses to read such a
# repository unless it is declared safe.
RUN apk add --no-cache ca-certificates "git>=2.38" \
    && adduser -D -u 10001 skillsteward \
    && git config --system --add safe.directory /repo
COPY --from=build /out/ /usr/local/bin/
COPY LICENSE /usr/share/licenses/skillsteward/
USER 10001:10001
WORKDIR /repo
ENTRYPOINT ["skillsteward"]
CMD ["check"]
