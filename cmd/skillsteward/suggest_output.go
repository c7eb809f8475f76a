package main

import (
	"strings"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/suggest"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
	"github.com/skillsteward/skillsteward/report/terminal"
)

type suggestionJSON struct {
	Schema     int              `json:"schema"`
	Status     suggest.Status   `json:"status"`
	Candidates []candidateJSON  `json:"candidates"`
	Skipped    []checks.Skipped `json:"skipped"`
	Notes      []string         `json:"notes"`
	// Judged is set with --judge.
	Judged *bool `json:"judged,omitempty"`
}

type candidateJSON struct {
	Slug        string   `json:"slug"`
	Path        string   `json:"path"`
	Score       float64  `json:"score"`
	Matched     []string `json:"matched"`
	Description string   `json:"description"`
	Mirrors     []string `json:"mirrors"`
	// Install is the command that installs it, with --from.
	Install string `json:"install,omitempty"`
	// Fit and Confidence are set if the judge rated it.
	Fit        *float64 `json:"fit,omitempty"`
	Confidence *float64 `json:"confidence,omitempty"`
}

func (s *session) printSuggestion(library openLibrary, request suggest.Request, answer *suggest.Answer, judging judgeFlags, format string) error {
	result := suggestionJSON{Schema: jsonSchema, Status: answer.Status, Candidates: []candidateJSON{}, Skipped: library.unread}
	if judging.wanted {
		result.Judged = &answer.Judged
	}
	notes := judging.notes(answer.Judged, answer.JudgeFailure)
	for _, entry := range request.Filter.Idle(library.Library) {
		notes = append(notes, lang.T("no skill matches the filter %q", "没有技能符合筛选条件 %q", entry))
	}
	// Otherwise an author would take "none" to mean that the skill is yet to be written.
	if answer.ByNameOnly > 0 && answer.Status != suggest.Suggested {
		notes = append(notes, lang.T("skills that may fit, but forbid implicit invocation: %d; ask for one by name with --require",
			"有 %d 个技能可能合适，但禁止隐式调用；请用 --require 按名称查找", answer.ByNameOnly))
	}
	if answer.EmbedFailure != nil {
		notes = append(notes, lang.T("ranked by words alone, without embeddings: %v", "未使用向量，仅按词语排序：%v", answer.EmbedFailure))
	}
	result.Notes = s.reportNotes(notes)
	for _, c := range answer.Candidates {
		about := library.describe(c.Skill)
		candidate := candidateJSON{
			Slug: about.Slug, Path: about.Path, Score: c.Score, Matched: c.Matched,
			Description: about.Description, Mirrors: about.Mirrors, Install: library.installCommand(c.Skill),
		}
		if c.Rating != nil {
			candidate.Fit, candidate.Confidence = &c.Rating.Fit, &c.Rating.Confidence
		}
		result.Candidates = append(result.Candidates, candidate)
	}
	if format == "json" {
		return s.printJSON(result)
	}
	return s.print(s.suggestionText(result, request.Require))
}

func (s *session) suggestionText(result suggestionJSON, required string) string {
	page := s.page()
	page.Linef("%s: %s", page.Paint(terminal.Bold, string(result.Status)), page.Say(suggestionHeadline(result, required)))
	for _, c := range result.Candidates {
		page.Linef("\n%s  %.2f  %s", page.Paint(terminal.Cyan, c.Slug), c.Score, page.Paint(terminal.Dim, c.Path))
		if c.Description != "" {
			page.Linef("  %s", shortDescription(c.Description))
		}
		switch {
		case required != "":
		case c.Fit != nil:
			page.Linef("  %s", page.Say(lang.T("judged: fit %.2f, confidence %.2f", "裁判模型：契合度 %.2f，置信度 %.2f", *c.Fit, *c.Confidence)))
		case len(c.Matched) == 0:
			page.Linef("  %s", page.Say(lang.T("matched by meaning, with no word in common", "按语义匹配，没有相同的词")))
		default:
			page.Linef("  %s", page.Say(lang.T("matched: %s", "匹配的词：%s", strings.Join(c.Matched, ", "))))
		}
	}
	if isAnswer := result.Status == suggest.Suggested || result.Status == suggest.Explicit; isAnswer && result.Candidates[0].Install != "" {
		page.Linef("\n%s", page.Say(lang.T("To install it, run this with --agent NAME or --to DIR:", "如要安装，请运行以下命令，并加上 --agent NAME 或 --to DIR：")))
		page.Linef("  %s", plain.Line(result.Candidates[0].Install))
	}
	return page.String()
}

func suggestionHeadline(result suggestionJSON, required string) lang.Text {
	switch result.Status {
	case suggest.Suggested, suggest.Explicit:
		return lang.Raw(result.Candidates[0].Slug)
	case suggest.Uncertain:
		return lang.T("no skill stands out; read the closest before choosing", "没有明显合适的技能；请先阅读最接近的再选择")
	case suggest.Ambiguous:
		return lang.T("several skills answer to %q; give --require one of their paths", "有多个技能叫 %q；请给 --require 指定其中一个的路径", required)
	case suggest.Unavailable:
		return lang.T("there is no skill %q, or a filter leaves it out", "没有 %q 这个技能，或它已被筛选条件排除", required)
	case suggest.Incomplete:
		return lang.T("nothing was found, but some skills could not be read", "没有找到，但有些技能无法读取")
	default:
		return lang.T("no skill fits this task", "没有技能适合这项任务")
	}
}
