package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"testing"
	"time"

	"github.com/skillsteward/skillsteward/internal/testkit/fakelibrary"
)

// BenchmarkMillionEvents has every event's actor and reason differ, which is the worst case for memory.
func BenchmarkMillionEvents(b *testing.B) {
	program, library := buildProgram(b), fakelibrary.Library{Seed: 1, Skills: 500}
	file, err := os.Create(filepath.Join(b.TempDir(), "usage.jsonl"))
	if err != nil {
		b.Fatal(err)
	}
	lines, start := bufio.NewWriter(file), time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)
	for i := range 1_000_000 {
		_, _ = fmt.Fprintf(lines, `{"time": %q, "skill": %q, "kind": %q, "actor": "agent-%d", "reason": "step %[4]d timed out"}`+"\n",
			start.Add(time.Duration(i)*10*time.Second).Format(time.RFC3339), path.Base(path.Dir(library.Path(i%library.Skills))), []string{"read", "read", "install", "ok", "fail", "read", "fail"}[i%7], i)
	}
	if err := errors.Join(lines.Flush(), file.Close()); err != nil {
		b.Fatal(err)
	}
	measure(repositoryWithOneChange(b, library), program, "attention", "--usage", file.Name())(b)
}
