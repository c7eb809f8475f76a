package rules

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/internal/index"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var indexCountRule = engine.Rule{
	ID: "index-count", Group: "catalogue", Severity: finding.Warning, Reads: engine.Library | engine.Changes,
	Summary: lang.T("A stated number of skills, plugins, agents or commands was right before the change, and is wrong after it", "写明的技能、插件、智能体或命令数量在改动前是对的，改动后却不对了"),
	Explanation: lang.T("READMEs, their badges and tables, the introductions of a site, and manifests say how many skills there are, in digits or in English or Chinese words. Repositories count in different ways, so a number is reported only if it matched the skills of the library or of one folder before the change. The same holds for six or more plugins, agents or commands, in digits. Release notes and round figures such as `50+` are left alone.",
		"README、徽章、表格、站点的介绍页和清单文件会用数字或中英文数词写明技能的数量。各仓库的计数方式不同，因此只有改动前与整个技能库或某个目录的技能数相符的数字才会被报告。用数字写明的插件、智能体或命令数量（六个及以上）也是如此。发布说明和 `50+` 这样的约数不会被报告。"),
	CheckLibrary: checkCounts,
}

var countedNouns = map[index.Noun]lang.Text{
	index.Skills: lang.T("skills", "技能"), index.Plugins: lang.T("plugins", "插件"),
	index.Agents: lang.T("agents", "智能体"), index.Commands: lang.T("commands", "命令"),
}

func checkCounts(p *engine.Pass) {
	if p.Change == nil {
		return
	}
	was, is := index.NewTally(p.Change.Before), index.NewTally(p.Lib)
	recounted := !maps.Equal(was.Totals, is.Totals)
	for _, file := range engine.Shared(p.Run, findIndexFiles) {
		old := p.Change.Before.File(file.Path)
		if old == nil || !recounted && old.Same(file.File) {
			continue
		}
		doc, err := p.Lib.Document(file.Path)
		if err != nil {
			p.Skip(file.Path, err)
			continue
		}
		// Without the old text there is no evidence.
		if former, err := p.Change.Before.Document(file.Path); err == nil {
			checkCountsIn(p, file.Scope, former, doc, was, is)
		}
	}
}

func checkCountsIn(p *engine.Pass, scope string, former, doc *document.Document, was, is index.Tally) {
	before, after := index.Counts(former), index.Counts(doc)
	for i, count := range after {
		old, found := index.Counterpart(before, after, i)
		if !found {
			continue
		}
		measures := was.Matching(old, scope)
		var right []int
		for _, m := range measures {
			if right = append(right, is.Totals[m]); is.OnlyMoved(was, m) {
				right = append(right, old.Number)
			}
		}
		// A folder that is gone has moved, and the count may hold for its new place.
		right = slices.Compact(slices.DeleteFunc(right, func(total int) bool { return total == 0 }))
		if len(right) == 0 || slices.Contains(right, count.Number) || len(is.Matching(count, scope)) > 0 || isCommittedByWorkflow(p, doc.Path) {
			continue
		}
		d := engine.Draft{
			In: doc, At: count.At, Subject: strconv.Itoa(count.Number), Origin: fmt.Sprint(count.Number, count.Noun, " for ", right[0]),
			Message: lang.T("this says %s %s, but after this change there are %d", "这里写的是 %s 个%s，但本次改动之后有 %d 个", count.Written, countedNouns[count.Noun], right[0]),
			Help:    lang.T("write %s", "请改为 %s", count.Spell(right[0])),
		}
		if folder := measures[0].Folder; folder != "." {
			d.Message = lang.T("this says %s %s, but after this change %s has %d", "这里写的是 %s 个%s，但本次改动之后 %s 中有 %d 个", count.Written, countedNouns[count.Noun], plain.Code(folder), right[0])
		}
		if len(right) == 1 {
			d.Fix, d.Replaces, d.FixTitle = replace(doc, count.At, count.Spell(right[0])), count.At, lang.T("Correct the count", "改正数量")
		}
		p.Report(nil, d)
	}
}
