package rules

import (
	"slices"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// proposal is the skills that an open pull request adds.
type proposal struct {
	number int
	lib    *skill.Library
}

// proposals only adds to a finding that stands anyway, so a failure is a note and the review stays complete.
func proposals(p *engine.Pass) (loaded []proposal) {
	found, err := p.Services.Pending.Proposals(p.Context)
	for _, open := range found {
		lib, failure := p.Config.Load(p.Context, open.Added, skill.Options{})
		if failure != nil {
			err = failure
			continue
		}
		loaded = append(loaded, proposal{open.Number, lib})
	}
	if err != nil {
		p.Note(lang.T("Other pull requests could not be searched for the missing dependencies: %v", "未能在其他拉取请求中查找缺失的依赖：%v", err))
	}
	return loaded
}

// awaited names the pull requests that add a missing dependency. A review does not show
// one that was missing already, so that is no reason to look.
func awaited(p *engine.Pass, s *skill.Skill, r skill.Reference, proposals func() []proposal) (numbers lang.Text) {
	if p.Services.Pending == nil || p.Change == nil {
		return numbers
	}
	if old := p.Change.Former(s); old != nil && slices.ContainsFunc(old.References, func(had skill.Reference) bool { return had.Form == skill.Entry && had.Slug == r.Slug }) {
		return numbers
	}
	const maxCount = 3
	var count int
	for _, open := range proposals() {
		if count == maxCount || open.lib.Resolve(s, r) == nil {
			continue
		}
		if count++; count == 1 {
			numbers = lang.T("#%d", "#%d", open.number)
		} else {
			numbers = lang.T("%s or #%d", "%s 或 #%d", numbers, open.number)
		}
	}
	return numbers
}
