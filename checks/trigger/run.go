package trigger

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/suggest"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/models"
	"github.com/skillsteward/skillsteward/internal/parallel"
	"github.com/skillsteward/skillsteward/internal/progress"
)

// minChosen is the score that the best skill needs to count as chosen. One common word of its name stays below it.
const minChosen = 0.15

// Outcome is what became of a case: on the first host where it fails, or else on the first host.
type Outcome struct {
	Case
	// Chosen is nil if no skill is.
	Chosen *skill.Skill
	Passed bool
	// Host is set if the case passes on an earlier host of the skill.
	Host *host.Host
	// Manual is set if the skill forbids hosts to choose it, and Unsure if the judge could not decide.
	Manual, Unsure bool
}

// Results are the outcomes of some cases, in their order.
type Results struct {
	Outcomes []Outcome
	// Judged is set if the judge decided. JudgeFailure is why words decided every case instead.
	Judged       bool
	JudgeFailure error
}

// trial is a case on one listing.
type trial struct {
	Case
	host    *host.Host
	listing *listing
}

// pick is where a task goes.
type pick struct {
	// chosen is nil if no skill is, and rival is the best of the other skills.
	chosen, rival *skill.Skill
	// own and rivals are the scores by words of the case's skill and of rival.
	own, rivals    float64
	judged, unsure bool
}

// lead is how far the case's skill is ahead of both its rival and the least score. It is negative if it is behind.
func (p pick) lead() float64 { return p.own - max(p.rivals, minChosen) }

// isOwn takes a namesake for the skill itself: a host lists only one of them, and `duplicate-name` says so.
func (c Case) isOwn(s *skill.Skill) bool {
	return s != nil && (c.AnySkill || s.Main == c.Skill.Main || s.Name() == c.Skill.Name())
}

func (c Case) passes(p pick) bool { return c.isOwn(p.chosen) == c.Expected }

// isCall reports whether the task calls the skill by name. A manual-only skill needs the sign before it.
func (t trial) isCall() bool {
	return !t.AnySkill && suggest.IsCall(t.Task, t.Skill) && (!isManual(t.Skill, t.host) || strings.ContainsAny(t.Task[:1], "/$"))
}

func (t trial) byWords() (p pick) {
	if t.isCall() {
		return pick{chosen: t.Skill, own: 1}
	}
	var own *skill.Skill
	for _, c := range slices.Backward(t.listing.index().Rank(t.Task)) {
		if t.isOwn(c.Skill) {
			own, p.own = c.Skill, c.Score
		} else {
			p.rival, p.rivals = c.Skill, c.Score
		}
	}
	switch {
	case max(p.own, p.rivals) < minChosen:
	case p.own > p.rivals, p.own == p.rivals && !t.Expected: // A tie goes against the case.
		p.chosen = own
	default:
		p.chosen = p.rival
	}
	return p
}

func (t trial) byJudge(ctx context.Context, judge models.Judge, calls *int) (pick, error) {
	if t.isCall() {
		return t.byWords(), nil
	}
	status, rated, err := t.listing.index().Judge(ctx, judge, t.Task, calls)
	p := pick{judged: t.listing.size > 0, unsure: status == suggest.Uncertain}
	if status == suggest.Suggested {
		p.chosen = rated[0].Skill
	}
	return p, err
}

// trials has one for each host of the case's skill that lists something different.
func (l *listings) trials(c Case) (trials []trial) {
	for _, h := range hostsOf(c.Skill) {
		listing := l.around(c.Skill, h)
		if !slices.ContainsFunc(trials, func(t trial) bool { return t.listing == listing }) {
			trials = append(trials, trial{c, h, listing})
		}
	}
	return trials
}

// Run tries cases on each host of their skills. The judge may be nil; it gets maxCalls for each case. Run fails only when ctx ends.
func Run(ctx context.Context, lib *skill.Library, cases []Case, judge models.Judge, maxCalls int) (*Results, error) {
	listings, trials := newListings(lib), make([][]trial, len(cases))
	for i, c := range cases {
		trials[i] = listings.trials(c)
	}
	results := &Results{Outcomes: make([]Outcome, len(cases))}
	if judge != nil {
		stage := progress.Begin(ctx, lang.T("Asking the judge", "正在询问裁判模型"), len(cases))
		for i := 0; i < len(cases) && results.JudgeFailure == nil; i++ {
			calls := maxCalls
			results.Outcomes[i] = outcomeOf(trials[i], func(t trial) pick {
				p, err := t.byJudge(ctx, judge, &calls)
				results.Judged, results.JudgeFailure = results.Judged || p.judged, cmp.Or(results.JudgeFailure, err)
				return p
			})
			stage.Step()
		}
		if results.JudgeFailure == nil {
			return results, ctx.Err()
		}
	}
	results.Judged = false
	return results, parallel.Each(ctx, len(cases), func(i int) { results.Outcomes[i] = outcomeOf(trials[i], trial.byWords) })
}

func outcomeOf(trials []trial, decide func(trial) pick) (first Outcome) {
	for i, t := range trials {
		p := decide(t)
		outcome := Outcome{Case: t.Case, Chosen: p.chosen, Passed: t.passes(p), Manual: isManual(t.Skill, t.host), Unsure: p.unsure}
		if i == 0 {
			first = outcome
		} else {
			outcome.Host = t.host
		}
		if !outcome.Passed {
			return outcome
		}
	}
	return first
}
