package fakegithub

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// GitHub's limits. Most are missing from its OpenAPI description.
const (
	maxAnnotationsPerRequest = 50
	maxAnnotationTitleChars  = 255
	maxAnnotationBytes       = 64 << 10
	maxOutputBytes           = 65535 // documented in characters, enforced in bytes
	maxActions               = 3
	maxActionNameChars       = 20
	maxActionDetailChars     = 40

	// Longer comments have been seen to pass, but this is what GitHub promises.
	maxBodyChars  = 65536
	maxTitleChars = 256

	maxLabelChars       = 50
	maxLabelDetailChars = 100
	maxLabelsPerIssue   = 100

	maxPullFiles    = 3000
	maxCompareFiles = 300
	maxPatchBytes   = 1 << 20
	maxPatchLines   = 20000
)

func required(field, value string) error {
	if strings.TrimSpace(value) == "" {
		return fmt.Errorf("%s cannot be blank", field)
	}
	return nil
}

func atMostChars(field, value string, limit int) error {
	if utf8.RuneCountInString(value) > limit {
		return fmt.Errorf("%s is too long (maximum is %d characters)", field, limit)
	}
	return nil
}

func atMostBytes(field, value string, limit int) error {
	if len(value) > limit {
		return fmt.Errorf("%s exceeds a maximum bytesize of %d", field, limit)
	}
	return nil
}

func oneOf(field, value string, allowed ...string) error {
	if !slices.Contains(allowed, value) {
		return fmt.Errorf("%s %q is not one of %q", field, value, allowed)
	}
	return nil
}
