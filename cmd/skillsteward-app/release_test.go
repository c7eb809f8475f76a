package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestTheReleasedImageIsTheDockerfilesLastStage(t *testing.T) {
	differences := regexp.MustCompile(`(?m)^#.*\n|^COPY .*( /usr/local/bin/)$`)
	lastStage := func(name string) string {
		text := differences.ReplaceAllString(readSource(t, name), "$1")
		return text[strings.LastIndex(text, "FROM "):]
	}
	if got, want := lastStage("Dockerfile.release"), lastStage("Dockerfile"); got != want {
		t.Errorf("Dockerfile.release has\n%s\nand Dockerfile\n%s", got, want)
	}
}
