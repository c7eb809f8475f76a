package fakegithub

// pullJSON is a pull request as lists show it.
type pullJSON struct {
	threadJSON
	Draft          bool       `json:"draft"`
	Base           branchJSON `json:"base"`
	Head           branchJSON `json:"head"`
	MergeCommitSHA string     `json:"merge_commit_sha,omitempty"`
}

// fullPullJSON adds what only events and single pull requests carry.
type fullPullJSON struct {
	pullJSON
	Merged       bool `json:"merged"`
	Mergeable    bool `json:"mergeable"`
	ChangedFiles int  `json:"changed_files"`
}

type branchJSON struct {
	Label string   `json:"label"`
	Ref   string   `json:"ref"`
	SHA   string   `json:"sha"`
	User  User     `json:"user"`
	Repo  repoJSON `json:"repo"`
}

func (r *Repo) branchJSON(branch, sha string) branchJSON {
	repo := r.json()
	return branchJSON{Label: r.Owner + ":" + branch, Ref: branch, SHA: sha, User: repo.Owner, Repo: repo}
}

func (p *Pull) json() pullJSON {
	return pullJSON{
		threadJSON:     p.threadJSON(),
		Draft:          p.draft,
		Base:           p.repo.branchJSON(p.BaseBranch, p.baseSHA),
		Head:           p.headRepo.branchJSON(p.HeadBranch, p.headSHA),
		MergeCommitSHA: p.mergeSHA,
	}
}

func (p *Pull) fullJSON() (fullPullJSON, error) {
	files, err := p.diff(p.headSHA)
	return fullPullJSON{pullJSON: p.json(), Merged: p.merged, Mergeable: p.mergeSHA != "", ChangedFiles: len(files)}, err
}

func getPull(c *call) response {
	pull, err := c.pull.fullJSON()
	if err != nil {
		return c.server.broken("%v", err)
	}
	return ok(pull)
}

func listPulls(c *call) response {
	var pulls []pullJSON
	for _, issue := range c.threads() {
		if issue.pull == nil {
			continue
		}
		if pull := issue.pull.json(); c.matches("base", pull.Base.Ref) && c.matches("head", pull.Head.Label) {
			pulls = append(pulls, pull)
		}
	}
	return list(c, pulls)
}

func listPullFiles(c *call) response {
	files, err := c.pull.diff(c.pull.headSHA)
	if err != nil {
		return c.server.broken("%v", err)
	}
	return list(c, files[:min(len(files), maxPullFiles)])
}
