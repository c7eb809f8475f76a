package install

import (
	"context"
	"maps"
	"slices"

	"github.com/skillsteward/skillsteward/internal/git"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// Kind is what a finding is about.
type Kind string

// The kinds of finding. The first three fail an examination.
const (
	Missing     Kind = "missing"
	Outdated    Kind = "outdated"
	Interrupted Kind = "interrupted"
	Unchecked   Kind = "unchecked"
	Notice      Kind = "notice"
)

// Finding is one thing to say about a target. Skill is empty if it is about no one skill.
type Finding struct {
	Kind          Kind
	Skill         string
	Message, Help lang.Text
}

// Diagnosis is the state of one target, after any repair.
type Diagnosis struct {
	Target   string
	Skills   int
	Fixed    []Outcome
	Findings []Finding
}

func (d *Diagnosis) add(kind Kind, name string, message, help lang.Text) {
	d.Findings = append(d.Findings, Finding{kind, name, message, help})
}

func (d *Diagnosis) unchecked(what string, err error) {
	d.add(Unchecked, "", lang.T("could not check %s: %v", "无法检查 %s：%v", what, git.Redact(err)), lang.Text{})
}

// Doctor examines targets, and fetches each source once. Close it afterwards.
type Doctor struct {
	// Home is the user's home folder, or empty.
	Home string
	Fix  bool

	openSources
	// others are the sources that only a dependency leads to.
	others otherSources
}

// Close removes what was fetched.
func (doc *Doctor) Close() {
	doc.close()
	doc.others.close()
}

// Examine writes nothing unless Fix is set. What it could not do is among the findings.
func (doc *Doctor) Examine(ctx context.Context, dir string) *Diagnosis {
	d := &Diagnosis{Target: dir}
	if doc.Fix {
		if err := doc.repair(ctx, d); err != nil {
			d.unchecked(dir, err)
			return d
		}
	}
	if wasInterrupted(dir) {
		d.add(Interrupted, "", lang.T("an install was interrupted here, and has to be undone", "这里有一次安装被中断了，需要撤销"), runFix(dir))
		return d
	}
	t, err := readTarget(dir)
	if err != nil {
		d.unchecked(dir, err)
		return d
	}
	if err := t.examineNeighbours(ctx, d); err != nil {
		d.unchecked(dir, err)
	}
	for _, name := range t.sources() {
		from, err := doc.open(ctx, dir, name)
		help := lang.T("if the source has moved, run `%s --force` for each", "如果来源已迁移，请对每个技能运行 `%s --force`", t.command("SLUG", "REPO"))
		if err == nil {
			help, err = lang.Text{}, t.examineSource(ctx, from, name, d)
		}
		if err != nil {
			d.add(Unchecked, "", lang.T("could not check whether there are updates for %s: %v", "无法检查 %s 是否为最新：%v", lang.Names(t.from(name), 3), git.Redact(err)), help)
		}
	}
	if variable, instead := overriddenBy(dir, doc.Home); d.Skills > 0 && variable != "" {
		d.add(Notice, "", lang.T("%s is set, so its agent loads %s and not this folder", "已设置 %s，因此对应的智能体加载的是 %s，而不是这个目录", variable, instead),
			lang.T("install the skills again with --agent", "请用 --agent 重新安装这些技能"))
	} else if d.Skills > 0 && !isLoaded(dir, doc.Home) {
		d.add(Notice, "", lang.T("no agent is known to load this folder", "已知的智能体都不会加载这个目录"),
			lang.T("point your agent at it, or install with --agent", "请让你的智能体读取它，或用 --agent 安装"))
	}
	return d
}

func (t *target) sources() []string {
	names := map[string]bool{}
	for _, entry := range t.entries {
		names[entry.Source] = true
	}
	return slices.Sorted(maps.Keys(names))
}

// from lists the recorded skills of one source.
func (t *target) from(source string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(t.entries)), func(name string) bool { return t.entries[name].Source != source })
}

func (t *target) examineSource(ctx context.Context, from *source, recordedAs string, d *Diagnosis) error {
	steps, findings, err := t.refresh(ctx, from, recordedAs)
	if err != nil {
		return err
	}
	d.Findings = append(d.Findings, findings...)
	for _, name := range t.from(recordedAs) {
		entry := t.entries[name]
		i := slices.IndexFunc(steps, func(s *step) bool { return s.name() == name })
		if i >= 0 && steps[i].conflict == otherSkill {
			i = -1
		}
		switch namesakes := from.today.Find(name); {
		case slices.ContainsFunc(findings, func(f Finding) bool { return f.Skill == name && f.Kind != Notice }):
			continue
		case i < 0 && from.today.Unseen(name):
			d.unchecked(name, lang.Errorf("it is excluded or cannot be read in %s", "它在 %s 中被排除或无法读取", from.name))
			continue
		case i < 0 && !t.has(name):
			continue
		case i < 0 && len(namesakes) > 0:
			d.add(Notice, name, lang.T("`%s` is no longer in %s at %s, and nothing shows that %s is the same skill", "`%s` 已不在 %s 的 %s 处，也无法确认 %s 是同一个技能", name, from.name, entry.Path, namesakes[0].Path),
				lang.T("if it is, run `%s --force`", "如果是，请运行 `%s --force`", t.command(withPin(namesakes[0].Label, entry.Pin), from.name)))
			continue
		case i < 0:
			d.add(Notice, name, lang.T("`%s` is no longer in %s", "`%s` 已不在 %s 中", name, from.name), lang.T("delete its folder if nothing needs it", "如果不再需要，请删除它的目录"))
			continue
		}
		s := steps[i]
		outdated := lang.T("`%s` is outdated: %s", "`%s` 已过时：%s", name, difference(entry, s.entry))
		replace := lang.T("to set the edits aside, run `%s --force`", "如要搁置这些修改，请运行 `%s --force`", t.command(withPin(entry.Skill, entry.Pin), from.name))
		switch {
		case s.action == Updated:
			d.add(Outdated, name, outdated, runFix(t.dir))
		case s.action == Kept && s.outdated:
			d.add(Outdated, name, lang.T("%s; it was also edited here", "%s；它在这里还被修改过", outdated), replace)
		case s.action == Kept:
			d.add(Notice, name, lang.T("`%s` was edited since it was installed", "`%s` 在安装之后被修改过", name), replace)
		}
	}
	return nil
}

func runFix(dir string) lang.Text {
	return lang.T("run `%s`", "请运行 `%s`", "skillsteward doctor --fix "+shellWord(dir))
}

func difference(old, now Entry) lang.Text {
	switch {
	case old.Version != now.Version && old.Version != "" && now.Version != "":
		return lang.T("it is version %s, and should be %s", "它是 %s 版，应为 %s 版", old.Version, now.Version)
	case old.Revision != now.Revision:
		return lang.T("it is revision %s, and its source has %s", "它的修订是 %s，而来源中是 %s", old.Revision, now.Revision)
	case old.Content == now.Content:
		return lang.T("its dependencies changed", "它的依赖有变化")
	}
	return lang.T("its source changed a translation, a nested skill or other details", "来源中的翻译、嵌套技能或其他细节有改动")
}
