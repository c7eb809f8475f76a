package fakegithub

import "strings"

const maxUnpagedCommits = 250

type compareJSON struct {
	Status          string       `json:"status"`
	AheadBy         int          `json:"ahead_by"`
	BehindBy        int          `json:"behind_by"`
	TotalCommits    int          `json:"total_commits"`
	BaseCommit      commitJSON   `json:"base_commit"`
	MergeBaseCommit commitJSON   `json:"merge_base_commit"`
	Commits         []commitJSON `json:"commits"`
	Files           []fileDiff   `json:"files,omitzero"`
}

type commitJSON struct {
	SHA string `json:"sha"`
}

func compareCommits(c *call) response {
	dir := c.repo.dir
	from, to, _ := strings.Cut(c.raw.PathValue("range"), "...")
	base, baseErr := dir.resolve(from)
	head, headErr := dir.resolve(to)
	if baseErr != nil || headErr != nil {
		return notFound()
	}
	mergeBase, err := dir.run("merge-base", base, head)
	if err != nil {
		return notFound() // no common ancestor
	}
	out, err := dir.compare(base, mergeBase, head)
	if err != nil {
		return c.server.broken("%v", err)
	}
	if !c.Query.Has("page") && !c.Query.Has("per_page") {
		out.Commits = out.Commits[max(0, len(out.Commits)-maxUnpagedCommits):]
		return ok(out)
	}
	if c.positive("page", 1) > 1 {
		out.Files = nil
	}
	return paged(c, out.Commits, func(page []commitJSON) any {
		out.Commits = page
		return out
	})
}

func (d gitDir) compare(base, mergeBase, head string) (compareJSON, error) {
	out := compareJSON{BaseCommit: commitJSON{base}, MergeBaseCommit: commitJSON{mergeBase}, Commits: []commitJSON{}}
	commits, err := d.run("rev-list", "--reverse", "--left-right", base+"..."+head)
	if err != nil {
		return out, err
	}
	for marked := range strings.FieldsSeq(commits) {
		if id, ahead := strings.CutPrefix(marked, ">"); ahead {
			out.Commits = append(out.Commits, commitJSON{id})
		} else {
			out.BehindBy++
		}
	}
	out.AheadBy, out.TotalCommits = len(out.Commits), len(out.Commits)
	switch {
	case base == head:
		out.Status = "identical"
	case mergeBase == base:
		out.Status = "ahead"
	case mergeBase == head:
		out.Status = "behind"
	default:
		out.Status = "diverged"
	}
	files, err := d.diff(mergeBase, head)
	out.Files = append([]fileDiff{}, files[:min(len(files), maxCompareFiles)]...)
	return out, err
}

func getRef(c *call) response {
	ref := "refs/" + c.raw.PathValue("ref")
	sha, err := c.repo.resolve(ref)
	if err != nil {
		return notFound()
	}
	return ok(struct {
		Ref    string     `json:"ref"`
		Object commitJSON `json:"object"`
	}{ref, commitJSON{sha}})
}
