package fakegithub

// Repo returns the repository that the issue or pull request belongs to.
func (i *Issue) Repo() *Repo { return i.repo }

// Lock locks the conversation, so that GitHub refuses new comments and reviews.
func (i *Issue) Lock() {
	defer i.repo.server.lock()()
	i.locked = true
}

// Retarget gives the pull request another base branch.
func (p *Pull) Retarget(branch string) {
	s := p.repo.server
	s.t.Helper()
	defer s.lock()()
	p.BaseBranch = branch
	s.must(p.synchronize(p.headSHA))
}

// AddReview reviews the head as author, leaving the given state.
func (p *Pull) AddReview(author User, state, body string) {
	defer p.repo.server.lock()()
	p.reviews = append(p.reviews, &Review{ID: p.repo.server.nextID(), User: author, Body: body, State: state, CommitID: p.headSHA})
}

// Dismiss dismisses a review, as a maintainer may.
func (p *Pull) Dismiss(id int64) {
	defer p.repo.server.lock()()
	for _, review := range p.reviews {
		if review.ID == id {
			review.State = "DISMISSED"
		}
	}
}

// AddCheckRun records a check run made by someone else, or by a run that crashed.
func (r *Repo) AddCheckRun(run CheckRun) {
	defer r.server.lock()()
	run.ID, run.StartedAt = r.server.nextID(), r.server.now()
	r.runs = append(r.runs, &run)
}
