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

// pendingSearch is the one search that a run makes.
type pendingSearch struct {
	loaded []proposal
	err    error
}

func searchPending(r *engine.Run) (search pendingSearch) {
	found, err := r.Services.Pending.Proposals(r.Context)
	search.err = err
	for _, open := range found {
		if lib, err := r.Config.Load(r.Context, open.Added, skill.Options{}); err != nil {
			search.err = err
		} else {
			search.loaded = append(search.loaded, proposal{open.Number, lib})
		}
	}
	return search
}

// proposals serve only for advice, so a failure is a note and the review stays complete.
func proposals(p *engine.Pass) []proposal {
	search := engine.Shared(p.Run, searchPending)
	if search.err != nil {
		p.Note(lang.T("Other pull requests could not be searched for dependencies and duplicates: %v", "未能在其他拉取请求中查找依赖和重复的技能：%v", search.err))
	}
	return search.loaded
}

// pullRequestsAdding names the pull requests that add a missing dependency. A review does not show
// one that was missing already, so that is no reason to look.
func pullRequestsAdding(p *engine.Pass, s *skill.Skill, r skill.Reference) (numbers lang.Text) {
	if p.Services.Pending == nil || p.Change == nil {
		return numbers
	}
	if old := p.Change.Former(s); old != nil && slices.ContainsFunc(old.References, func(had skill.Reference) bool { return had.Form == skill.Entry && had.Slug == r.Slug }) {
		return numbers
	}
	const maxCount = 3
	var count int
	for _, open := range proposals(p) {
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
