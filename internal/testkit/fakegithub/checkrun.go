package fakegithub

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

const statusCompleted = "completed"

// CheckRun is a check run with all the annotations that it was sent.
type CheckRun struct {
	ID                     int64
	Name, HeadSHA          string
	ExternalID, DetailsURL string
	Creator                User
	Status, Conclusion     string
	Title, Summary, Text   string
	Annotations            []Annotation
	StartedAt, CompletedAt time.Time
}

// Annotation is a check run's note on some lines. An absent column is 0.
type Annotation struct {
	Path        string `json:"path"`
	StartLine   int    `json:"start_line"`
	EndLine     int    `json:"end_line"`
	StartColumn int    `json:"start_column,omitempty"`
	EndColumn   int    `json:"end_column,omitempty"`
	Level       string `json:"annotation_level"`
	Title       string `json:"title,omitempty"`
	Message     string `json:"message"`
	RawDetails  string `json:"raw_details,omitempty"`
}

// CheckRuns returns the check runs of every commit, oldest first.
func (r *Repo) CheckRuns() []CheckRun {
	defer r.server.lock()()
	runs := values(r.runs)
	for i := range runs {
		runs[i].Annotations = slices.Clone(runs[i].Annotations)
	}
	return runs
}

// CheckRuns returns the check runs of the current head commit, oldest first.
func (p *Pull) CheckRuns() []CheckRun {
	head := p.HeadSHA()
	return slices.DeleteFunc(p.repo.CheckRuns(), func(run CheckRun) bool { return run.HeadSHA != head })
}

func (r *Repo) findCheckRun(id int64) *CheckRun {
	for _, run := range r.runs {
		if run.ID == id {
			return run
		}
	}
	return nil
}

type checkRunJSON struct {
	ID          int64      `json:"id"`
	Name        string     `json:"name"`
	HeadSHA     string     `json:"head_sha"`
	ExternalID  string     `json:"external_id"`
	DetailsURL  string     `json:"details_url,omitempty"`
	HTMLURL     string     `json:"html_url"`
	Status      string     `json:"status"`
	Conclusion  string     `json:"conclusion,omitempty"`
	StartedAt   time.Time  `json:"started_at"`
	CompletedAt time.Time  `json:"completed_at,omitzero"`
	Output      outputJSON `json:"output"`
	App         appJSON    `json:"app"`
}

type outputJSON struct {
	Title            string `json:"title"`
	Summary          string `json:"summary"`
	Text             string `json:"text"`
	AnnotationsCount int    `json:"annotations_count"`
}

// appJSON is the App behind a bot account.
type appJSON struct {
	ID   int64  `json:"id"`
	Slug string `json:"slug"`
}

func (run *CheckRun) json(repo *Repo) checkRunJSON {
	return checkRunJSON{
		ID: run.ID, Name: run.Name, HeadSHA: run.HeadSHA, ExternalID: run.ExternalID,
		DetailsURL: run.DetailsURL, HTMLURL: fmt.Sprintf("%s/runs/%d", repo.URL, run.ID),
		Status: run.Status, Conclusion: run.Conclusion, StartedAt: run.StartedAt, CompletedAt: run.CompletedAt,
		Output: outputJSON{run.Title, run.Summary, run.Text, len(run.Annotations)},
		App:    appJSON{repo.server.appID(run.Creator), strings.TrimSuffix(run.Creator.Login, "[bot]")},
	}
}

func createCheckRun(c *call) response {
	if !c.user.isBot() {
		return failure(http.StatusForbidden, "You must authenticate via a GitHub App.")
	}
	var in checkRunInput
	if err := cmp.Or(c.decode(&in), in.validate()); err != nil {
		return invalid(err)
	}
	if in.Output != nil {
		if err := required("output.title", in.Output.Title); err != nil {
			return invalid(err)
		}
	}
	if id, err := c.repo.resolve(in.HeadSHA); err != nil || id != in.HeadSHA {
		return noCommit(in.HeadSHA)
	}
	now := c.server.now()
	run := &CheckRun{ID: c.server.nextID(), HeadSHA: in.HeadSHA, Creator: c.user, Status: "queued", StartedAt: now}
	run.apply(&in, now)
	c.repo.runs = append(c.repo.runs, run)
	return created(run.json(c.repo))
}

func updateCheckRun(c *call) response {
	if c.user != c.run.Creator {
		return failure(http.StatusForbidden, "A check run can only be modified by the GitHub App that created it.")
	}
	in := checkRunInput{Name: c.run.Name}
	if err := cmp.Or(c.decode(&in), in.validate()); err != nil {
		return invalid(err)
	}
	c.run.apply(&in, c.server.now())
	return ok(c.run.json(c.repo))
}

func (run *CheckRun) apply(in *checkRunInput, now time.Time) {
	run.Name = in.Name
	run.ExternalID = cmp.Or(in.ExternalID, run.ExternalID)
	if run.Creator != Actions() { // GitHub ignores the link on runs made by GITHUB_TOKEN
		run.DetailsURL = cmp.Or(in.DetailsURL, run.DetailsURL)
	}
	switch {
	case in.Conclusion != "":
		run.Status, run.Conclusion, run.CompletedAt = statusCompleted, in.Conclusion, cmp.Or(in.CompletedAt, now)
	case in.Status != "":
		run.Status, run.Conclusion, run.CompletedAt = in.Status, "", time.Time{}
	}
	if out := in.Output; out != nil {
		run.Title, run.Summary, run.Text = cmp.Or(out.Title, run.Title), *out.Summary, cmp.Or(out.Text, run.Text)
		// Nothing replaces or removes annotations, so a batch sent twice shows twice.
		for _, a := range out.Annotations {
			run.Annotations = append(run.Annotations, a.annotation())
		}
	}
}

func getCheckRun(c *call) response     { return ok(c.run.json(c.repo)) }
func listAnnotations(c *call) response { return list(c, c.run.Annotations) }

func listCheckRuns(c *call) response {
	ref := c.raw.PathValue("ref")
	sha, err := c.repo.resolve(ref)
	if err != nil {
		return noCommit(ref)
	}
	type check struct {
		creator User
		name    string
	}
	seen := map[check]bool{}
	var runs []checkRunJSON
	for _, run := range slices.Backward(c.repo.runs) {
		key := check{run.Creator, run.Name}
		// By default a rerun hides the earlier runs of the same check.
		if run.HeadSHA != sha || seen[key] && c.Query.Get("filter") != "all" {
			continue
		}
		seen[key] = true
		if c.matches("check_name", run.Name) && c.matches("status", run.Status) &&
			c.matches("app_id", strconv.FormatInt(c.server.appID(run.Creator), 10)) {
			runs = append(runs, run.json(c.repo))
		}
	}
	return paged(c, runs, func(page []checkRunJSON) any {
		return struct {
			TotalCount int            `json:"total_count"`
			CheckRuns  []checkRunJSON `json:"check_runs"`
		}{len(runs), page}
	})
}

func noCommit(ref string) response {
	return failure(http.StatusUnprocessableEntity, "No commit found for SHA: "+ref)
}
