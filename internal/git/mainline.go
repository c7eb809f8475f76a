package git

import (
	"context"
	"strconv"
	"strings"
	"time"
)

// MainlineCommit is a commit of a branch's first-parent line, and when it was committed.
type MainlineCommit struct {
	Commit
	Time time.Time
}

// Mainline lists the last commits that landed on tip, newest first. A merge stands for its whole branch. It reads no blob.
func (r *Repo) Mainline(ctx context.Context, tip string, maxCommits int) ([]MainlineCommit, error) {
	tip, err := r.commitID(ctx, tip)
	if err != nil {
		return nil, err
	}
	graph, err := r.output(ctx, nil, "rev-list", "--first-parent", "--timestamp", "--parents", "--max-count="+strconv.Itoa(maxCommits), tip, "--")
	if err != nil {
		return nil, err
	}
	var pairs strings.Builder
	var landings []MainlineCommit
	index := map[string]int{}
	for line := range strings.Lines(graph) {
		fields := strings.Fields(line) // time, commit, parents
		seconds, err := strconv.ParseInt(fields[0], 10, 64)
		if err != nil {
			return nil, err
		}
		index[fields[1]] = len(landings)
		landings = append(landings, MainlineCommit{Commit{ID: fields[1]}, time.Unix(seconds, 0).UTC()})
		pairs.WriteString(strings.Join(fields[1:min(len(fields), 3)], " ") + "\n")
	}
	commits, err := r.diffs(ctx, pairs.String(), nil)
	for _, commit := range commits {
		landings[index[commit.ID]].Commit = commit
	}
	return landings, err
}
