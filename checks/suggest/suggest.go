// Package suggest finds the skill of a library that suits a task, or says that none does.
// docs/suggest.md explains the method.
package suggest

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/models"
	"github.com/skillsteward/skillsteward/internal/parallel"
)

// Status says how far an answer can be relied on.
type Status string

// The statuses.
const (
	Suggested   Status = "suggested"
	Uncertain   Status = "uncertain"
	None        Status = "none"
	Explicit    Status = "explicit"
	Ambiguous   Status = "ambiguous"
	Unavailable Status = "unavailable"
	Incomplete  Status = "incomplete"
)

// LongestTask is the most characters that a task may have.
const LongestTask = 10_000

// Request is what is being looked for.
type Request struct {
	Task string
	// Require names the skill, so that nothing is ranked.
	Require string
	Filter  Filter
	// Limit is the most candidates that a task gets. It must be positive.
	Limit int
	// Embedder may be nil.
	Embedder models.Embedder
	// Judge, if set, decides among the skills that words rank best, in at most MaxCalls calls.
	Judge    models.Judge
	MaxCalls int
}

// Answer has its best candidate first.
type Answer struct {
	Status     Status
	Candidates []Candidate
	// Unread are the skills and folders of which too little is known to rank them.
	Unread []skill.Skipped
	// ByNameOnly counts the skills that may fit, but forbid implicit invocation.
	ByNameOnly int
	// EmbedFailure is why only words were compared, although there is an Embedder.
	EmbedFailure error
	// Judged is set if the judge decided. JudgeFailure is why it did not, although it was asked.
	Judged       bool
	JudgeFailure error
}

// Candidate is a skill, never a mirror, with a score from 0 to 1.
type Candidate struct {
	Skill *skill.Skill
	Score float64
	// Matched are words of the task, weightiest first. One that met a related word reads "slow→performance".
	Matched []string
	// Rating is set if the judge rated the skill.
	Rating *models.Rating
}

// Find answers a request. It fails only when ctx ends.
func Find(ctx context.Context, library *skill.Library, request Request) (*Answer, error) {
	admits := request.Filter.in(library)
	answer := &Answer{Unread: unreadIn(library)}
	if request.Require != "" {
		answer.lookUp(library, request.Require, admits)
		return answer, nil
	}
	named := skillsNamed(library, nameIn(request.Task))
	var offered, withheld []*skill.Skill
	for _, s := range library.Skills {
		switch {
		case s.IsMirror() || !admits(s):
		case isManual(s) && !slices.Contains(named, s):
			withheld = append(withheld, s)
		default:
			offered = append(offered, s)
		}
	}
	q, skills := newQuery(request.Task), slices.Concat(offered, withheld)
	readings := make([]reading, len(skills))
	if err := parallel.Each(ctx, len(skills), func(i int) { readings[i] = q.read(skills[i]) }); err != nil {
		return nil, err
	}
	for _, r := range readings[len(offered):] {
		if q.score(r, nil).Score >= minSuggested {
			answer.ByNameOnly++
		}
	}
	candidates := q.rank(readings[:len(offered)])
	if request.Embedder != nil && len(candidates) > 0 {
		answer.EmbedFailure = blendEmbeddings(ctx, request.Embedder, request.Task, candidates)
	}
	for i := range candidates {
		c := &candidates[i]
		if c.Score = min(rounded(c.Score), 0.999); slices.Contains(named, c.Skill) {
			c.Score, c.Matched = 1, []string{nameIn(request.Task)}
		}
	}
	// A task that names its skill leaves nothing to judge, and only then is a manual-only skill among the candidates.
	if request.Judge != nil && len(candidates) > 0 && !slices.ContainsFunc(named, admits) {
		answer.judge(ctx, request, candidates)
	}
	if !answer.Judged {
		answer.decide(candidates, request.Limit)
	}
	return answer, ctx.Err()
}

// The thresholds were chosen on testdata/suggest/tuning.tsv.
const (
	minListed    = 0.11
	minSuggested = 0.23
	// The best must also be minLead above this share of the runner-up, so a weak one needs a wide lead.
	runnerUpShare, minLead = 0.65, 0.145
)

func bestFirst(x, y Candidate) int { return cmp.Compare(y.Score, x.Score) }

func (a *Answer) decide(candidates []Candidate, limit int) {
	candidates = slices.DeleteFunc(candidates, func(c Candidate) bool { return c.Score < minListed })
	slices.SortStableFunc(candidates, bestFirst)
	if len(candidates) == 0 {
		if a.Status = None; len(a.Unread) > 0 {
			a.Status = Incomplete
		}
		return
	}
	best, second := candidates[0].Score, 0.0
	if len(candidates) > 1 {
		second = candidates[1].Score
	}
	if a.Status = Uncertain; best >= minSuggested && best > second && best-runnerUpShare*second >= minLead {
		a.Status = Suggested
	}
	const farBehind = 0.5
	candidates = slices.DeleteFunc(candidates, func(c Candidate) bool { return c.Score < best*farBehind })
	a.Candidates = candidates[:min(len(candidates), limit)]
}

func (a *Answer) lookUp(library *skill.Library, name string, admits func(*skill.Skill) bool) {
	found := skillsNamed(library, name)
	for _, s := range found {
		if admits(s) && !isUnread(s) {
			a.Candidates = append(a.Candidates, Candidate{Skill: s, Score: 1, Matched: []string{name}})
		}
	}
	mayHoldIt := func(unread skill.Skipped) bool { return mayHold(unread.Path, name) }
	switch {
	case len(a.Candidates) == 1:
		a.Status = Explicit
	case len(a.Candidates) > 1:
		a.Status = Ambiguous
	case slices.ContainsFunc(found, admits), len(found) == 0 && slices.ContainsFunc(a.Unread, mayHoldIt):
		a.Status = Incomplete
	default:
		a.Status = Unavailable
	}
}

// nameIn is the name that a task gives, if it gives one: all of it, or an opening /name or $name as hosts write it.
func nameIn(task string) string {
	fields := strings.Fields(task)
	if len(fields) > 0 && strings.ContainsAny(fields[0][:1], "/$") {
		return fields[0][1:]
	}
	return strings.TrimSpace(task)
}
