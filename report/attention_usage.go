package report

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/report/usage"
)

// Ignored counts malformed lines and comments, and names the first few.
type Ignored struct {
	Count int           `json:"count"`
	First []IgnoredLine `json:"first"`
}

// IgnoredLine is a line or comment that could not be counted.
type IgnoredLine struct {
	Location string `json:"place"`
	Reason   string `json:"reason"`
}

// usageReader feeds a ledger, and notes what it will not take.
type usageReader struct {
	*Attention
	ledger *usage.Ledger
	// unknownSkills are the first few skills that usage files name and the library lacks.
	unknownSkills []string
	// failure ends the report, since it would otherwise call a failing skill resolved.
	failure error
}

func (a *Attention) readUsage(ctx context.Context, survey Survey, library *skill.Library) (*usage.Ledger, error) {
	var revisionAt usage.RevisionAt
	var horizon time.Time
	if survey.Timeline != nil && len(library.Skills) > 0 {
		var err error
		if horizon, err = survey.Timeline.Horizon(ctx); err != nil {
			return nil, err
		}
		revisionAt = func(s *skill.Skill, at time.Time) (string, error) {
			if at.Before(horizon) {
				return "unknown", nil
			}
			return survey.Timeline.RevisionAt(ctx, s, at)
		}
	}
	a.Ignored.First = []IgnoredLine{}
	r := &usageReader{Attention: a, ledger: usage.NewLedger(library, survey.Now, revisionAt)}
	if err := r.readConfigured(ctx, survey); err != nil {
		return nil, err
	}
	for _, file := range survey.Usage {
		if err := r.readFile(ctx, file); err != nil {
			return nil, err
		}
	}
	for _, comment := range survey.Comments {
		r.readComment(comment)
	}
	if !horizon.IsZero() && !r.ledger.IsEmpty() {
		a.Notes = append(a.Notes, a.say(lang.T("This clone's history begins on %s, so skills count as created then, and earlier feedback with no revision was left out; run `git fetch --unshallow`.",
			"此克隆的历史始于 %s，因此技能都按那时创建计算，更早且未注明修订的反馈已略去；请运行 `git fetch --unshallow`。", day(horizon))))
	}
	if len(r.unknownSkills) > 0 {
		a.Notes = append(a.Notes, a.say(lang.T("Usage of skills that are not in this library was left out, such as %s.", "不属于本技能库的技能的使用记录已略去，例如 %s。",
			lang.Names(plain.InCode(r.unknownSkills...), len(r.unknownSkills)))))
	}
	return r.ledger, r.failure
}

func (r *usageReader) readConfigured(ctx context.Context, survey Survey) error {
	root := survey.UsageRoot
	if root == nil {
		root = survey.Files
	}
	// A file that is also given by name counts once.
	read := map[string]bool{}
	for _, file := range survey.Usage {
		read[file.Name] = true
	}
	for _, pattern := range survey.Config.Attention().UsageFiles {
		names, err := doublestar.Glob(root, pattern, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
		if err != nil {
			return err
		}
		if len(names) == 0 {
			r.Notes = append(r.Notes, r.say(lang.T("No file matches %s, which `usage` names in %s.", "没有文件与 %s 匹配（见 `usage`，位于 %s）。", plain.Code(pattern), plain.Code(checks.ConfigName))))
		}
		for _, name := range names {
			if !read[name] {
				read[name] = true
				if err := r.readIn(ctx, root, name); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (r *usageReader) readIn(ctx context.Context, root fs.FS, name string) error {
	file, err := root.Open(name)
	if err != nil {
		return unreadUsage(name, err)
	}
	defer func() { _ = file.Close() }() // it was only read
	return r.readFile(ctx, UsageFile{name, file})
}

func unreadUsage(name string, cause error) error {
	return lang.Errorf("cannot read the usage file %s: %v; name a plain file of JSON Lines", "无法读取使用记录文件 %s：%v；请指定一个 JSON Lines 格式的普通文件", name, cause)
}

func (r *usageReader) readFile(ctx context.Context, file UsageFile) error {
	const maxUnknown = 3
	err := usage.Scan(ctx, file.Content, func(line int, event usage.Event, fault error) {
		if fault == nil {
			fault = r.add(event, usage.FromFile)
		}
		// An agent's hook records every skill, wherever it came from.
		if _, foreign := errors.AsType[usage.NotInLibraryError](fault); foreign {
			if len(r.unknownSkills) < maxUnknown && !slices.Contains(r.unknownSkills, event.Skill) {
				r.unknownSkills = append(r.unknownSkills, event.Skill)
			}
		} else if fault != nil {
			r.ignore(fmt.Sprintf("%s:%d", file.Name, line), fault)
		}
	})
	if err != nil {
		return unreadUsage(file.Name, err)
	}
	return nil
}

func (r *usageReader) readComment(comment Comment) {
	source := usage.FromOutsider
	if comment.CanWrite {
		source = usage.FromWriter
	}
	for _, command := range usage.Commands(comment.Body) {
		// Another verb on the dashboard is a mistyped one.
		event, fault := command.Feedback()
		if fault == nil {
			event.Time, event.Actor = comment.Time, comment.Author
			fault = r.add(event, source)
		}
		if fault != nil {
			r.ignore(r.say(lang.T("comment by %s, %s", "%s 在 %s 的评论", comment.Author, day(comment.Time))), fault)
		}
	}
}

// add returns what is wrong with the event itself.
func (r *usageReader) add(event usage.Event, source usage.Source) error {
	if r.failure != nil {
		return nil //nolint:nilerr // That failure is no fault of this event, and readUsage returns it.
	}
	err := r.ledger.Add(event, source)
	if _, unread := errors.AsType[usage.UnreadError](err); unread {
		r.failure = err
		return nil
	}
	return err
}

func (r *usageReader) ignore(location string, fault error) {
	const maxNamed = 10
	if r.Ignored.Count++; len(r.Ignored.First) < maxNamed {
		r.Ignored.First = append(r.Ignored.First, IgnoredLine{location, r.say(lang.Raw(lang.Explain(fault, r.Locale)))})
	}
}
