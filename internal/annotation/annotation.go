// Package annotation writes findings as workflow commands, which GitHub's runner turns into annotations.
package annotation

import (
	"fmt"
	"io"
	"strings"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// Write writes a line for each finding.
func Write(w io.Writer, findings []checks.Finding) error {
	for _, f := range findings {
		message := strings.TrimSpace(plain.Line(f.Message) + "\n" + plain.Line(f.Help))
		if _, err := fmt.Fprintf(w, "::%s file=%s,line=%d,col=%d,title=%s::%s\n",
			f.Severity, commandProperty.Replace(plain.Line(f.Path)), f.Line, f.Column, f.Rule, commandData.Replace(message)); err != nil {
			return err
		}
	}
	return nil
}
