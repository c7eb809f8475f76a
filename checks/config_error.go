package checks

import (
	"errors"

	"github.com/skillsteward/skillsteward/checks/internal/config"
)

// ConfigErrorLine is the line that an error from reading a configuration is about, or 1 if it is about the whole file.
func ConfigErrorLine(err error) int {
	if placed, ok := errors.AsType[config.LineError](err); ok {
		return placed.Line
	}
	return 1
}
