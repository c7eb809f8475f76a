package models

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/skillsteward/skillsteward/internal/lang"
)

// DefaultCalls is the usual budget of calls for one task.
const DefaultCalls = 12

const (
	defaultDeadline = 30 * time.Second
	finalists       = 3
	// The most characters of each text that the service gets.
	longestTask, longestName, longestDescription, longestExcerpt = 10_000, 200, 2000, 3000
)

// Judge has a chat model pick the option that suits a task.
type Judge interface {
	// Decide takes each call that it makes, retries too, from calls. Its errors name no address and quote nothing from the service.
	Decide(ctx context.Context, task string, options []Option, calls *int) (Ruling, error)
}

// Option is one thing that the judge may pick.
type Option struct{ Name, Description, Body string }

// Decision is the kind of a ruling.
type Decision string

// The decisions.
const (
	Match     Decision = "match"
	NoMatch   Decision = "none"
	Undecided Decision = "uncertain"
)

// Ruling is the judge's answer.
type Ruling struct {
	Decision Decision
	// Ratings are best first. There are none with NoMatch, and at least one with Match.
	Ratings []Rating
}

// Rating says, from 0 to 1, how well an option suits the task and how sure the judge is of that.
type Rating struct {
	// Option is an index into the options.
	Option          int
	Fit, Confidence float64
}

// ErrNoJudge says how to set up a judge.
var ErrNoJudge = lang.Errorf("no judge is set up; set SKILLSTEWARD_JUDGE_URL and SKILLSTEWARD_JUDGE_MODEL", "尚未配置裁判模型；请设置 SKILLSTEWARD_JUDGE_URL 和 SKILLSTEWARD_JUDGE_MODEL")

type judge struct {
	service
	deadline time.Duration
	cache    cache
	// mistake is what is wrong with the settings.
	mistake error
}

// JudgeFromEnvironment returns nil unless SKILLSTEWARD_JUDGE_URL is set.
func JudgeFromEnvironment(getenv func(string) string) Judge {
	s, isSet := serviceFrom(getenv, "SKILLSTEWARD_JUDGE", "/chat/completions")
	if !isSet {
		return nil
	}
	j := &judge{service: s, cache: newCache("judgements", s.endpoint+"\n"+s.model)}
	var err error
	if j.deadline, err = time.ParseDuration(cmp.Or(strings.TrimSpace(getenv("SKILLSTEWARD_JUDGE_TIMEOUT")), defaultDeadline.String())); err != nil || j.deadline <= 0 {
		j.mistake = lang.Errorf("SKILLSTEWARD_JUDGE_TIMEOUT is no duration; write one such as 90s", "SKILLSTEWARD_JUDGE_TIMEOUT 不是有效的时长；请写成 90s 这样的形式")
	}
	if j.model == "" {
		j.mistake = lang.Errorf("SKILLSTEWARD_JUDGE_MODEL is not set; set it to the name of a chat model", "未设置 SKILLSTEWARD_JUDGE_MODEL；请设为对话模型的名称")
	}
	return j
}

// question is what the model reads. As JSON, no skill's text can pass for another part of it.
type question struct {
	Task   string  `json:"task"`
	Skills []offer `json:"skills"`
}

type offer struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Description string `json:"description"`
	Excerpt     string `json:"excerpt,omitempty"`

	option int
	// content is a digest of all of the option.
	content string
}

// Decide asks first about the descriptions, and then about the best three with the start of their bodies.
func (j *judge) Decide(ctx context.Context, task string, options []Option, calls *int) (Ruling, error) {
	if j.mistake != nil {
		return Ruling{}, j.mistake
	}
	ctx, stop := context.WithTimeout(ctx, j.deadline)
	defer stop()
	talk := conversation{judge: j, calls: calls}
	first := question{outgoing(task, longestTask), offersOf(options)}
	ruling, err := talk.rule(ctx, first)
	if err == nil && len(ruling.Ratings) > 0 {
		second := question{Task: first.Task}
		best := ruling.Ratings[:min(len(ruling.Ratings), finalists)]
		for _, o := range first.Skills {
			if slices.ContainsFunc(best, func(r Rating) bool { return r.Option == o.option }) {
				o.Excerpt = outgoing(options[o.option].Body, longestExcerpt)
				second.Skills = append(second.Skills, o)
			}
		}
		ruling, err = talk.rule(ctx, second)
	}
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		err = lang.Errorf("the service did not decide in time; SKILLSTEWARD_JUDGE_TIMEOUT allows %s a task", "服务未能及时作出判断；SKILLSTEWARD_JUDGE_TIMEOUT 规定每项任务 %s", j.deadline)
	}
	return ruling, err
}

// offersOf orders the options by digest, so that neither an id nor a place gives away the caller's ranking.
func offersOf(options []Option) []offer {
	offers := make([]offer, len(options))
	for i, o := range options {
		offers[i] = offer{
			Name: outgoing(o.Name, longestName), Description: outgoing(o.Description, longestDescription),
			option: i, content: digest(o.Name + "\x00" + o.Description + "\x00" + o.Body),
		}
	}
	slices.SortStableFunc(offers, func(a, b offer) int { return strings.Compare(digest(a.Name), digest(b.Name)) })
	for i := range offers {
		offers[i].ID = "c" + strconv.Itoa(i+1)
	}
	return offers
}

var errNonsense = lang.Errorf("the service's answer is not a rating of the skills that it was offered; try another SKILLSTEWARD_JUDGE_MODEL",
	"服务的回答不是对所给技能的评分；请换一个 SKILLSTEWARD_JUDGE_MODEL")

// parse accepts only ratings of what was offered. It finds the JSON inside a code fence or after a model's thinking.
func (q question) parse(content string) (Ruling, error) {
	var answer struct {
		Decision Decision `json:"decision"`
		Ratings  []struct {
			ID         string   `json:"id"`
			Fit        *float64 `json:"fit"`
			Confidence *float64 `json:"confidence"`
		} `json:"ratings"`
	}
	if _, after, found := strings.Cut(content, "</think>"); found {
		content = after
	}
	start, end := strings.Index(content, "{"), strings.LastIndex(content, "}")
	if start < 0 || end < start || json.Unmarshal([]byte(content[start:end+1]), &answer) != nil {
		return Ruling{}, errNonsense
	}
	ruling, left := Ruling{Decision: answer.Decision}, slices.Clone(q.Skills)
	isShare := func(x *float64) bool { return x != nil && *x >= 0 && *x <= 1 }
	for _, r := range answer.Ratings {
		i := slices.IndexFunc(left, func(o offer) bool { return o.ID == r.ID })
		if i < 0 || !isShare(r.Fit) || !isShare(r.Confidence) {
			return Ruling{}, errNonsense
		}
		ruling.Ratings = append(ruling.Ratings, Rating{left[i].option, *r.Fit, *r.Confidence})
		left = slices.Delete(left, i, i+1)
	}
	slices.SortStableFunc(ruling.Ratings, func(a, b Rating) int {
		return cmp.Or(cmp.Compare(b.Fit, a.Fit), cmp.Compare(b.Confidence, a.Confidence))
	})
	switch {
	case ruling.Decision == NoMatch:
		return Ruling{Decision: NoMatch}, nil
	case ruling.Decision == Undecided, ruling.Decision == Match && len(ruling.Ratings) > 0:
		return ruling, nil
	}
	return Ruling{}, errNonsense
}
