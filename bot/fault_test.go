package bot_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/skillsteward/skillsteward/bot"
	"github.com/skillsteward/skillsteward/internal/testkit/fakegithub"
)

const greet = "---\nname: greet\ndescription: Welcome a new contributor.\nversion: 1.0.0\nmetadata:\n  description_zh: 欢迎新的贡献者。\n---\n\nSay hello.\n"

// stage has two heads for a pull request, which between them cause every kind
// of write: one earns the label and an approval, and the next loses both and
// has a fix and two batches of annotations.
type stage struct {
	t      *testing.T
	github *fakegithub.Server
	repo   *fakegithub.Repo
	bot    *bot.Bot
	heads  []string
	opened int
}

func newStage(t *testing.T) *stage {
	t.Helper()
	s := &stage{t: t, github: fakegithub.New(t)}
	s.bot, s.repo = newBot(s.github), s.github.CreateRepo("acme/skills")
	s.bot.GitDir = t.TempDir()
	s.repo.Commit("main", "Start", fakegithub.Write(skillPath, greet), fakegithub.Write(".skillsteward.yml", "approve-translations: true\n"))
	broken := []fakegithub.Change{fakegithub.Write("skills/wave/SKILL.md", "---\nname: wave\ndescription: Use when: someone leaves.\n---\n\nWave.\n")}
	for i := range 55 {
		broken = append(broken, fakegithub.Write(fmt.Sprintf("skills/s%d/SKILL.md", i), fmt.Sprintf("---\nname: s%d\n---\n", i)))
	}
	s.heads = []string{
		s.repo.Commit("topic", "Translate", fakegithub.Write(skillPath, strings.Replace(greet, "新的", "初来的", 1))),
		s.repo.Commit("topic", "Break", broken...),
	}
	return s
}

func (s *stage) open(head string) *fakegithub.Pull {
	s.opened++
	branch := fmt.Sprint("try-", s.opened)
	s.repo.SetBranch(branch, head)
	return s.repo.OpenPullWith(fakegithub.PullOptions{Head: branch})
}

// seen is what a maintainer sees of a pull request.
func (s *stage) seen(pull *fakegithub.Pull) string {
	var page strings.Builder
	fmt.Fprintln(&page, "labels", pull.Labels())
	for _, c := range pull.Comments() {
		fmt.Fprintln(&page, "comment", c.Body)
	}
	for _, r := range pull.Reviews() {
		fmt.Fprintln(&page, "review", r.State, r.CommitID, r.Body)
	}
	for _, c := range pull.ReviewComments() {
		fmt.Fprintln(&page, "suggestion", c.Path, c.StartLine, c.Line, c.Body)
	}
	var latest fakegithub.CheckRun
	for _, run := range s.repo.CheckRuns() {
		if run.ExternalID == fmt.Sprint(pull.Number) {
			if latest = run; run.Status != "completed" {
				fmt.Fprintln(&page, "a check run is still open")
			}
		}
	}
	fmt.Fprintln(&page, "check", latest.HeadSHA, latest.Conclusion, latest.Title, latest.Summary, latest.Annotations)
	return page.String()
}

// settle reviews, and does so once more only if the result asks for that.
func (s *stage) settle(pull *fakegithub.Pull) (reran bool) {
	reran, _ = review(s.t, s.bot, pull).Retry()
	if reran {
		review(s.t, s.bot, pull)
	}
	return reran
}

// impatient times out one request, before or after the server has acted on it, without the wait.
type impatient struct {
	countdown  atomic.Int32
	afterWrite bool
}

func (i *impatient) RoundTrip(r *http.Request) (*http.Response, error) {
	if i.countdown.Add(-1) != 0 {
		return http.DefaultTransport.RoundTrip(r)
	}
	if i.afterWrite {
		if response, err := http.DefaultTransport.RoundTrip(r); err == nil {
			_ = response.Body.Close()
		}
	}
	return nil, context.DeadlineExceeded
}

func at(index int, fault fakegithub.Fault) fakegithub.Hook {
	return func(r fakegithub.Request) fakegithub.Fault {
		if r.Index == index {
			return fault
		}
		return fakegithub.Fault{}
	}
}

func TestEachFaultAtEveryRequestChangesNothing(t *testing.T) {
	t.Parallel()
	type injector func(s *stage, request int, random *rand.Rand)
	served := func(fault fakegithub.Fault) injector {
		return func(s *stage, request int, _ *rand.Rand) {
			s.github.Intercept(at(len(s.github.Requests())+request, fault))
		}
	}
	serverError := func(when func(fakegithub.Fault) fakegithub.Fault) injector {
		return func(s *stage, request int, random *rand.Rand) {
			served(when(fakegithub.Status([]int{500, 502, 503, 504}[random.IntN(4)])))(s, request, random)
		}
	}
	timeOut := func(afterWrite bool) injector {
		return func(s *stage, request int, _ *rand.Rand) {
			transport := &impatient{afterWrite: afterWrite}
			transport.countdown.Store(int32(request + 1))
			s.bot.Transport = transport
		}
	}
	for name, c := range map[string]struct {
		inject     injector
		needsRerun bool
	}{
		"5xx before the write":      {inject: serverError(func(f fakegithub.Fault) fakegithub.Fault { return f })},
		"5xx after the write":       {inject: serverError(fakegithub.Fault.AfterWrite)},
		"429":                       {inject: served(fakegithub.TooManyRequests(0))},
		"secondary limit":           {inject: served(fakegithub.SecondaryLimit(-1)), needsRerun: true},
		"time-out before the write": {inject: timeOut(false)},
		"time-out after the write":  {inject: timeOut(true)},
		"dropped after the write":   {inject: served(fakegithub.Drop().AfterWrite())},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, random := newStage(t), rand.New(rand.NewPCG(5, 0))
			var want []string
			var requests []int
			pull := s.open(s.heads[0])
			for _, head := range s.heads {
				s.repo.SetBranch(pull.HeadBranch, head)
				before := len(s.github.Requests())
				review(t, s.bot, pull)
				want, requests = append(want, s.seen(pull)), append(requests, len(s.github.Requests())-before)
			}
			for i, parts := range [][]string{{"[metadata-only]", "review APPROVED"}, {"labels []", "review DISMISSED", "```suggestion"}} {
				for _, part := range parts {
					if !strings.Contains(want[i], part) || requests[i] > 15 {
						t.Fatalf("want %q from at most 15 requests, and %d gave:\n%s", part, requests[i], want[i])
					}
				}
			}
			for request := range max(requests[0], requests[1]) {
				if request == 1 {
					pull.Close() // One round shows that a twin changes nothing, and each costs a fetch.
				}
				pull := s.open(s.heads[0])
				for i, head := range s.heads {
					s.repo.SetBranch(pull.HeadBranch, head)
					strikes := request < requests[i]
					if strikes {
						c.inject(s, request, random)
					}
					if reran := s.settle(pull); reran != (strikes && c.needsRerun) {
						t.Errorf("request %d of review %d: asked for a rerun: %t", request, i, reran)
					}
					if got := s.seen(pull); got != want[i] {
						t.Fatalf("request %d of review %d: got\n%s\nwant\n%s", request, i, got, want[i])
					}
				}
				pull.Close()
			}
		})
	}
}

func TestAFaultAtEveryGitRequestChangesNothing(t *testing.T) {
	t.Parallel()
	s := newStage(t)
	s.bot.GitDir = ""
	// A pin needs history, a missing dependency needs the other pull requests, and a base that moved needs a merge.
	head := s.repo.Commit("pins", "Depend", fakegithub.Write(skillPath, greet+"\nSmile.\n"), fakegithub.Write("skills/host/SKILL.md",
		"---\nname: host\ndescription: Use when: a call begins.\ndepends_on: [greet@1.0.0, seat]\n---\n\nOpen the call.\n"))
	s.repo.Commit("main", "Bump", fakegithub.Write(skillPath, strings.Replace(greet, "1.0.0", "1.1.0", 1)))
	s.repo.OpenPull(fakegithub.Write("skills/seat/SKILL.md", "---\nname: seat\ndescription: Find a free chair.\n---\n\nLook around.\n"))
	pull := s.open(head)
	review(t, s.bot, pull)
	want := s.seen(pull)
	pull.Close()

	faults := []fakegithub.Fault{fakegithub.Status(http.StatusBadGateway), fakegithub.Drop(), fakegithub.TooManyRequests(0)}
	random := rand.New(rand.NewPCG(5, 0))
	for request := range len(s.github.GitRequests()) {
		pull, fault := s.open(head), random.IntN(len(faults))
		s.github.InterceptGit(at(len(s.github.GitRequests())+request, faults[fault]))
		s.settle(pull)
		if got := s.seen(pull); got != want {
			t.Fatalf("fault %d at request %d: got\n%s\nwant\n%s", fault, request, got, want)
		}
		pull.Close()
	}
}

func TestALongRateLimitSaysWhenToRetryAndIsNotPressed(t *testing.T) {
	t.Parallel()
	reset := time.Now().Add(time.Hour)
	for _, fault := range []fakegithub.Fault{fakegithub.PrimaryLimit(reset), fakegithub.TooManyRequests(time.Hour), fakegithub.SecondaryLimit(time.Hour)} {
		b, pull, github := asApp(t)
		b.MaxWait = 2 * time.Hour // It is the deadline that the limit outlasts.
		github.Intercept(at(0, fault))
		again, notBefore := review(t, b, pull).Retry()
		if !again || notBefore.Sub(reset).Abs() > time.Minute || len(github.Requests()) != 1 {
			t.Errorf("got %t, %v after %d requests, want a retry at %v after one", again, notBefore, len(github.Requests()), reset)
		}
	}
}

func TestARefusalIsNotRetried(t *testing.T) {
	t.Parallel()
	b, pull, github := asApp(t)
	token := github.ForkToken()
	b.Token = func(context.Context) (string, error) { return token, nil }
	result := review(t, b, pull)
	var refused int
	for _, request := range github.Requests() {
		if request.Status == http.StatusForbidden {
			refused++
		}
	}
	if again, _ := result.Retry(); again || refused != 2 || len(result.Unpublished) != 2 {
		t.Errorf("retry: %t, after %d refusals: %q", again, refused, result.Unpublished)
	}
}

func TestASilentServerIsGivenUpOn(t *testing.T) {
	b, pull, github := asApp(t)
	b.RequestTimeout = 300 * time.Millisecond
	github.Intercept(at(0, fakegithub.Hang()))
	review(t, b, pull)
	if requests := github.Requests(); requests[1].Operation != requests[0].Operation || len(pull.Comments()) != 1 {
		t.Errorf("%s was followed by %s, and there are %d comments", requests[0].Operation, requests[1].Operation, len(pull.Comments()))
	}
}

func TestTheLimitOnContentIsARateLimit(t *testing.T) {
	t.Parallel()
	b, pull, github := asApp(t)
	github.Intercept(fakegithub.On("issues/create-comment", fakegithub.TooQuick()))
	if again, notBefore := review(t, b, pull).Retry(); !again || notBefore.IsZero() {
		t.Errorf("got %t and %v, want a time to retry at", again, notBefore)
	}
}
