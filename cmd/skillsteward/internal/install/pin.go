package install

import (
	"context"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/service"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// pin is a demand for one version of a skill.
type pin struct {
	version string
	by      lang.Text
}

func trimV(version string) string { return strings.TrimPrefix(version, "v") }

func meets(version, pinned string) bool { return pinned == "" || trimV(version) == trimV(pinned) }

func withPin(name, version string) string { return strings.TrimSuffix(name+"@"+version, "@") }

// at is the last state of a skill at a version. No version means the state given.
func (s *source) at(ctx context.Context, now located, version string) (located, error) {
	if meets(now.Version(), version) {
		return now, nil
	}
	key := [2]string{now.Path, trimV(version)}
	if found, known := s.pinned[key]; known {
		return found, nil
	}
	release, err := s.release(ctx, now, version)
	if err != nil {
		return located{}, err
	}
	commit, err := s.history.LastState(ctx, release)
	if err != nil {
		return located{}, err
	}
	then := s.byCommit[commit]
	if then == nil {
		then = &snapshot{commit: commit}
		if then.fsys, err = s.repo.Tree(ctx, commit); err != nil {
			return located{}, err
		}
		if then.Library, err = s.config.Load(ctx, then.fsys, s.options); err != nil {
			return located{}, err
		}
		s.byCommit[commit] = then
	}
	old := then.At(release.Path)
	if old == nil {
		return located{}, exit.BadUsage(lang.Errorf("`%s` is at %s in commit %s, where it is excluded or cannot be read; pin another version",
			"`%s` 位于 %s（提交 %s），但在那里被排除或无法读取；请固定其他版本", withPin(now.Label, version), release.Path, commit))
	}
	s.pinned[key] = located{old, then}
	return s.pinned[key], nil
}

func (s *source) release(ctx context.Context, now located, version string) (service.Release, error) {
	asked := withPin(now.Label, version)
	if s.history == nil {
		return service.Release{}, exit.BadUsage(lang.Errorf("`%s` is not the current version, and %s has no git history; install from the repository",
			"`%s` 不是当前版本，而 %s 没有 git 历史；请从仓库安装", asked, s.name))
	}
	releases, whole, err := s.history.Releases(ctx, now.in.Library, []*skill.Skill{now.Skill})
	if err != nil {
		return service.Release{}, err
	}
	var versions []string
	if now.Version() != "" {
		versions = append(versions, now.Version())
	}
	for _, release := range releases[now.Skill] {
		if meets(release.Version, version) {
			return release, nil
		}
		if !slices.Contains(versions, release.Version) {
			versions = append(versions, release.Version)
		}
	}
	switch {
	case !whole:
		err = lang.Errorf("`%s` is not in this shallow clone; run `git fetch --unshallow` in %s", "这个浅克隆中没有 `%s`；请在 %s 中运行 `git fetch --unshallow`", asked, s.name)
	case len(versions) == 0:
		err = lang.Errorf("`%s` never existed: the skill has never declared a version; remove the pin", "`%s` 从未存在过：该技能从未声明版本；请去掉固定的版本", asked)
	default:
		err = lang.Errorf("`%s` never existed; choose from %s", "`%s` 从未存在过；可选的版本有 %s", asked, lang.Names(versions, 10))
	}
	return service.Release{}, exit.BadUsage(err)
}
