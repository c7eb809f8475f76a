// Package feedback finds the copy of a skill that is in use, and tells its maintainers how it did.
package feedback

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/install"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/git"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// Copy is the copy of a skill that feedback is about.
type Copy struct {
	Slug, Revision string
	// source is the library's repository, if that is known.
	source git.Hosted
}

// Find looks in the current library, which it loads only if need be, and then where agents load skills from.
func Find(ctx context.Context, w *workspace.Workspace, dir, slug string, load func() (*skill.Library, error)) (used Copy, err error) {
	home, _ := os.UserHomeDir() // Without one, only the project's folders are searched.
	if dir, err = filepath.Abs(dir); err != nil {
		return used, err
	}
	var found []*skill.Skill
	var skillDir string // the folder of what was found
	search := func(folders []string) (err error) {
		for _, folder := range folders {
			if len(found) == 0 && err == nil {
				found, skillDir, err = findInstalled(ctx, folder, slug)
			}
		}
		return err
	}
	if err := search(install.TargetsAround(dir)); err != nil {
		return used, err
	}
	// A home folder is no library, and would take long to walk.
	if len(found) == 0 && (w.Repo != nil || w.Root != home && w.Root != filepath.Dir(w.Root)) {
		library, err := load()
		if err != nil {
			return used, err
		}
		if found = library.Find(slug); len(found) == 1 {
			slug, skillDir = found[0].Label, filepath.Join(w.Root, found[0].Dir)
		}
	}
	if err := search(install.Folders(home, dir, w.Root)); err != nil {
		return used, err
	}
	if len(found) != 1 {
		return used, exit.BadUsage(notOneSkill(slug, found))
	}
	if _, installed := found[0].Footer(); !installed && isOwn(ctx, w, filepath.Join(skillDir, filepath.Base(found[0].Path))) {
		used.source = w.Repo.Origin(ctx)
	}
	used.Slug = slug
	if used.Revision, err = found[0].Revision(); err != nil {
		return used, err
	}
	return used.withRecord(skillDir)
}

// vendorFolders hold copies of other people's work.
var vendorFolders = []string{"vendor", "vendored", "third_party", "third-party", "node_modules"}

// isOwn reports whether an entry file belongs to the open repository's library. A project also
// commits copies of other people's skills into its agents' folders, so those count only if it has a .skillsteward.yml.
func isOwn(ctx context.Context, w *workspace.Workspace, entry string) bool {
	name, inside := workspace.NameIn(workspace.RealPath(w.Root), workspace.InRealFolder(entry))
	if w.Repo == nil || !inside {
		return false
	}
	if slices.ContainsFunc(strings.Split(name, "/"), func(folder string) bool { return slices.Contains(vendorFolders, folder) }) {
		return false
	}
	if _, err := fs.Stat(w.FS, checks.ConfigName); err != nil && strings.Contains("/"+name, "/.") {
		return false
	}
	blob, err := w.Repo.BlobAt(ctx, "HEAD", name)
	return err == nil && blob != ""
}

// withRecord prefers what installing noted about the skill in a folder, or about the one that it is nested in.
// An edited copy keeps its own revision, so that its faults are not held against the source.
func (used Copy) withRecord(skillDir string) (Copy, error) {
	for folder := skillDir; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		entry, edited, err := install.Recorded(filepath.Dir(folder), filepath.Base(folder))
		if err != nil {
			return used, err
		}
		if entry.Source == "" {
			continue
		}
		used.source = git.ParseHosted(entry.Repository)
		if folder == skillDir {
			if used.Slug = entry.Skill; !edited {
				used.Revision = entry.Revision
			}
		}
		break
	}
	return used, nil
}

// findInstalled also returns the folder of the first skill found.
func findInstalled(ctx context.Context, folder, slug string) (found []*skill.Skill, skillDir string, err error) {
	// Installing drops the category.
	if entry, _, err := install.Recorded(folder, filepath.Base(slug)); err == nil && entry.HasName(slug) {
		slug = filepath.Base(slug)
	}
	// The skill's own folder comes first, since it is often a link, which a library does not follow.
	if own := filepath.Join(folder, slug); filepath.IsLocal(slug) && workspace.IsFolder(own) {
		library, err := skill.Load(ctx, os.DirFS(own), skill.Options{})
		if err != nil {
			return nil, "", err
		}
		if top := library.Owner("."); top != nil {
			return []*skill.Skill{top}, own, nil
		}
	}
	if !workspace.IsFolder(folder) {
		return nil, "", nil
	}
	library, err := skill.Load(ctx, os.DirFS(folder), skill.Options{FolderName: "skills"})
	if err != nil {
		return nil, "", err
	}
	if found = library.Find(slug); len(found) > 0 {
		skillDir = filepath.Join(folder, found[0].Dir)
	}
	return found, skillDir, nil
}

func notOneSkill(slug string, found []*skill.Skill) error {
	if len(found) == 0 {
		return lang.Errorf(
			"no skill %q is in this library or installed under .claude, .agents or .hermes; check the spelling, or give -C the folder that holds it",
			"当前技能库以及 .claude、.agents、.hermes 下都没有技能 %q；请检查拼写，或用 -C 指定它所在的目录", slug)
	}
	labels := make([]string, len(found))
	for i, s := range found {
		labels[i] = s.Label
	}
	return lang.Errorf("several skills are called %q; write one of %s", "有多个技能名为 %q；请写成以下之一：%s", slug, strings.Join(labels, ", "))
}
