package history

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/service"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/git"
)

func (l *log) releases(ctx context.Context, lib *skill.Library, skills []*skill.Skill) (map[*skill.Skill][]service.Release, error) {
	lineages, err := l.lineages(ctx, lib, skills)
	if err != nil {
		return nil, err
	}
	releases := make(map[*skill.Skill][]service.Release, len(lineages))
	for s, segments := range lineages {
		byCommit := map[int]service.Release{}
		for _, segment := range slices.Backward(segments) {
			if err := l.addReleases(ctx, segment, byCommit); err != nil {
				return nil, err
			}
		}
		for _, at := range slices.Sorted(maps.Keys(byCommit)) {
			if byCommit[at].Version != "" {
				releases[s] = append(releases[s], byCommit[at])
			}
		}
	}
	return releases, nil
}

// addReleases replays a segment, since a contract gives the version only while the entry file gives none.
func (l *log) addReleases(ctx context.Context, s segment, byCommit map[int]service.Release) error {
	var entry, contract service.Release
	for _, e := range l.events(s.location, s.until) {
		file := &entry
		if isContract(e.Path) {
			file = &contract
		}
		if e.New != "" {
			version, err := l.version(ctx, e.Edit)
			if err != nil {
				return err
			}
			*file = service.Release{Version: version, Path: e.Path}
		} else if file.Path == e.Path {
			*file = service.Release{}
		}
		byCommit[e.at] = service.Release{
			Version: cmp.Or(entry.Version, contract.Version), Path: cmp.Or(entry.Path, contract.Path),
			Commit: l.commits[e.at].ID, Unmerged: e.at < l.unmerged,
		}
	}
	return nil
}

func (l *log) version(ctx context.Context, edit git.Edit) (string, error) {
	if version, known := l.versions[edit]; known {
		return version, nil
	}
	doc, err := l.parse(ctx, edit)
	if err != nil {
		return "", err
	}
	s := skill.Skill{Document: doc}
	if isContract(edit.Path) {
		s.Contract = s.Document
	}
	// A part of the text would keep all of it in memory.
	l.versions[edit] = strings.Clone(s.Version())
	return l.versions[edit], nil
}
