package history

import (
	"context"
	"path"
	"slices"

	"github.com/skillsteward/skillsteward/checks/service"
	"github.com/skillsteward/skillsteward/internal/git"
)

// LastState is the last commit that changed any file of a skill while it kept a release's version.
// The release must be the newest that [History.Releases] gave for that version.
func (h *History) LastState(ctx context.Context, release service.Release) (string, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	later, err := h.repo.Log(ctx, h.log.tip, release.Commit, ":(literal)"+locationOf(release.Path))
	if err != nil {
		return "", err
	}
	mainline, err := h.repo.FirstParents(ctx, h.log.tip)
	if err != nil {
		return "", err
	}
	// A branch that was merged after the version changed was never part of that version,
	// so branches count only for a version that the main line never had.
	for _, onMainline := range []bool{true, false} {
		var last string
		if mainline[release.Commit] {
			last = release.Commit
		}
		for _, commit := range slices.Backward(later) {
			if mainline[commit.ID] != onMainline {
				continue
			}
			version, err := h.log.versionAt(ctx, commit.ID, release.Path)
			if err != nil {
				return "", err
			}
			if version == release.Version {
				last = commit.ID
			} else if last != "" {
				break
			}
		}
		if last != "" {
			return last, nil
		}
	}
	return release.Commit, nil
}

func (l *log) versionAt(ctx context.Context, commit, entry string) (string, error) {
	files := []string{entry}
	if location := locationOf(entry); location != entry {
		files = append(files, path.Join(location, contractName))
	}
	for _, file := range files {
		id, err := l.repo.BlobAt(ctx, commit, file)
		if err != nil || id == "" {
			return "", err
		}
		if version, err := l.version(ctx, git.Edit{Path: file, New: id}); err != nil || version != "" {
			return version, err
		}
	}
	return "", nil
}
