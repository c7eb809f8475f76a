package install

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/git"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// Request says what to install.
type Request struct {
	// Skills are each SLUG or SLUG@VERSION.
	Skills []string
	// From is a git URL, or a folder relative to Dir.
	From, Dir string
	Targets   []string
	Force     bool
}

// Result is what was done in one target.
type Result struct {
	Target   string
	Outcomes []Outcome
	Notes    []lang.Text
	// Replaced says where to find what was there before.
	Replaced []lang.Text
}

// Outcome is what was done with one folder.
type Outcome struct {
	Name string
	Entry
	Action        Action
	Asked, Pinned bool
}

// Install writes nothing unless every target can take the request. With an error it returns the targets that were finished.
func Install(ctx context.Context, request Request) (results []Result, err error) {
	defer func() { err = git.Redact(err) }()
	from, err := openSource(ctx, request.Dir, request.From)
	if err != nil {
		return nil, err
	}
	defer from.close()
	requirements, err := from.requirements(request.Skills)
	if err != nil {
		return nil, err
	}
	others := &otherSources{force: request.Force}
	defer others.close()
	decide := func(t *target) ([]*step, error) { return others.plan(ctx, t, sourceRequest{from, requirements}) }
	for _, dir := range request.Targets {
		if err := dryRun(ctx, dir, decide); err != nil {
			return nil, err
		}
	}
	for _, dir := range request.Targets {
		result, err := apply(ctx, dir, decide)
		if err != nil {
			return results, err
		}
		results = append(results, result)
	}
	return results, nil
}

func (s *source) requirements(names []string) (requirements []requirement, err error) {
	for _, name := range names {
		var w requirement
		if at := strings.LastIndex(name, "@"); at > 0 {
			if name, w.version = name[:at], name[at+1:]; w.version == "" {
				return nil, exit.BadUsage(lang.Errorf("write a version after `%s@`, or leave out the @", "请在 `%s@` 之后写上版本，或去掉 @", name))
			}
		}
		if owner, slug, found := strings.Cut(name, "/"); found && strings.HasPrefix(owner, "@") {
			if err := s.checkOwner(owner[1:], slug); err != nil {
				return nil, err
			}
			name = slug
		}
		if w.skill, err = s.find(name); err != nil {
			return nil, err
		}
		requirements = append(requirements, w)
	}
	return requirements, nil
}

// dryRun plans an install without taking the lock, since that would create a file in the target.
func dryRun(ctx context.Context, dir string, decide func(*target) ([]*step, error)) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return exit.BadUsage(lang.Errorf("%s is a file; give a folder", "%s 是文件；请给出目录", dir))
	}
	if err := undoInterrupted(ctx, dir); err != nil {
		return err
	}
	t, err := readTarget(dir)
	if err == nil {
		_, err = decide(t)
	}
	if err != nil && isTarget(dir) && ctx.Err() == nil {
		// Another install may have been moving folders meanwhile.
		return withLock(ctx, dir, func(_ *transaction, t *target) error {
			_, err := decide(t)
			return err
		})
	}
	return err
}

// undoInterrupted undoes an interrupted install, if there is one.
func undoInterrupted(ctx context.Context, dir string) error {
	if !wasInterrupted(dir) {
		return nil
	}
	return withLock(ctx, dir, func(*transaction, *target) error { return nil })
}

func withLock(ctx context.Context, dir string, job func(*transaction, *target) error) error {
	tx, err := begin(ctx, dir)
	if err != nil {
		return lang.Errorf("cannot write to %s: %v", "无法写入 %s：%v", dir, err)
	}
	t, err := readTarget(dir)
	if err == nil {
		err = job(tx, t)
	}
	return cmp.Or(err, tx.end())
}

func apply(ctx context.Context, dir string, decide func(*target) ([]*step, error)) (Result, error) {
	result := Result{Target: dir}
	err := withLock(ctx, dir, func(tx *transaction, t *target) error {
		steps, err := decide(t)
		if err != nil {
			return err
		}
		for _, s := range steps {
			if s.writes() {
				result.Replaced = append(result.Replaced, t.backUpOld(tx, s)...)
			}
		}
		if result.Notes, err = write(ctx, tx, t, steps); err != nil {
			return lang.Errorf("nothing was installed in %s: %v", "%s 中未安装任何内容：%v", dir, err)
		}
		if t, err = readTarget(dir); err != nil {
			return err
		}
		for _, s := range steps {
			result.Outcomes = append(result.Outcomes, Outcome{s.name(), s.entry, s.action, s.asked, s.pinned})
			result.Notes = append(result.Notes, t.notes(s)...)
		}
		return nil
	})
	return result, err
}

func write(ctx context.Context, tx *transaction, t *target, steps []*step) (notes []lang.Text, err error) {
	entries, entryFiles := maps.Clone(t.entries), map[string]string{}
	for _, s := range steps {
		entryFiles[s.name()] = s.entryName()
	}
	for _, s := range steps {
		if s.writes() {
			content, err := withFooter(s.located, s.files[0].from, footer(s.member, func(name string) string { return cmp.Or(entryFiles[name], skill.EntryName) }))
			if err != nil {
				return nil, err
			}
			if content == nil {
				notes = append(notes, lang.T("`%s` got no footer, because its entry file ends inside a block or cannot be parsed", "`%s` 没有加上页脚，因为它的入口文件在未闭合的块中结束，或无法解析", s.name()))
			}
			if s.entry.Installed, err = tx.stage(ctx, s.name(), s.in.fsys, s.files, content); err != nil {
				return nil, err
			}
		}
		if s.action != Kept {
			entries[s.name()] = s.entry
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return notes, tx.commit(entries)
}

// backUpOld saves what a step replaces, unless an install wrote all of it, and says where it is.
func (t *target) backUpOld(tx *transaction, s *step) []lang.Text {
	folder := t.path(s.name())
	if link, err := os.Readlink(folder); err == nil {
		return []lang.Text{lang.T("`%s` was a link to %s, which is untouched", "`%s` 原是指向 %s 的链接，其指向的内容未被改动", s.name(), link)}
	}
	if (s.ours || s.action == Added) && !holdsPackages(folder) {
		return nil
	}
	return []lang.Text{lang.T("what was in `%s` is kept in %s", "`%s` 中原有的内容保存在 %s", s.name(), t.path(tx.backUp(s.name())))}
}

// notes say what will not work in a copy that is now in place.
func (t *target) notes(s *step) (notes []lang.Text) {
	for _, d := range s.needs {
		if !t.supplies(d) {
			notes = append(notes, lang.T("`%s` also needs `%s`, which this source does not have; %s", "`%s` 还需要 `%s`，但此来源中没有它；%s", s.name(), d.written(), t.howToGet(d)))
		} else if _, recorded := t.entries[d.Name]; d.Source == "" && !recorded && s.writes() {
			notes = append(notes, unverified(s.name(), d))
		}
	}
	if s.action == Kept && s.outdated {
		notes = append(notes, lang.T("`%s` was not updated: %s", "`%s` 未更新：%s", s.name(), s.obstacle))
	}
	if why := unreadNeeds(s.Skill); !why.IsZero() {
		notes = append(notes, lang.T("`%s` may lack a dependency, because %s; run `skillsteward check` in the source", "`%s` 可能缺少依赖，因为 %s；请在来源中运行 `skillsteward check`", s.name(), why))
	}
	if !s.writes() {
		return notes
	}
	if s.Layout == skill.ContractOnly && s.asked {
		notes = append(notes, lang.T("`%s` has only a contract, and agents load only a SKILL.md", "`%s` 只有契约，而智能体只加载 SKILL.md", s.name()))
	}
	var broken []string
	for _, link := range s.Links {
		file := skill.LinkPath(link.Target)
		if presence, _ := s.in.Lookup(path.Join(s.Dir, file)); file == "" || path.IsAbs(file) || presence != skill.Present || slices.Contains(broken, file) {
			continue
		}
		if _, err := os.Stat(filepath.Join(t.path(s.name()), file)); err != nil {
			broken = append(broken, file)
		}
	}
	if len(broken) > 0 {
		notes = append(notes, lang.T("`%s` links to files of its repository that are not at those paths here: %s", "`%s` 链接了其仓库中的文件，但这里的相应路径下没有它们：%s", s.name(), lang.Names(broken, 3)))
	}
	return notes
}

func unverified(caller string, d Dependency) lang.Text {
	return lang.T("`%s` needs `%s`, and the folder of that name has no recorded source; make sure that it is the right skill",
		"`%s` 需要 `%s`，而同名目录没有来源记录；请确认它是正确的技能", caller, d.written())
}

func (d Dependency) written() string {
	if d.Owner != "" {
		return "@" + d.Owner + "/" + withPin(d.Name, d.Pin)
	}
	return withPin(d.Name, d.Pin)
}

func (t *target) command(name, from string) string {
	return Command(name, from) + " --to " + shellWord(t.dir)
}

func (t *target) howToGet(d Dependency) lang.Text {
	return lang.T("run `%s`, where REPO is the repository that has it", "请运行 `%s`，其中 REPO 是它所在的仓库", t.command(withPin(d.Name, d.Pin), "REPO"))
}
