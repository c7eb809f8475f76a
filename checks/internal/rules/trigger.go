package rules

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/trigger"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

const readsFlips = engine.Library | engine.Changes | engine.Services

var triggerLostRule = engine.Rule{
	ID: "trigger-lost", Group: "triggers", Severity: finding.Warning, Reads: readsFlips,
	Summary: lang.T("After an edit, a skill's tasks no longer reach it", "修改之后，技能的任务不再触发它"),
	Explanation: lang.T("A host picks a skill by its name and description alone. A review runs the skill's saved tasks before and after the change. Where it has none, the phrases that its description quoted as triggers serve, and the finding is a notice. Unless a judge is set up, words rank the skills, which is only a proxy for a model, so near ties are left alone.",
		"宿主只凭名称和描述选择技能。评审会在改动前后分别运行技能保存的任务；没有保存任务时，改用描述中原先引用的触发短语，此时只是提示。未配置裁判模型时按词语排序，这只是对模型的近似，因此不报告得分接近的情况。"),
	CheckLibrary: func(p *engine.Pass) { reportFlips(p, trigger.Lost) },
}

var triggerStolenRule = engine.Rule{
	ID: "trigger-stolen", Group: "triggers", Severity: finding.Warning, Reads: readsFlips,
	Summary: lang.T("A new or edited skill takes another's tasks", "新增或修改的技能抢走了另一个技能的任务"),
	Explanation: lang.T("A neighbour with a broad description can starve a skill that nobody touched. The tasks and the method are those of `trigger-lost`. Only skills that a host would list together compete, and a quoted phrase that the change moves from one description to another is left alone.",
		"描述宽泛的相邻技能，会让一个没人改动的技能不再被选中。任务和方法与 `trigger-lost` 相同。只有宿主会同时列出的技能才相互竞争；改动把引用的短语从一个描述移到另一个描述时不会报告。"),
	CheckLibrary: func(p *engine.Pass) { reportFlips(p, trigger.Stolen) },
}

var triggerUnwantedRule = engine.Rule{
	ID: "trigger-unwanted", Group: "triggers", Severity: finding.Warning, Reads: readsFlips,
	Summary: lang.T("After an edit, a skill gets tasks that it should not", "修改之后，技能被不该触发它的任务触发"),
	Explanation: lang.T("A task saved with `should_trigger: false` stayed away from the skill before the change, and reaches it now. The method is that of `trigger-lost`.",
		"以 `should_trigger: false` 保存的任务在改动前不会触发该技能，现在却会。方法与 `trigger-lost` 相同。"),
	CheckLibrary: func(p *engine.Pass) { reportFlips(p, trigger.Unwanted) },
}

// sharedFlips serves the three rules, of which only the first passes on its note.
type sharedFlips struct {
	*trigger.Flips
	noted atomic.Bool
}

func compareTriggers(r *engine.Run) *sharedFlips {
	flips, err := trigger.Compare(r.Context, trigger.Change{Before: r.Change.Before, After: r.Lib, Former: r.Change.Former, Judge: r.Services.Judge})
	if err != nil {
		flips = &trigger.Flips{Unread: []skill.Skipped{{Path: ".", Cause: err}}}
	}
	return &sharedFlips{Flips: flips}
}

// flipGroup is what the flips of one finding share.
type flipGroup struct {
	// cause is the skill to edit, and loser the one that loses tasks to it, if that is another.
	cause, loser *skill.Skill
	judged       bool
}

func reportFlips(p *engine.Pass, kind trigger.Kind) {
	if p.Change == nil {
		return
	}
	flips := engine.Shared(p.Run, compareTriggers)
	for _, unread := range flips.Unread {
		p.Skip(unread.Path, unread.Cause)
	}
	if !flips.Note.IsZero() && flips.noted.CompareAndSwap(false, true) {
		p.Note(flips.Note)
	}
	groups := map[flipGroup][]trigger.Flip{}
	for _, f := range flips.List {
		group := flipGroup{cause: f.Chosen, judged: f.Judged}
		switch {
		case f.Kind != kind:
			continue
		case kind == trigger.Lost:
			group.cause = f.Skill
		case kind == trigger.Stolen:
			group.loser = f.Skill
		}
		groups[group] = append(groups[group], f)
	}
	for group, members := range groups {
		p.Report(group.cause, flipDraft(p, group, members))
	}
}

func flipDraft(p *engine.Pass, group flipGroup, flips []trigger.Flip) engine.Draft {
	const maxNamed, maxRelated = 3, 10
	first, cause := flips[0], plain.Code(group.cause.Label)
	draft := engine.Draft{At: spanOf(group.cause, "description")}
	tasks := make([]string, len(flips))
	for i, f := range flips {
		tasks[i] = strings.Join(strings.Fields(f.Task), " ")
		if !f.IsQuoted() && i < maxRelated {
			draft.Related = append(draft.Related, engine.Relation{In: f.In, At: f.At, Note: lang.T("the saved task", "保存的任务")})
		}
	}
	named, reach := lang.Names(plain.InCode(tasks...), maxNamed), lang.T("reach", "触发")
	if len(flips) == 1 {
		reach = lang.T("reaches", "触发")
	}
	otherwise := lang.T("if that is intended, update the saved tasks", "如果这是有意的，请更新保存的任务")
	if first.IsQuoted() {
		draft.Severity, otherwise = finding.Notice, lang.T("the phrases are those that %s quoted as triggers", "这些短语是 %s 原先引用的触发词", plain.Code(first.Skill.Label))
	}
	switch first.Kind {
	case trigger.Lost:
		draft.Message = lang.T("%s no longer %s %s", "%s 不再%s %s", named, reach, cause)
		if first.Chosen != nil && !slices.ContainsFunc(flips, func(f trigger.Flip) bool { return f.Chosen != first.Chosen }) {
			draft.Message = lang.T("%s, but %s", "%s，而是触发 %s", draft.Message, plain.Code(first.Chosen.Label))
		}
		if first.IsQuoted() {
			// Taking the quotations out of most descriptions is one decision.
			draft.Habit.Name = "unquoted"
		}
		draft.Help = lang.T("keep the words that people ask with in the description; %s", "请在描述中保留用户提问时会用的词；%s", otherwise)
	case trigger.Stolen:
		taker := lang.Raw(cause)
		if p.Change.Former(group.cause) == nil {
			taker = lang.T("the new %s", "新增的 %s", cause)
		}
		draft.Subject = group.loser.Path
		draft.Message = lang.T("%[1]s takes %[2]s from %[3]s: %[4]s", "%[1]s 从 %[3]s 抢走了 %[2]s：%[4]s",
			taker, lang.Count(len(flips), "%d task", "%d tasks", "%d 项任务"), plain.Code(group.loser.Label), named)
		draft.Help = lang.T("say in each description what sets the skill apart; %s", "请在各自的描述中写明两者的区别；%s", otherwise)
	case trigger.Unwanted:
		draft.Message = lang.T("%s now %s %s, and should not", "%s 现在会%s %s，但不应触发", named, reach, cause)
		draft.Help = lang.T("narrow the description; %s", "请收窄描述；%s", otherwise)
	}
	if first.Host != nil && !slices.ContainsFunc(flips, func(f trigger.Flip) bool { return f.Host != first.Host }) {
		draft.Message = lang.T("in %s, %s", "在 %s 中，%s", first.Host.Name, draft.Message)
	}
	method := lang.T("by word ranking, a proxy for a model", "按词语排序，只是对模型的近似")
	if group.judged {
		method = lang.T("according to the judge", "由裁判模型判断")
	}
	draft.Message = lang.T("%s (%s)", "%s（%s）", draft.Message, method)
	return draft
}
