package install

import (
	"context"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// installedSkill is a skill in a target, however it came there.
type installedSkill struct {
	*skill.Skill
	name string
}

// installedSkills include the skills whose folder is a link, which a library does not follow.
func (t *target) installedSkills(ctx context.Context, d *Diagnosis) (found []installedSkill, err error) {
	library, err := skill.Load(ctx, os.DirFS(t.dir), skill.Options{
		FolderName: "skills", Paths: []string{"."},
		Excluded: func(entry string) bool { return strings.HasPrefix(entry, ".") },
	})
	if err != nil {
		return nil, err
	}
	for _, s := range library.Skills {
		found = append(found, installedSkill{s, s.Slug})
	}
	skipped := library.Skipped
	for _, f := range library.Files() {
		if f.Mode&fs.ModeSymlink == 0 || strings.Contains(f.Path, "/") || !workspace.IsFolder(t.path(f.Path)) {
			continue
		}
		linked, err := skill.Load(ctx, os.DirFS(t.path(f.Path)), skill.Options{FolderName: f.Path})
		if err != nil {
			return nil, err
		}
		skipped = append(slices.DeleteFunc(skipped, func(s skill.Skipped) bool { return s.Path == f.Path }), linked.Skipped...)
		for _, s := range linked.Skills {
			if s.Dir == "." {
				found = append(found, installedSkill{s, f.Path})
			} else {
				found = append(found, installedSkill{s, s.Slug})
			}
		}
	}
	for _, s := range skipped {
		d.unchecked(s.Path, s.Cause)
	}
	return found, nil
}

// examineNeighbours needs no source, and so also serves skills that were copied by hand.
func (t *target) examineNeighbours(ctx context.Context, d *Diagnosis) error {
	installedSkills, err := t.installedSkills(ctx, d)
	if err != nil {
		return err
	}
	d.Skills = len(installedSkills)
	byName := map[string]*skill.Skill{}
	for _, r := range installedSkills {
		byName[r.Name()] = r.Skill
	}
	for _, r := range installedSkills {
		if other := byName[r.name]; other == nil || other.Slug != r.name || r.Dir == r.name {
			byName[r.name] = r.Skill
		}
	}
	var unrecorded []string
	for _, r := range installedSkills {
		if why := unreadNeeds(r.Skill); !why.IsZero() {
			d.add(Unchecked, r.name, lang.T("could not check all that `%s` needs, because %s", "无法检查 `%s` 的全部依赖，因为 %s", r.name, why),
				lang.T("run `%s`", "请运行 `%s`", "skillsteward check "+shellWord(t.path(r.name))))
		}
		top, _, _ := strings.Cut(r.Path, "/")
		entry, recorded := t.entries[top]
		if !recorded {
			entry.Dependencies, unrecorded = r.dependencies(), append(unrecorded, r.name)
		} else if r.Dir != top {
			continue // The record has a nested skill's dependencies under its parent.
		}
		for _, need := range entry.Dependencies {
			t.examineDependency(r.name, need, byName[need.Name], d)
			if _, known := t.entries[need.Name]; recorded && !known && need.Source == "" && t.has(need.Name) {
				d.add(Notice, r.name, unverified(r.name, need), lang.Text{})
			}
		}
	}
	if len(unrecorded) > 0 {
		d.add(Notice, "", lang.T("no source is recorded for %s, so only the dependencies were checked", "%s 没有来源记录，因此只检查了依赖", lang.Names(unrecorded, 3)),
			lang.T("to have updates checked too, run `%s --force`", "如需同时检查更新，请运行 `%s --force`", t.command("SLUG", "REPO")))
	}
	return nil
}

func (r installedSkill) dependencies() (needs []Dependency) {
	for _, ref := range r.References {
		// One that the library found is there, so only its version is left to check.
		name := path.Base(ref.Slug)
		if isDependency(ref) && isFolderName(name) && (ref.Target == nil || ref.Version != "") {
			needs = addDependency(needs, Dependency{Name: name, Pin: ref.Version, Owner: ref.Owner})
		}
	}
	return needs
}

func (t *target) examineDependency(caller string, need Dependency, found *skill.Skill, d *Diagnosis) {
	_, recorded := t.entries[need.Name]
	help := t.howToGet(need)
	switch {
	case need.Source != "" && !t.has(need.Name):
		// A nested skill of that name is not where the footer points.
		found, help = nil, runFix(t.dir)
		if digest, _ := digestOnDisk(t.path(need.Name)); digest != "" {
			help = lang.T("its folder has no SKILL.md; run `%s --force`", "它的目录中没有 SKILL.md；请运行 `%s --force`", t.command(withPin(need.Name, need.Pin), need.Source))
		}
	case found == nil && t.entries[need.Name].Source == t.entries[caller].Source:
		// It has left the source that it came from.
	case recorded:
		help = lang.T("run `%s`", "请运行 `%s`", t.command(withPin(need.Name, need.Pin), t.entries[need.Name].Source))
	}
	switch {
	case found == nil:
		d.add(Missing, caller, lang.T("`%s` needs `%s`, which is not beside it", "`%s` 需要 `%s`，但它不在同级目录中", caller, need.written()), help)
	case !t.entries[need.Name].isFrom(need.Owner):
		d.add(Missing, caller, lang.T("`%s` needs `%s`, and the one beside it is from %s", "`%s` 需要 `%s`，而同级的那个来自 %s", caller, need.written(), t.entries[need.Name].Repository), t.howToGet(need))
	case meets(found.Version(), need.Pin):
	case found.Version() == "":
		d.add(Outdated, caller, lang.T("`%s` pins `%s`, and the copy beside it declares no version", "`%s` 固定了 `%s`，而同级的副本没有声明版本", caller, need.written()), help)
	default:
		d.add(Outdated, caller, lang.T("`%s` pins `%s`, and the copy beside it is version %s", "`%s` 固定了 `%s`，而同级的副本是 %s 版", caller, need.written(), found.Version()), help)
	}
}
