package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/git"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/workspace"
)

// inUse is the copy of a skill that feedback is about.
type inUse struct {
	slug, revision string
	// source is the library's repository, if that is known.
	source git.Hosted
}

// findInUse looks in the current library, and then where agents load skills from.
func (s *session) findInUse(ctx context.Context, w *workspace.Workspace, slug string) (used inUse, err error) {
	home, _ := os.UserHomeDir() // Without one, only the project's folders are searched.
	var found []*skill.Skill
	// A home folder is no library, and would take long to walk.
	if w.Repo != nil || w.Root != home && w.Root != filepath.Dir(w.Root) {
		config, err := s.config(w.FS, "")
		if err != nil {
			return used, err
		}
		library, err := config.Load(ctx, w.FS, w.Options(ctx))
		if err != nil {
			return used, err
		}
		if found = library.Find(slug); len(found) == 1 {
			slug = found[0].Label
		}
	}
	for _, folder := range installFolders(home, workspace.Absolute(s.dir, "."), w.Root) {
		if len(found) == 0 {
			if found, err = findInstalled(ctx, folder, slug); err != nil {
				return used, err
			}
		}
	}
	if len(found) != 1 {
		return used, usageError{notOneSkill(slug, found)}
	}
	if w.Repo != nil {
		used.source = w.Repo.Origin(ctx)
	}
	used.slug = slug
	used.revision, err = found[0].Revision()
	return used, err
}

// installFolders are nearest first.
func installFolders(home string, projects ...string) (folders []string) {
	for _, project := range slices.Compact(projects) {
		folders = append(folders, filepath.Join(project, ".claude", "skills"), filepath.Join(project, ".agents", "skills"))
	}
	if home != "" {
		for _, agent := range []string{".claude", ".agents", ".hermes"} {
			folders = append(folders, filepath.Join(home, agent, "skills"))
		}
	}
	return folders
}

func findInstalled(ctx context.Context, folder, slug string) ([]*skill.Skill, error) {
	// The skill's own folder comes first, since it is often a link, which a library does not follow.
	if own := filepath.Join(folder, slug); filepath.IsLocal(slug) && workspace.IsFolder(own) {
		library, err := skill.Load(ctx, os.DirFS(own), skill.Options{})
		if err != nil {
			return nil, err
		}
		if top := library.Owner("."); top != nil {
			return []*skill.Skill{top}, nil
		}
	}
	if !workspace.IsFolder(folder) {
		return nil, nil
	}
	library, err := skill.Load(ctx, os.DirFS(folder), skill.Options{FolderName: "skills"})
	if err != nil {
		return nil, err
	}
	return library.Find(slug), nil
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
