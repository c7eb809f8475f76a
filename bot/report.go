package bot

import (
	"context"
	"net/http"
	"os"
	"time"

	"github.com/skillsteward/skillsteward/bot/internal/hub"
	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/service"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/skill/history"
	"github.com/skillsteward/skillsteward/internal/git"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/report"
)

// Dashboard names a needs-attention report to make.
type Dashboard struct {
	Repository string // OWNER/REPO
	// Now is the time of the report. Zero means the present.
	Now time.Time
	// OnlyIfScheduled makes no report unless the default branch's configuration
	// has `attention: true` and there is an open issue, or room for one, to put it in.
	OnlyIfScheduled bool
	// Usage are read along with the files that the configuration names.
	Usage []UsageFile
}

// UsageFile is a usage file on this machine. If Name is also the path of one
// that the configuration names, it takes that one's place.
type UsageFile struct{ Name, Path string }

// IssueOutcome is what a report did to the dashboard issue.
type IssueOutcome string

// NoIssue covers issues that are off, a missing permission and every failure.
const (
	IssueCreated   IssueOutcome = "created"
	IssueUpdated   IssueOutcome = "updated"
	IssueUnchanged IssueOutcome = "unchanged"
	IssueClosed    IssueOutcome = "closed"
	NoIssue        IssueOutcome = "none"
)

// ReportResult is a needs-attention report and what became of it.
type ReportResult struct {
	// Attention is nil if there is a Cause, or if OnlyIfScheduled held the report back.
	Attention *report.Attention
	// Cause is why the report could not be made, or nil.
	Cause error
	// Summary is the report's Markdown, with the room that a job summary has.
	Summary string
	Outcome IssueOutcome
	// Issue is the number of the dashboard issue, or 0.
	Issue int
	// Unpublished says why the issue could not be read or written.
	Unpublished []error
}

// Retry is like [Result.Retry].
func (r *ReportResult) Retry() (worthwhile bool, notBefore time.Time) {
	return hub.Retry(append([]error{r.Cause}, r.Unpublished...)...)
}

// Report makes the needs-attention report for the default branch, and keeps it
// in one issue. The error is only for a Bot or Dashboard that is not filled in
// properly; every later failure is in the result.
func (b *Bot) Report(ctx context.Context, d Dashboard) (*ReportResult, error) {
	api, err := b.connect(d.Repository)
	if err != nil {
		return nil, err
	}
	if d.Now.IsZero() {
		d.Now = time.Now()
	}
	ctx, stop := context.WithTimeout(ctx, compareTimeout)
	defer stop()
	j := &reportJob{bot: b, Dashboard: d, ReportResult: &ReportResult{Outcome: NoIssue}, dashboard: dashboardIssue{api: api}}
	if j.Cause = catchPanic(func() error { return j.prepare(ctx) }); j.Cause != nil {
		j.Attention, j.Summary = nil, ""
	}
	if j.Attention != nil && j.body != "" {
		if j.Outcome, err = j.dashboard.publish(ctx, j.body, j.Attention.Locale); err != nil {
			j.Unpublished = append(j.Unpublished, err)
		}
	}
	j.Issue = j.dashboard.issue.Number
	return j.ReportResult, nil
}

// reportJob is the state of one report, from fetching to publishing.
type reportJob struct {
	bot *Bot
	Dashboard
	*ReportResult
	dashboard dashboardIssue
	// body is empty unless the issue is to be written.
	body string
}

func (j *reportJob) prepare(ctx context.Context) error {
	about, err := hub.Call[struct {
		DefaultBranch string `json:"default_branch"`
		HasIssues     *bool  `json:"has_issues"`
		Archived      bool   `json:"archived"`
	}](ctx, j.dashboard.Client, http.MethodGet, "repos/"+j.Repository, nil)
	if err != nil {
		return repositoryError(j.Repository, err)
	}
	j.dashboard.off = about.Archived || about.HasIssues != nil && !*about.HasIssues
	if j.OnlyIfScheduled && j.dashboard.off {
		return nil
	}
	return j.bot.withRepository(ctx, j.Repository, func(repo *git.Repo) error {
		return j.bot.retryPolicy().RetryGit(ctx, func() error { return j.survey(ctx, repo, "refs/heads/"+about.DefaultBranch) })
	})
}

func (j *reportJob) survey(ctx context.Context, repo *git.Repo, branch string) error {
	tip, _, err := repo.Fetch(ctx, branch, branch)
	if j.OnlyIfScheduled && git.IsGone(err) {
		return nil // The repository is empty.
	} else if err != nil {
		return err
	}
	past := history.New(repo, tip, "")
	others := j.bot.sources(j.dashboard.Repo, repo)
	defer others.Close()
	survey := report.Survey{Now: j.Now, Timeline: past, Options: checks.Options{
		Library: skill.Options{Owner: j.dashboard.Owner}, Services: service.Set{Embedder: j.bot.Embedder, History: past, Sources: others},
	}}
	if survey.Files, err = repo.Tree(ctx, tip); err != nil {
		return err
	}
	if survey.Config, err = checks.ReadConfig(survey.Files); err != nil {
		return err
	}
	if j.OnlyIfScheduled && !survey.Config.Attention().Scheduled {
		return nil
	}
	if err := survey.Config.Override(j.bot.Locale, ""); err != nil {
		return err
	}
	writable := j.readIssue(ctx)
	if j.OnlyIfScheduled && !writable {
		return nil
	}
	survey.Comments = j.dashboard.comments
	if j.Attention, err = attend(ctx, survey, j.Usage); err != nil {
		return err
	}
	j.render(report.Page{HeadURL: j.bot.repositoryURL(j.Repository) + "/blob/" + tip}, writable)
	return nil
}

// readIssue reports whether the issue may be written. One that could not be read
// may not: without its comments, every failing skill would count as resolved.
func (j *reportJob) readIssue(ctx context.Context) (writable bool) {
	j.Unpublished = nil
	if j.bot.Without.Issue || j.dashboard.off {
		return false
	}
	if err := j.dashboard.read(ctx); err != nil {
		if err = issueError(err); err != nil {
			j.Unpublished = []error{err}
		}
		return false
	}
	if j.dashboard.issue.isClosed() {
		j.Outcome = IssueClosed
	}
	return j.Outcome != IssueClosed
}

func attend(ctx context.Context, survey report.Survey, files []UsageFile) (*report.Attention, error) {
	for _, f := range files {
		file, err := os.Open(f.Path)
		if err != nil {
			return nil, lang.Errorf("cannot read the usage file %s: %v; check its path and permissions", "无法读取使用记录文件 %s：%v；请检查其路径和权限", f.Name, err)
		}
		defer func() { _ = file.Close() }() // It was only read.
		survey.Usage = append(survey.Usage, report.UsageFile{Name: f.Name, Content: file})
	}
	return report.Attend(ctx, survey)
}

// render runs while the report's files can still be read.
func (j *reportJob) render(page report.Page, writable bool) {
	a := j.Attention
	if len(j.Unpublished) > 0 {
		a.Notes = append(a.Notes, lang.T("Feedback in comments is left out, since the dashboard issue could not be read.", "未能读取看板议题，因此没有计入评论中的反馈。").In(a.Locale))
	}
	page.MaxBytes = maxSummary
	j.Summary = a.Markdown(page)
	if !writable || a.Health.Skills == 0 && j.dashboard.issue.Number == 0 {
		return
	}
	page.MaxBytes, page.MoreURL = maxBody-len(hub.DashboardMarker)-1, j.bot.MoreURL
	if body, changed := a.Dashboard(page, j.dashboard.issue.Body); changed {
		j.body = hub.DashboardMarker + "\n" + body
	} else {
		j.Outcome = IssueUnchanged
	}
}
