package fakegithub

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// fileDiff is one changed file. Like GitHub's, it does not give the file's mode.
type fileDiff struct {
	SHA              string `json:"sha"`
	Filename         string `json:"filename"`
	PreviousFilename string `json:"previous_filename,omitempty"`
	Status           string `json:"status"`
	Additions        int    `json:"additions"`
	Deletions        int    `json:"deletions"`
	Changes          int    `json:"changes"`
	// Patch is absent for binary files and large diffs.
	Patch string `json:"patch,omitempty"`
}

var (
	fileStatuses = map[byte]string{'A': "added", 'D': "removed", 'M': "modified", 'R': "renamed", 'T': "changed"}
	hunkHeader   = regexp.MustCompile(`(?m)^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@`)
)

func (d gitDir) diff(from, to string) ([]fileDiff, error) {
	out, err := d.run("diff-tree", "-r", "-M", "-z", "--raw", "--patch", from, to)
	if err != nil {
		return nil, err
	}
	raw, patch, _ := strings.Cut(out, "\x00\x00")
	// Both list the files in one order, which saves parsing quoted names.
	sections := strings.Split("\n"+patch, "\ndiff --git ")[1:]
	var files []fileDiff
	for records := strings.Split(raw, "\x00"); len(records) > 1; {
		meta := strings.Fields(records[0]) // two modes, two ids, the status
		status := meta[4][0]
		f := fileDiff{SHA: meta[3], Filename: records[1], Status: fileStatuses[status]}
		records = records[2:]
		switch status {
		case 'D':
			f.SHA = meta[2]
		case 'R':
			f.PreviousFilename, f.Filename, records = f.Filename, records[0], records[1:]
		case 'T': // printed as a removal and then an addition
			sections = sections[1:]
		}
		f.setPatch(sections[0])
		sections = sections[1:]
		files = append(files, f)
	}
	return files, nil
}

func (f *fileDiff) setPatch(section string) {
	start := strings.Index(section, "\n@@ ")
	if start < 0 {
		return
	}
	patch := section[start+1:]
	f.Additions, f.Deletions = strings.Count(patch, "\n+"), strings.Count(patch, "\n-")
	f.Changes = f.Additions + f.Deletions
	if len(patch) <= maxPatchBytes && strings.Count(patch, "\n") <= maxPatchLines {
		f.Patch = patch
	}
}

// hunkAt returns the index of the hunk that shows a line on the LEFT or RIGHT side.
func (f *fileDiff) hunkAt(side string, line int) (int, error) {
	for i, match := range hunkHeader.FindAllStringSubmatch(f.Patch, -1) {
		span := match[3:5]
		if side == "LEFT" {
			span = match[1:3]
		}
		if start, count := hunkNumber(span[0]), hunkNumber(span[1]); start <= line && line < start+count {
			return i, nil
		}
	}
	return 0, fmt.Errorf("line %d of %s must be part of the diff", line, f.Filename)
}

// hunkNumber reads a number in a hunk's header, where git leaves out a count of 1.
func hunkNumber(digits string) int {
	if n, err := strconv.Atoi(digits); err == nil {
		return n
	}
	return 1
}
