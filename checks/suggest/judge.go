package suggest

import (
	"context"
	"slices"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/models"
)

const (
	shortlistLength       = 12
	minFit, minConfidence = 0.80, 0.65
)

// location is a path that tells where a skill or a person's files are, which the judge need not know.
var location = lazy.Regexp(`[\w~./\\-]*SKILL\.md|(?:/Users|/home|[A-Z]:\\Users)[/\\]\S+`)

func (a *Answer) judge(ctx context.Context, request Request, candidates []Candidate) {
	describe := func(s *skill.Skill) string { return s.Description() + "\n" + s.Field("when_to_use").String() }
	status, rated, err := askJudge(ctx, request.Judge, request.Task, candidates, describe, &request.MaxCalls)
	if a.JudgeFailure = err; err != nil {
		return
	}
	if status == None && len(a.Unread) > 0 {
		status = Incomplete
	}
	a.Judged, a.Status, a.Candidates = true, status, rated[:min(len(rated), request.Limit)]
}

// askJudge offers the candidates that words rank best, and returns those that the judge rates, best first.
func askJudge(ctx context.Context, judge models.Judge, task string, candidates []Candidate, describe func(*skill.Skill) string, calls *int) (Status, []Candidate, error) {
	shortlist := slices.SortedStableFunc(slices.Values(candidates), bestFirst)[:min(len(candidates), shortlistLength)]
	options := make([]models.Option, len(shortlist))
	for i, c := range shortlist {
		options[i] = models.Option{Name: c.Skill.Name(), Description: describe(c.Skill), Body: location.ReplaceAllString(document.AuthoredBody(c.Skill.Document), "[path]")}
	}
	ruling, err := judge.Decide(ctx, task, options, calls)
	if err != nil || ruling.Decision == models.NoMatch {
		return None, nil, err
	}
	ratings, rated := ruling.Ratings, make([]Candidate, len(ruling.Ratings))
	for i, rating := range ratings {
		rated[i] = shortlist[rating.Option]
		rated[i].Rating = &rating
	}
	if ruling.Decision == models.Match && ratings[0].Fit >= minFit && ratings[0].Confidence >= minConfidence && (len(ratings) == 1 || ratings[0].Fit > ratings[1].Fit) {
		return Suggested, rated, nil
	}
	return Uncertain, rated, nil
}
